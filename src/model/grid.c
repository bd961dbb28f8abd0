/* Quantises a draft, and bounds what each way of storing a lane would lose at any time at all. */
#include "model/draft.h"

#include <float.h>

#include "base/limits.h"

/* Frames count as evenly spaced if none is further than this share of a step from where it would then be. */
#define EVEN_WITHIN 1e-4F

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float length_of(const float *v, int32_t width) {
    return width == 1 ? fabsf(*v) : sqrtf(quat_dot(quat_all(v), quat_all(v)));
}

/* For rotations twice the chord, which is the angle where that is small. */
static float distance(const float *a, const float *b, int32_t width) {
    if (width == 1) {
        return fabsf(*a - *b);
    }
    sn_quat gap =
        quat_add(quat_all(a), quat_scale(quat_all(b), quat_dot(quat_all(a), quat_all(b)) < 0 ? 1 : -1));
    return 2 * sqrtf(quat_dot(gap, gap));
}

/* How far a cubic track can swing out from the straight way between its keys. */
static float overshoot(const sn_track *track) {
    float most = 0;
    for (uint32_t key = 0; track->interpolation == SN_CUBIC && key + 1 < track->key_count; key++) {
        const float *from = sn_track_key(track, key);
        const float *to = sn_track_key(track, key + 1);
        float tangents =
            length_of(from + track->stride, track->width) + length_of(to - track->stride, track->width);
        float swing = 0.15F * tangents * (track->times[key + 1] - track->times[key]);
        most = larger(most, track->width == 4 ? 2 * swing : swing);
    }
    return most;
}

static void measure_lane(sn_lane *lane, const float *rest_pose) {
    const sn_track *track = &lane->track;
    const float *first = sn_track_key(track, 0);
    float rest[4] = {0};
    for (int32_t i = 0; i < track->width; i++) {
        rest[i] = rest_pose[track->at + i * SN_ROW];
    }
    float drift = 0;
    float low = *first;
    float high = *first;
    for (uint32_t key = 1; key < track->key_count; key++) {
        const float *value = sn_track_key(track, key);
        drift = larger(drift, distance(value, first, track->width));
        low = *value < low ? *value : low;
        high = larger(*value, high);
    }
    const float swing = overshoot(track);
    lane->largest = larger(-low, high) + swing;
    lane->smallest = larger(larger(low, -high) - swing, 0);
    lane->errors[SN_AS_STILL] = drift + swing;
    lane->errors[SN_AS_REST] = drift + swing + distance(first, rest, track->width);
    lane->errors[SN_AS_GRID] = lane->errors[SN_AS_SWIFT_GRID] = INFINITY;
}

void sn_draft_measure(sn_draft *draft) {
    for (uint32_t block = 0; block < draft->block_count; block++) {
        for (int lane = 0; lane < SN_ROW; lane++) {
            measure_lane(&draft->blocks[block].lanes[lane], draft->skeleton->rest);
        }
    }
}

/* Frames are joined smoothly, so they cannot hold steps, nor two keys at one time. */
static bool fits_frames(const sn_lane *lane) {
    if (!lane->moves || lane->track.interpolation == SN_STEP) {
        return false;
    }
    for (uint32_t key = 1; key < lane->track.key_count; key++) {
        if (lane->track.times[key] == lane->track.times[key - 1]) {
            return false;
        }
    }
    return true;
}

/* In order, with repeats. Most tracks have the times of the one before, and add nothing. */
static float *all_key_times(const sn_draft *draft, size_t *count, sn_arena *scratch) {
    float *times = NULL;
    const sn_track *last = NULL;
    for (uint32_t i = 0; i < draft->block_count * SN_ROW; i++) {
        const sn_lane *lane = &draft->blocks[i / SN_ROW].lanes[i % SN_ROW];
        const sn_track *track = &lane->track;
        if (!fits_frames(lane) ||
            (last && last->key_count == track->key_count &&
             memcmp((const void *)last->times, track->times, track->key_count * sizeof(float)) == 0)) {
            continue;
        }
        for (uint32_t key = 0; key < track->key_count; key++) {
            *SN_PUSH(scratch, times, *count) = track->times[key] + 0.0F; /* -0 would sort either way */
        }
        last = track;
    }
    sn_sort_times(times, *count);
    return times;
}

