/* Animations, sampled whole at every time that has a key. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "export/quote.h"
#include "mocap/take.h"

/* Keys that are nearer than this, in seconds, are at one time. */
#define SAME_TIME 2e-5F
/* A node that turns about a pivot moves along an arc, which takes keys this near. */
#define ARC_SECONDS (1.0 / 60)

float sn_seconds_in_take(const sn_take *self, double ticks) {
    return (float)((ticks - self->start) /
                   (self->found->mTicksPerSecond > 0 ? self->found->mTicksPerSecond : 1));
}

/* Returns how many times both lists have together, and writes them unless `out` is NULL. */
static uint32_t merge(const sn_take *self, const float *more, uint32_t more_count, float *out) {
    uint32_t count = 0;
    uint32_t next = 0;
    float latest = 0;
    for (uint32_t i = 0; i < self->time_count; i++) {
        for (; next < more_count && more[next] < self->times[i] - SAME_TIME; next++) {
            if (more[next] > latest + SAME_TIME) {
                latest = more[next];
                if (out) {
                    out[count] = latest;
                }
                count++;
            }
        }
        latest = self->times[i];
        if (out) {
            out[count] = latest;
        }
        count++;
    }
    return count;
}

static void add_times(sn_take *self, const float *more, uint32_t more_count) {
    const uint32_t count = merge(self, more, more_count, NULL);
    if (count > self->time_count) {
        float *times = SN_NEW(self->brief, float, count);
        self->time_count = merge(self, more, more_count, times);
        self->times = times;
    }
}

static void add_arc_times(sn_take *self) {
    float *times = NULL;
    uint32_t count = 0;
    for (uint32_t i = 1; i < self->time_count; i++) {
        const double gap = (double)self->times[i] - self->times[i - 1];
        const int32_t steps = (int32_t)ceil(gap / ARC_SECONDS - 0.01);
        for (int32_t step = 1; step < steps; step++) {
            *SN_PUSH(self->brief, times, count) = (float)(self->times[i - 1] + gap * step / steps);
        }
    }
    add_times(self, times, count);
}

sn_track sn_track_in_take(sn_take *self, const char *name, float *times, const float *values, uint32_t count,
                          uint32_t stride) {
    if (count == 0) {
        sn_fail(self->brief->load, SINEW_ERROR_VALUE, &self->reading->place,
                "\"%.200s\" has a curve without keys", sn_printable(self->brief, name));
    }
    sn_need_finite(self->reading, times, count, "a key's time", sn_printable(self->brief, name));
    sn_need_finite(self->reading, values, (size_t)count * stride, "a key", sn_printable(self->brief, name));
    for (uint32_t i = 1; i < count; i++) {
        times[i] = fmaxf(times[i], times[i - 1]);
    }
    add_times(self, times, count);
    return (sn_track){
        .width = stride == 4 ? 4 : 1, .stride = stride, .key_count = count, .times = times, .values = values};
}

/* A take that states no range lasts as long as the keys of its nodes. Without any, assimp's figures are void.
 */
static float find_duration(sn_take *self) {
    double range[2];
    if (self->found->mDuration < 0 && self->found->mNumChannels == 0 && sn_morph_key_range(self, range)) {
        self->start = range[0];
        return sn_seconds_in_take(self, range[1]);
    }
    return sn_seconds_in_take(self, self->found->mDuration);
}

static sn_recording read_take(sn_take *self) {
    const float duration = find_duration(self);
    if (!(duration >= 0 && duration <= SN_MAX_CLIP_SECONDS)) {
        sn_fail(self->brief->load, SINEW_ERROR_LIMIT, &self->reading->place,
                "the take \"%.200s\" lasts %g s; a clip may last from 0 s to 24 hours", sn_name_of_take(self),
                duration);
    }
    self->times = SN_COPY(self->brief, float, ((float[]){0, duration}), 2);
    self->time_count = duration > 0 ? 2 : 1;
    sn_read_node_keys(self);
    sn_read_morph_keys(self);
    if (sn_moves_about_pivots(self)) {
        add_arc_times(self);
    }
    const sn_recording recording = sn_recording_make(self->reading->arena, &self->reading->scene,
                                                     sn_name_of_take(self), self->time_count);
    memcpy(recording.times, self->times, self->time_count * sizeof *self->times);
    sn_record_nodes(self, &recording);
    sn_record_morphs(self, &recording);
    return recording;
}

void sn_read_takes(sn_reading *reading) {
    const bool is_bare = reading->file->kind == SN_BVH && !reading->bvh.has_frames;
    for (uint32_t i = 0; i < reading->found->mNumAnimations && !is_bare; i++) {
        sn_take self = {reading, sn_arena_child(reading->arena), .found = reading->found->mAnimations[i]};
        const sn_recording recording = read_take(&self);
        *SN_PUSH(reading->arena, reading->takes, reading->take_count) = recording;
        sn_arena_free(self.brief);
    }
}
