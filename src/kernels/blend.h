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

SN_INLINE void normalize_blocks(const uint32_t *at, uint32_t count, float *pose) {
    for (; count > 0; count--, at++) {
        SN_EACH_LANE_RUN (lane) {
            quat_store(pose + *at + lane, quat_normalize(quat_load(pose + *at + lane)));
        }
    }
}

/* Here and below the work is cut into short passes, so that the processor can overlap several groups. */
static void blend_rotations_evenly(const sn_blocks *blocks, float weight, const float *goal, float *pose) {
    const sn_slerp_factor factor = slerp_factor(lanes_all(weight));
    for (uint32_t block = 0; block < blocks->rotation_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            quat_store(pose + at, quat_slerp_direction(quat_load(pose + at), quat_load(goal + at), &factor));
        }
    }
    normalize_blocks(blocks->at, blocks->rotation_count, pose);
}

static void blend_rotations_by_lane(const sn_blocks *blocks, float weight, const float *goal, float *pose) {
    for (uint32_t block = 0; block < blocks->rotation_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            const lanes t = block_weight(blocks, block, lane, weight);
            quat_store(pose + at, quat_slerp(quat_load(pose + at), quat_load(goal + at), t));
        }
    }
}

static void blend_blocks(const sn_blocks *blocks, float weight, const float *goal, float *pose) {
    if (!blocks->weights && weight >= 1) {
        copy_blocks(blocks, goal, pose);
        return;
    }
    (blocks->weights ? blend_rotations_by_lane : blend_rotations_evenly)(blocks, weight, goal, pose);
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

SN_INLINE sn_quat quat_mul_on_side(bool inside, sn_quat base, sn_quat change) {
    return inside ? quat_mul(base, change) : quat_mul(change, base);
}

enum { ADD_BATCH = 16 };

SN_INLINE sn_quat change_at(const float *source, const float *reference, uint32_t at, bool inside) {
    return quat_mul_on_side(inside, quat_inverse(quat_load(reference + at)), quat_load(source + at));
}

/* Finds the part of each change that is to be added. */
SN_INLINE void weigh_changes(const sn_blocks *batch, float weight, const float *source,
                             const float *reference, bool inside, float parts[ADD_BATCH][4 * SN_ROW]) {
    if (!batch->weights && weight <= 1) {
        const sn_slerp_factor factor = slerp_factor(lanes_all(weight));
        for (uint32_t block = 0; block < batch->rotation_count; block++) {
            SN_EACH_LANE_RUN (lane) {
                const sn_quat change = change_at(source, reference, batch->at[block] + lane, inside);
                quat_store(parts[block] + lane, quat_part_direction(change, &factor));
            }
        }
        return;
    }
    for (uint32_t block = 0; block < batch->rotation_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const lanes times = block_weight(batch, block, lane, weight);
            const sn_quat change = change_at(source, reference, batch->at[block] + lane, inside);
            const sn_slerp_factor factor = slerp_factor(times);
            quat_store(parts[block] + lane,
                       weight <= 1 ? quat_part_direction(change, &factor) : quat_power(change, times));
        }
    }
}

/* Two passes are quicker than one, or four: each is short enough to overlap, and has work beside its waits.
 */
SN_INLINE void add_rotations(const sn_blocks *batch, float weight, const float *source,
                             const float *reference, float *pose, bool inside) {
    _Alignas(32) float parts[ADD_BATCH][4 * SN_ROW];
    weigh_changes(batch, weight, source, reference, inside, parts);
    for (uint32_t block = 0; block < batch->rotation_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            float *rows = pose + batch->at[block] + lane;
            const sn_quat old = quat_load(rows);
            const sn_quat sum = quat_normalize(quat_mul_on_side(inside, old, quat_load(parts[block] + lane)));
            quat_store(rows, batch->weights
                                 ? quat_select(block_weight(batch, block, lane, weight) > 0.0F, sum, old)
                                 : sum);
        }
    }
}

SN_INLINE void add_blocks(const sn_blocks *blocks, float weight, const float *source, const float *reference,
                          float *pose, bool inside) {
    for (uint32_t first = 0; first < blocks->rotation_count; first += ADD_BATCH) {
        const uint32_t left = blocks->rotation_count - first;
        const sn_blocks batch = {left < ADD_BATCH ? left : ADD_BATCH, 0, blocks->at + first,
                                 blocks->weights ? blocks->weights + (size_t)first * SN_ROW : NULL};
        add_rotations(&batch, weight, source, reference, pose, inside);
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
