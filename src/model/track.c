#include "model/track.h"

#include <float.h>
#include <stdlib.h>

#include "kernels/pose.h"
#include "math/functions.h"

static void hermite(const sn_track *track, uint32_t key, double t, double *value) {
    const float *from = sn_track_key(track, key);
    const float *to = sn_track_key(track, key + 1);
    const float *leaving = from + track->stride;
    const float *arriving = to - track->stride;
    const double span = (double)track->times[key + 1] - track->times[key];
    for (int32_t i = 0; i < track->width; i++) {
        value[i] = from[i] + ((double)to[i] - from[i]) * t * t * (3 - 2 * t) +
                   span * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t);
    }
}

void sn_track_sample(const sn_track *track, float seconds, float *value) {
    const uint32_t key = sn_key_before(track->times, track->key_count, seconds);
    const float *from = sn_track_key(track, key);
    const size_t size = (size_t)track->width * sizeof(float);
    if (key + 1 == track->key_count || track->interpolation == SN_STEP || !(seconds > track->times[key])) {
        memcpy(value, from, size);
        return;
    }
    const float *to = sn_track_key(track, key + 1);
    const double t =
        ((double)seconds - track->times[key]) / ((double)track->times[key + 1] - track->times[key]);
    if (track->interpolation == SN_CUBIC) {
        double exact[4];
        hermite(track, key, t, exact);
        for (int32_t i = 0; i < track->width; i++) {
            value[i] = (float)(exact[i] > FLT_MAX ? FLT_MAX : exact[i] < -FLT_MAX ? -FLT_MAX : exact[i]);
        }
        if (track->width == 4 && !sn_normalize(value, 4)) {
            memcpy(value, from, size);
        }
    } else if (track->width == 4) {
        sn_quat q = quat_slerp(quat_all(from), quat_all(to), (float)t);
        memcpy(value, (const float[4]){q.x, q.y, q.z, q.w}, size);
    } else {
        *value = (float)(*from + ((double)*to - *from) * t);
    }
}

void sn_tracks_apply(const sn_track *tracks, uint32_t count, float seconds, float *pose) {
    for (const sn_track *track = tracks; track < tracks + count; track++) {
        float value[4] = {0};
        sn_track_sample(track, seconds, value);
        for (int32_t i = 0; i < track->width; i++) {
            pose[track->at + i * SN_ROW] = value[i];
        }
    }
}

float *sn_track_pack_values(const sn_track *track, sn_arena *arena) {
    const size_t count = sn_track_value_count(track);
    float *values = SN_NEW(arena, float, count * track->width);
    for (size_t i = 0; i < count; i++) {
        memcpy(values + i * track->width, track->values + i * track->stride, track->width * sizeof(float));
    }
    return values;
}

static int compare_times(const void *left, const void *right) {
    const float a = *(const float *)left;
    const float b = *(const float *)right;
    return (a > b) - (a < b);
}

void sn_sort_times(float *times, size_t count) {
    if (count > 1) {
        qsort(times, count, sizeof *times, compare_times);
    }
}
