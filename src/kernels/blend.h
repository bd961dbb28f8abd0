/* Mixing one pose into another. A lane at weight 0 keeps its bits. */
#ifndef SN_BLEND_H
#define SN_BLEND_H

#include "kernels/kernels.h"

static void copy_blocks(const sn_blocks *blocks, const float *from, float *to) {
    const uint32_t *at = blocks->at;
    for (uint32_t left = blocks->rotation_count; left > 0; left--, at++) {
        SN_EACH_LANE_RUN (lane) {
            quat_store(to + *at + lane, quat_load(from + *at + lane));
        }
    }
    for (uint32_t left = blocks->row_count; left > 0; left--, at++) {
        SN_EACH_LANE_RUN (lane) {
            lanes_store(to + *at + lane, lanes_load(from + *at + lane));
        }
    }
}

SN_INLINE lanes block_weight(const sn_blocks *blocks, uint32_t block, int lane, float weight) {
    return blocks->weights ? lanes_load(blocks->weights + block * SN_ROW + lane) * weight : lanes_all(weight);
}

static void blend_blocks(const sn_blocks *blocks, float weight, const float *goal, float *pose) {
    if (!blocks->weights && weight >= 1) {
        copy_blocks(blocks, goal, pose);
        return;
    }
    const sn_slerp_factor shared = slerp_factor(lanes_all(weight));
    for (uint32_t block = 0; block < blocks->rotation_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            sn_quat from = quat_load(pose + at);
            sn_quat to = quat_load(goal + at);
            quat_store(pose + at, blocks->weights
                                      ? quat_slerp(from, to, block_weight(blocks, block, lane, weight))
                                      : quat_normalize(quat_slerp_direction(from, to, &shared)));
        }
    }
    for (uint32_t block = blocks->rotation_count; block < blocks->rotation_count + blocks->row_count;
         block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            lanes t = block_weight(blocks, block, lane, weight);
            lanes from = lanes_load(pose + at);
            lanes to = lanes_load(goal + at);
            /* This form leaves two equal values as they are. */
            lanes mixed = lanes_select(t < 1.0F, from + (to - from) * t, to);
            lanes_store(pose + at, lanes_select(t > 0.0F, mixed, from));
        }
    }
}

SN_INLINE void add_blocks(const sn_blocks *blocks, float weight, const float *source, const float *reference,
                          float *pose, bool inside) {
    const bool plain = !blocks->weights && weight <= 1;
    const sn_slerp_factor shared = slerp_factor(lanes_all(weight));
    for (uint32_t block = 0; block < blocks->rotation_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            lanes times = block_weight(blocks, block, lane, weight);
            sn_quat undo = quat_inverse(quat_load(reference + at));
            sn_quat change =
                inside ? quat_mul(undo, quat_load(source + at)) : quat_mul(quat_load(source + at), undo);
            sn_quat part = plain ? quat_part_direction(change, &shared) : quat_power(change, times);
            sn_quat old = quat_load(pose + at);
            sn_quat sum = quat_normalize(inside ? quat_mul(old, part) : quat_mul(part, old));
            quat_store(pose + at, plain ? sum : quat_select(times > 0.0F, sum, old));
        }
    }
    for (uint32_t block = blocks->rotation_count; block < blocks->rotation_count + blocks->row_count;
         block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            lanes change = lanes_load(source + at) - lanes_load(reference + at);
            lanes times = block_weight(blocks, block, lane, weight);
            lanes old = lanes_load(pose + at);
            lanes_store(pose + at, lanes_select(times > 0.0F, old + change * times, old));
        }
    }
}

static void add_inside(const sn_blocks *blocks, float weight, const float *source, const float *reference,
                       float *pose) {
    add_blocks(blocks, weight, source, reference, pose, true);
}

static void add_outside(const sn_blocks *blocks, float weight, const float *source, const float *reference,
                        float *pose) {
    add_blocks(blocks, weight, source, reference, pose, false);
}

#endif
