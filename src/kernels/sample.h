/* Decoding a clip's frames into a pose. */
#ifndef SN_SAMPLE_H
#define SN_SAMPLE_H

#include "kernels/kernels.h"

SN_INLINE sn_quat weigh_rotations(const int16_t *before, const int16_t *after, int lane,
                                  int32_t before_weight, int32_t after_weight) {
    const int xy = sn_rotation_key_at(lane, 0);
    const int zw = sn_rotation_key_at(lane, 2);
    sn_quat q;
    lanes_weigh_keys(before + xy, after + xy, before_weight, after_weight, &q.x, &q.y);
    lanes_weigh_keys(before + zw, after + zw, before_weight, after_weight, &q.z, &q.w);
    return q;
}

static void sample_pieces(const sn_pieces *pieces, const int16_t *before, const int16_t *after,
                          float fraction, float *pose) {
    const sn_piece *piece = pieces->items;
    const lanes t = lanes_all(fraction);
    const int32_t after_weight = (int32_t)(fraction * (2 * SN_FRACTION_ONE) + 1) / 2;

    for (uint32_t left = pieces->counts[SN_GENTLE_ROTATIONS]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            sn_quat q = weigh_rotations(before + piece->keys_at, after + piece->keys_at, lane,
                                        SN_FRACTION_ONE - after_weight, after_weight);
            quat_store(pose + piece->at + lane, quat_normalize(q));
        }
    }
    if (pieces->counts[SN_SWIFT_ROTATIONS] > 0) {
        const sn_slerp_factor factor = slerp_factor(t);
        for (uint32_t left = pieces->counts[SN_SWIFT_ROTATIONS]; left > 0; left--, piece++) {
            SN_EACH_LANE_RUN (lane) {
                sn_quat from = weigh_rotations(before + piece->keys_at, after + piece->keys_at, lane, 1, 0);
                sn_quat to = weigh_rotations(before + piece->keys_at, after + piece->keys_at, lane, 0, 1);
                lanes cosine = quat_dot(from, to) * (1.0F / ((float)SN_KEY_RANGE * SN_KEY_RANGE));
                lanes part = slerp_corrected(&factor, cosine);
                sn_quat q = quat_add(quat_scale(from, 1.0F - part), quat_scale(to, part));
                quat_store(pose + piece->at + lane, quat_normalize(q));
            }
        }
    }
    for (uint32_t left = pieces->counts[SN_STILL_ROTATIONS]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            quat_store(pose + piece->at + lane, quat_load(piece->values + lane));
        }
    }
    for (uint32_t left = pieces->counts[SN_MOVING_ROW]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            lanes from = lanes_from_int16(before + piece->keys_at + lane);
            lanes steps = from + (lanes_from_int16(after + piece->keys_at + lane) - from) * t;
            lanes_store(pose + piece->at + lane,
                        lanes_load(piece->values + lane) + steps * lanes_load(piece->values + SN_ROW + lane));
        }
    }
    for (uint32_t left = pieces->counts[SN_STILL_ROW]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            lanes_store(pose + piece->at + lane, lanes_load(piece->values + lane));
        }
    }
}

#endif
