/* Copies one pose of a library's skeleton onto the model's. */
#ifndef SN_COPYING_H
#define SN_COPYING_H

#include "retarget/match.h"
#include "retarget/soles.h"

typedef struct sn_copying {
    const sn_match *match;
    const sinew_bone *order; /* ours, each after its parent and its carrier */
    sn_soles our_soles, their_soles;
    float our_floor, their_floor;

    sn_trs *their_locals;
    sn_placed *their_placed, *placed;
} sn_copying;

/* The clips show where the library's floor is. */
sn_copying sn_start_copying(const sn_match *match, const sn_scene *scene, sn_arena *arena);

/* Writes a transform for each of our bones, and leaves them in model space in `placed`. */
void sn_copy_frame(const sn_copying *copying, const sn_scene_clip *clip, float seconds, sn_trs *locals);

#endif