/* Returns how far a sample may be from its time, as a share of a step. */
static float lay_frames(sn_draft *draft, uint32_t cuts, sn_arena *scratch) {
    size_t key_count = 0;
    const float *keys = all_key_times(draft, &key_count, scratch);
    float *times = NULL;
    uint32_t count = 0;
    for (size_t key = 0; key < key_count; key++) {
        const double from = keys[key > 0 ? key - 1 : 0];
        for (uint32_t cut = 1; cut <= cuts; cut++) {
            float time = cut == cuts ? keys[key] : (float)(from + (keys[key] - from) * cut / cuts);
            if (count == 0 || time > times[count - 1]) {
                *SN_PUSH(scratch, times, count) = time;
            }
        }
    }
    draft->times = times;
    draft->frame_count = count;
    if (count < 2) {
        return 0;
    }
    const double step = ((double)times[count - 1] - times[0]) / (count - 1);
    float off = 2 * FLT_EPSILON * (float)count; /* what rounding adds when a time is turned into a frame */
    float furthest = 0;
    for (uint32_t frame = 0; frame < count; frame++) {
        furthest = larger(furthest, (float)fabs(((double)times[frame] - times[0]) / step - frame));
    }
    draft->even = off + furthest <= EVEN_WITHIN && step > 1e-6 && times[0] >= -SN_MAX_CLIP_SECONDS;
    if (draft->even) {
        draft->rate = (double)(count - 1) * SN_FRACTION_ONE / ((double)times[count - 1] - times[0]);
        draft->shift = 0.5 - times[0] * draft->rate;
    }
    return draft->even ? off + furthest : 2 * FLT_EPSILON;
}

/* A lane at every frame. Each rotation lies on the side of the one before, so sampling need not check. */
static void sample_frames(const sn_draft *draft, const sn_lane *lane, float *frames) {
    const int32_t width = lane->track.width;
    for (uint32_t frame = 0; frame < draft->frame_count; frame++) {
        float *value = frames + (size_t)frame * width;
        if (lane->moves) {
            sn_track_sample(&lane->track, draft->times[frame], value);
        } else {
            memcpy(value, sn_track_key(&lane->track, 0), width * sizeof(float));
        }
        if (width == 4 && frame > 0 && quat_dot(quat_all(value), quat_all(value - 4)) < 0) {
            for (int i = 0; i < 4; i++) {
                value[i] = -value[i];
            }
        }
    }
}

/* How far the track strays from straight lines, or slerps, between the frames. */
static float error_between_frames(const sn_draft *draft, const sn_lane *lane, const float *frames) {
    if (!lane->moves) {
        return lane->errors[SN_AS_STILL];
    }
    if (!fits_frames(lane)) {
        return INFINITY;
    }
    const int32_t width = lane->track.width;
    float worst = 0;
    for (uint32_t frame = 0; lane->track.interpolation == SN_CUBIC && frame + 1 < draft->frame_count;
         frame++) {
        const float *times = draft->times + frame;
        const sn_track straight = {
            0, width, (uint32_t)width, 2, SN_LINEAR, times, frames + (size_t)frame * width};
        for (int quarter = 1; quarter < 4; quarter++) {
            const float time = times[0] + (times[1] - times[0]) * 0.25F * (float)quarter;
            float exact[4];
            float near[4];
            sn_track_sample(&lane->track, time, exact);
            sn_track_sample(&straight, time, near);
            worst = larger(worst, distance(exact, near, width));
        }
    }
    return 1.25F * worst; /* a cubic's peak is no higher than that between the probes */
}

static int16_t nearest_key(double steps) {
    double rounded = steps < 0 ? steps - 0.5 : steps + 0.5;
    return (int16_t)(rounded > SN_KEY_RANGE    ? SN_KEY_RANGE
                     : rounded < -SN_KEY_RANGE ? -SN_KEY_RANGE
                                               : rounded);
}

