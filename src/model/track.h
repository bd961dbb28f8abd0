/* A track with keys of its own, as glTF has them: what compression starts from, and falls back to. */
#ifndef SN_TRACK_H
#define SN_TRACK_H

#include "base/arena.h"
#include "kernels/kernels.h"
#include "model/scene.h"

typedef struct sn_track {
    uint32_t at;     /* the lane in a pose that it sets */
    int32_t width;   /* 4 for a rotation, whose keys have length 1; else 1 */
    uint32_t stride; /* floats from one value to the next */
    uint32_t key_count;
    sn_interpolation interpolation;
    const float *times, *values; /* as in sn_scene_track */
} sn_track;

/* With SN_CUBIC the key's tangents lie one stride before and after its value. */
static inline const float *sn_track_key(const sn_track *track, uint32_t key) {
    size_t index = track->interpolation == SN_CUBIC ? 3 * (size_t)key + 1 : key;
    return track->values + index * track->stride;
}

static inline size_t sn_track_value_count(const sn_track *track) {
    return (size_t)track->key_count * (track->interpolation == SN_CUBIC ? 3 : 1);
}

/* Writes `width` floats. A track holds its first and last values beyond its keys. */
void sn_track_sample(const sn_track *track, float seconds, float *value);

void sn_tracks_apply(const sn_track *tracks, uint32_t count, float seconds, float *pose);

/* The track's values with no gaps between them. */
float *sn_track_pack_values(const sn_track *track, sn_arena *arena);

/* The earliest first. `times` may be NULL if there are none. */
void sn_sort_times(float *times, size_t count);

#endif
