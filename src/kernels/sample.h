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

/* Returns how far it is from that frame to the next, from 0 to 1. */
SN_INLINE float find_frame(const sn_grid *grid, float seconds, const int16_t **keys) {
    const int32_t last = (int32_t)grid->frame_count - 2;
    int32_t frame = 0;
    float fraction = 0;
    if (SN_LIKELY(!grid->times)) {
        float frames = (seconds - grid->start) * grid->rate;
        frames = frames > 0 ? frames : 0;
        frames = frames < (float)(last + 1) ? frames : (float)(last + 1);
        frame = (int32_t)frames < last ? (int32_t)frames : last;
        fraction = frames - (float)frame;
    } else {
        frame = (int32_t)sn_key_before(grid->times, grid->frame_count - 1, seconds);
        fraction = (seconds - grid->times[frame]) / (grid->times[frame + 1] - grid->times[frame]);
        fraction = fraction > 0 ? fraction : 0;
        fraction = fraction < 1 ? fraction : 1;
    }
    *keys = grid->frames + (size_t)frame * grid->frame_keys;
    return fraction;
}

SN_INLINE sn_quat slerp_rotations(const int16_t *before, const int16_t *after, int lane, int32_t after_weight,
                                  const sn_slerp_factor *factor) {
    const sn_quat step = weigh_rotations(before, after, lane, -1, 1);
    const sn_quat straight =
        weigh_rotations(before, after, lane, SN_FRACTION_ONE - after_weight, after_weight);
    const lanes gap = quat_dot(step, step) * (0.5F / ((float)SN_KEY_RANGE * SN_KEY_RANGE));
    return quat_add(straight, quat_scale(step, slerp_correction(factor, gap) * (float)SN_FRACTION_ONE));
}

static void sample_pieces(const sn_grid *grid, const sn_pieces *pieces, float seconds, float *pose) {
    const int16_t *before = NULL;
    const float fraction = find_frame(grid, seconds, &before);
    const int16_t *after = before + grid->frame_keys;
    const sn_piece *piece = pieces->items;
    const lanes t = lanes_all(fraction);
    const int32_t after_weight = (int32_t)(fraction * (2 * SN_FRACTION_ONE) + 1) >> 1;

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
                sn_quat q = slerp_rotations(before + piece->keys_at, after + piece->keys_at, lane,
                                            after_weight, &factor);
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