static void quantise_rotation(sn_draft_block *block, int index, const float *frames, uint32_t frame_count,
                              float timing, int16_t *keys) {
    float squared_rounding = 0;
    float squared_chord = 0;
    for (uint32_t frame = 0; frame < frame_count; frame++, frames += 4, keys += SN_ROTATION_KEYS) {
        float lost[4];
        for (int i = 0; i < 4; i++) {
            int16_t key = nearest_key((double)frames[i] * SN_KEY_RANGE);
            keys[sn_rotation_key_at(index, i)] = key;
            lost[i] = (float)key * (1.0F / SN_KEY_RANGE) - frames[i];
        }
        /* What is lost along the quaternion goes when it is normalised. */
        float along = quat_dot(quat_all(lost), quat_all(frames));
        squared_rounding = larger(squared_rounding, quat_dot(quat_all(lost), quat_all(lost)) - along * along);
        sn_quat step = quat_add(quat_all(frames), quat_scale(quat_all(frame > 0 ? frames - 4 : frames), -1));
        squared_chord = larger(squared_chord, quat_dot(step, step));
    }
    const float chord = sqrtf(squared_chord);
    /* The turn in one step is at most 2.3 chords. The factor loses 14 bits' rounding, and as much again to
     * keys that are not quite of one length. */
    const float shared = 2 * sqrtf(squared_rounding) * (1 + squared_chord / 4) +
                         2.3F * chord * (timing + 1.0F / SN_FRACTION_ONE);
    const float nlerp = 0.0325F * chord * squared_chord * (1 + 0.31F * squared_chord);
    block->lanes[index].errors[SN_AS_GRID] += shared + nlerp;
    block->lanes[index].errors[SN_AS_SWIFT_GRID] += shared + 2e-5F * chord;
}

static void quantise_row(sn_draft_block *block, int index, const float *frames, uint32_t frame_count,
                         float timing, int16_t *keys) {
    float low = frames[0];
    float high = frames[0];
    float longest_step = 0;
    for (uint32_t frame = 1; frame < frame_count; frame++) {
        low = frames[frame] < low ? frames[frame] : low;
        high = larger(frames[frame], high);
        longest_step = larger(longest_step, fabsf(frames[frame] - frames[frame - 1]));
    }
    const float middle = (float)(((double)low + high) / 2);
    const float step = (float)(((double)high - low) / (2 * SN_KEY_RANGE));
    block->range[index] = middle;
    block->range[SN_ROW + index] = step;
    for (uint32_t frame = 0; frame < frame_count && step > 0; frame++) {
        keys[(size_t)frame * SN_ROW + index] = nearest_key(((double)frames[frame] - middle) / step);
    }
    block->lanes[index].errors[SN_AS_GRID] += 0.51F * step + longest_step * (timing + 0.5F / SN_FRACTION_ONE);
    block->lanes[index].errors[SN_AS_SWIFT_GRID] = block->lanes[index].errors[SN_AS_GRID];
}

/* Frames are faster than tracks, but not at any price: one dense track must not make a long clip's sparse
 * ones dense too. */
static bool worth_frames(const sn_draft *draft, const sn_draft_block *block) {
    uint64_t track_bytes = 0;
    for (const sn_lane *lane = block->lanes; lane < block->lanes + SN_ROW; lane++) {
        if (fits_frames(lane)) {
            track_bytes += sizeof(float) *
                           (lane->track.key_count + sn_track_value_count(&lane->track) * lane->track.width);
        }
    }
    uint64_t frame_bytes = (uint64_t)draft->frame_count * sn_keys_per_frame(block) * sizeof(int16_t);
    return draft->frame_count >= 2 && track_bytes > 0 && frame_bytes <= 8 * track_bytes + 4096;
}

void sn_draft_grid(sn_draft *draft, uint32_t cuts, sn_arena *scratch) {
    const float timing = lay_frames(draft, cuts, scratch);
    float *frames = SN_NEW(scratch, float, 4 * (uint64_t)draft->frame_count);
    for (sn_draft_block *block = draft->blocks; block < draft->blocks + draft->block_count; block++) {
        const uint64_t key_count = (uint64_t)draft->frame_count * sn_keys_per_frame(block);
        int16_t *keys = worth_frames(draft, block) ? SN_NEW(scratch, int16_t, key_count) : NULL;
        block->keys = keys;
        for (int index = 0; index < SN_ROW; index++) {
            sn_lane *lane = &block->lanes[index];
            lane->errors[SN_AS_GRID] = lane->errors[SN_AS_SWIFT_GRID] = INFINITY;
            if (keys) {
                sample_frames(draft, lane, frames);
                lane->errors[SN_AS_GRID] = lane->errors[SN_AS_SWIFT_GRID] =
                    error_between_frames(draft, lane, frames);
                (block->channel == SN_ROTATION ? quantise_rotation : quantise_row)(
                    block, index, frames, draft->frame_count, timing, keys);
            }
        }
    }
}
