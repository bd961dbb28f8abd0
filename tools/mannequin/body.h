/* The mannequin's skin and clothes. */
#ifndef MANNEQUIN_BODY_H
#define MANNEQUIN_BODY_H

#include "mesh.h"

/* In the rest pose, with a morph that closes the eyes. */
mesh make_body(sn_arena *arena);

/* The neck, head, hair and face, in the straight pose. */
void add_head(mesh *body);

#endif
