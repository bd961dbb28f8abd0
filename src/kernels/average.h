/* A weighted average of poses, gathered one at a time. Rotations are added up and normalised at the end. Rows
 * keep a running mean, which leaves equal values as they are. */
#ifndef SN_AVERAGE_H
#define SN_AVERAGE_H

#include "kernels/blend.h"

SN_INLINE sn_quat add_rotation(sn_quat sum, sn_quat rotation, lanes weight) {
    return quat_add(sum, quat_scale(rotation, lanes_flip(weight, quat_dot(sum, rotation))));
}

/* For where every lane has the same weights. `share` is this pose's part of the weight so far. */
static void average_evenly(const sn_blocks *blocks, float share, const float *source, float *sum) {
    const uint32_t *at = blocks->at;
    for (uint32_t left = blocks->rotation_count; left > 0; left--, at++) {
        SN_EACH_LANE_RUN (lane) {
            const sn_quat so_far = quat_scale(quat_load(sum + *at + lane), lanes_all(1 - share));
            quat_store(sum + *at + lane,
                       add_rotation(so_far, quat_load(source + *at + lane), lanes_all(share)));
        }
    }
    for (uint32_t left = blocks->row_count; left > 0; left--, at++) {
        SN_EACH_LANE_RUN (lane) {
            const lanes mean = lanes_load(sum + *at + lane);
            lanes_store(sum + *at + lane, mean + (lanes_load(source + *at + lane) - mean) * share);
        }
    }
}

static void normalize_rotations(const sn_blocks *blocks, float *pose) {
    normalize_blocks(blocks->at, blocks->rotation_count, pose);
}

/* A lane with no weight yet holds nothing of use in `sum`. */
SN_INLINE void average_block(bool is_rotation, lanes weight, const float *source, float *sum, float *total) {
    const lanes before = lanes_load(total);
    const lane_mask begun = before > 0.0F;
    const lanes share = weight / lanes_select(begun, before + weight, lanes_all(1));
    lanes_store(total, before + weight);
    if (is_rotation) {
        const sn_quat own = quat_load(source);
        const sn_quat old = quat_load(sum);
        quat_store(sum, quat_select(begun, add_rotation(quat_scale(old, 1.0F - share), own, share), own));
    } else {
        const lanes mean = lanes_load(sum);
        lanes_store(sum, lanes_select(begun, mean + (lanes_load(source) - mean) * share, lanes_load(source)));
    }
}

static void average_masked(const sn_blocks *blocks, float weight, const float *source, float *sum,
                           float *totals) {
    for (uint32_t block = 0; block < blocks->rotation_count + blocks->row_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            average_block(block < blocks->rotation_count, block_weight(blocks, block, lane, weight),
                          source + at, sum + at, totals + at);
        }
    }
}

static void average_finish(const sn_blocks *blocks, float threshold, const float *pose, float *sum,
                           float *totals) {
    for (uint32_t block = 0; block < blocks->rotation_count + blocks->row_count; block++) {
        SN_EACH_LANE_RUN (lane) {
            const uint32_t at = blocks->at[block] + lane;
            const lane_mask begun = lanes_load(totals + at) > 0.0F;
            const lanes missing = lanes_clamp(threshold - lanes_load(totals + at), 0, threshold);
            average_block(block < blocks->rotation_count, missing, pose + at, sum + at, totals + at);
            if (block < blocks->rotation_count) {
                quat_store(sum + at,
                           quat_select(begun, quat_normalize(quat_load(sum + at)), quat_load(sum + at)));
            }
        }
    }
}

#endif
