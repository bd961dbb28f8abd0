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

/* Counts frames from the first, in steps of 1 / SN_FRACTION_ONE. A whole sample waits for this, so it is
 * short. */
SN_INLINE int64_t grid_position(const sn_grid *grid, double seconds) {
    if (SN_LIKELY(!grid->times)) {
        const int64_t position = (int64_t)(seconds * grid->rate + grid->shift);
        const int64_t end = (int64_t)(grid->frame_count - 1) * SN_FRACTION_ONE;
        if (SN_LIKELY((uint64_t)position < (uint64_t)end)) {
            return position;
        }
        return position < 0 ? 0 : end;
    }
    const uint32_t frame = sn_key_before(grid->times, grid->frame_count - 1, (float)seconds);
    float fraction = ((float)seconds - grid->times[frame]) / (grid->times[frame + 1] - grid->times[frame]);
    fraction = fraction > 0 ? fraction : 0;
    fraction = fraction < 1 ? fraction : 1;
    return (int64_t)frame * SN_FRACTION_ONE + (int64_t)(fraction * SN_FRACTION_ONE + 0.5F);
}

SN_INLINE sn_quat slerp_rotations(const int16_t *before, const int16_t *after, int lane, int32_t after_weight,
                                  const sn_slerp_factor *factor) {
    const sn_quat step = weigh_rotations(before, after, lane, -1, 1);
    const sn_quat straight =
        weigh_rotations(before, after, lane, SN_FRACTION_ONE - after_weight, after_weight);
    const lanes gap = quat_dot(step, step) * (0.5F / ((float)SN_KEY_RANGE * SN_KEY_RANGE));
    return quat_add(straight, quat_scale(step, slerp_correction(factor, gap) * (float)SN_FRACTION_ONE));
}

/* One step of Newton's method, for weighed keys. Between gentle frames it leaves the length within 0.05%. */
SN_INLINE sn_quat normalize_roughly(sn_quat q) {
    const float unit = 1.0F / ((float)SN_KEY_RANGE * SN_FRACTION_ONE);
    return quat_scale(q, 1.5F * unit - quat_dot(q, q) * (0.5F * unit * unit * unit));
}

SN_INLINE const sn_piece *copy_still_pieces(const sn_pieces *pieces, float *pose) {
    const sn_piece *piece = pieces->items;
    for (uint32_t left = pieces->counts[SN_STILL_ROTATIONS]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            quat_store(pose + piece->at + lane, quat_load(piece->values + lane));
        }
    }
    for (uint32_t left = pieces->counts[SN_STILL_ROW]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            lanes_store(pose + piece->at + lane, lanes_load(piece->values + lane));
        }
    }
    return piece;
}

/* The kinds go in the order that keeps the processor busy: first what need not wait, then the longest waits.
 */
static void sample_pieces(const sn_grid *grid, const sn_pieces *pieces, double seconds, float *pose) {
    const uint64_t position = (uint64_t)grid_position(grid, seconds);
    const int32_t after_weight = (int32_t)(position % SN_FRACTION_ONE);
    const int16_t *before = grid->frames + (size_t)(position / SN_FRACTION_ONE) * grid->frame_keys;
    const int16_t *after = before + (after_weight > 0 ? grid->frame_keys : 0);
    const lanes t = lanes_all((float)after_weight * (1.0F / SN_FRACTION_ONE));
    const sn_piece *piece = copy_still_pieces(pieces, pose);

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
    const bool is_rough = pieces->is_rough;
    for (uint32_t left = pieces->counts[SN_GENTLE_ROTATIONS]; left > 0; left--, piece++) {
        SN_EACH_LANE_RUN (lane) {
            sn_quat q = weigh_rotations(before + piece->keys_at, after + piece->keys_at, lane,
                                        SN_FRACTION_ONE - after_weight, after_weight);
            quat_store(pose + piece->at + lane, is_rough ? normalize_roughly(q) : quat_normalize(q));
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
}

#endif
