/* A skeleton, laid out for the search for limbs. */
#ifndef SN_ANATOMY_H
#define SN_ANATOMY_H

#include "retarget/bone_names.h"
#include "retarget/stance.h"

typedef struct sn_anatomy_bone {
    sn_bone_name name;
    sinew_bone parent;          /* as the body is built, which a control rig may hide. It comes earlier */
    int32_t first, family_size; /* its place in a depth-first order, and how many follow from there */

    /* These go by joints that are no helpers. */
    bool is_body;
    int32_t child_count;
    sinew_bone main_child; /* with the longest chain, or SINEW_NONE */
    int32_t chain_count;   /* of bones in that chain, with this one */
    float chain_length;
    float lowest, highest; /* Y of it and all below it */
} sn_anatomy_bone;

typedef struct sn_anatomy {
    sn_stance stance;
    int32_t count;
    const sn_anatomy_bone *bones;
} sn_anatomy;

sn_anatomy sn_anatomy_of(const sinew_model *model, sn_arena *arena);

/* False for the bone itself, and if either is SINEW_NONE. */
bool sn_hangs_from(const sn_anatomy *body, sinew_bone bone, sinew_bone above);

/* The lowest bone that is or holds both, or SINEW_NONE. */
sinew_bone sn_common_ancestor(const sn_anatomy *body, sinew_bone a, sinew_bone b);

#endif
