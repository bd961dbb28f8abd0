/* The pose that a skeleton was modelled in, in the model's own space. */
#ifndef SN_STANCE_H
#define SN_STANCE_H

#include "animator/placing.h"

/* A bone in model space. Mirroring is left out of `rotation`, so it turns as the bone does. */
typedef struct sn_placed {
    sn_matrix matrix;
    sn_quat rotation;
} sn_placed;

typedef struct sn_stance {
    const sinew_model *model;
    const sn_skeleton *skeleton;
    /* By bone. Without a skin, all count as joints. */
    const bool *is_joint;
    const sn_trs *locals;
    const sn_placed *placed;
} sn_stance;

/* The bind pose, and the rest pose for bones that have none. */
sn_stance sn_stance_of(const sinew_model *model, sn_arena *arena);

/* `placed` must hold the bone's parent. */
const sn_placed *sn_placed_parent(const sn_skeleton *skeleton, const sn_placed *placed, sinew_bone bone);

sn_placed sn_place_below(const sn_placed *parent, const sn_trs *local);
void sn_place_all(const sn_skeleton *skeleton, const sn_trs *locals, sn_placed *placed);

/* The half turn that negative scales amount to, apart from mirroring. */
sn_quat sn_turn_of_scale(sn_vec3 scale);

SN_INLINE sn_vec3 sn_position_of(const sn_placed *placed, sinew_bone bone) {
    return sn_column(&placed[bone].matrix, 3);
}

SN_INLINE sn_vec3 sn_span(const sn_placed *placed, sinew_bone from, sinew_bone to) {
    return vec3_sub(sn_position_of(placed, to), sn_position_of(placed, from));
}

SN_INLINE float sn_distance(const sn_placed *placed, sinew_bone from, sinew_bone to) {
    return vec3_length(sn_span(placed, from, to));
}

#endif
