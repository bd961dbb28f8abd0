#include "retarget/key_times.h"

#include <math.h>

#include "model/track.h"

typedef struct time_list {
    sn_arena *arena;
    uint32_t count;
    float *seconds;
} time_list;

static void add(time_list *list, float seconds) {
    *SN_PUSH(list->arena, list->seconds, list->count) = seconds;
}

static void add_if_later(time_list *list, float seconds) {
    if (list->count == 0 || seconds > list->seconds[list->count - 1]) {
        add(list, seconds);
    }
}

static bool changes_at(const sn_scene_track *track, uint32_t key) {
    const float *value = track->values + (size_t)key * track->width;
    for (int32_t i = 0; i < track->width; i++) {
        if (value[i] != value[i - track->width]) {
            return true;
        }
    }
    return false;
}

static bool moves(const sn_scene_track *track) {
    bool any = track->interpolation == SN_CUBIC;
    for (uint32_t key = 1; key < track->key_count && !any; key++) {
        any = changes_at(track, key);
    }
    return any && track->channel != SN_WEIGHTS;
}

/* A step that only rounding makes is no jump. */
static bool jumps_at(const sn_scene_track *track, uint32_t key) {
    if (track->interpolation != SN_STEP) {
        return track->times[key] == track->times[key - 1];
    }
    const float *value = track->values + (size_t)key * track->width;
    float change = 0;
    float size = 0;
    for (int32_t i = 0; i < track->width; i++) {
        change += fabsf(value[i] - value[i - track->width]);
        size += fabsf(value[i]);
    }
    return change > 1e-3F * size + 1e-6F;
}

/* Gaps are cut to the clip's own rate if it has a usual one, which keeps its frames evenly spaced. */
static sn_key_times fill_gaps(const time_list *keys, bool are_steps) {
    enum { MOST_ADDED = 4096 };
    float step = 1;
    for (uint32_t i = 1; i < keys->count; i++) {
        const float gap = keys->seconds[i] - keys->seconds[i - 1];
        step = gap > 1.0F / 130 && gap < step ? gap : step;
    }
    step = step < 1.0F / 20 ? step : 1.0F / 30;
    const float least_step = keys->seconds[keys->count - 1] / MOST_ADDED;
    step = step > least_step ? step : least_step;

    time_list all = {.arena = keys->arena};
    add(&all, keys->seconds[0]);
    for (uint32_t i = 1; i < keys->count; i++) {
        const double gap = (double)keys->seconds[i] - keys->seconds[i - 1];
        const int cuts = are_steps ? 1 : (int)(gap / step + 0.5);
        for (int cut = 1; cut < cuts; cut++) {
            add_if_later(&all, (float)(keys->seconds[i - 1] + gap * cut / cuts));
        }
        add_if_later(&all, keys->seconds[i]);
    }
    return (sn_key_times){all.count, all.seconds, are_steps};
}

sn_key_times sn_key_times_of(const sn_scene_clip *clip, sn_arena *arena) {
    bool has_bone_keys = false;
    bool are_steps = true;
    for (const sn_scene_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        has_bone_keys |= track->channel != SN_WEIGHTS;
        are_steps &= track->interpolation == SN_STEP || !moves(track);
    }
    if (!has_bone_keys) {
        return (sn_key_times){0};
    }
    time_list keys = {.arena = arena};
    add(&keys, 0);
    const sn_scene_track *last = NULL;
    for (const sn_scene_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        if (!moves(track)) {
            continue;
        }
        const bool is_known = last && last->times == track->times && last->key_count == track->key_count;
        for (uint32_t key = 0; key < track->key_count; key++) {
            if (track->times[key] > 0 && !is_known) {
                add(&keys, track->times[key]);
            }
            if (track->times[key] > 0 && key > 0 && !are_steps && jumps_at(track, key)) {
                add(&keys, nextafterf(track->times[key], 0));
            }
        }
        last = track;
    }
    sn_sort_times(keys.seconds, keys.count);
    return fill_gaps(&keys, are_steps);
}

sn_key_times sn_halve_key_times(sn_key_times times, sn_arena *arena) {
    time_list all = {.arena = arena};
    add(&all, times.seconds[0]);
    for (uint32_t i = 1; i < times.count; i++) {
        add_if_later(&all, (times.seconds[i - 1] + times.seconds[i]) / 2);
        add_if_later(&all, times.seconds[i]);
    }
    return (sn_key_times){all.count, all.seconds, times.are_steps};
}
