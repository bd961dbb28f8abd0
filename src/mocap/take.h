/* One of assimp's animations, on its way to a recording. */
#ifndef SN_MOCAP_TAKE_H
#define SN_MOCAP_TAKE_H

#include "mocap/reading.h"
#include "model/track.h"

typedef struct sn_take {
    sn_reading *reading;
    sn_arena *brief;
    const struct aiAnimation *found;
    double start; /* in ticks */

    const float *times; /* seconds, rising: its two ends, and those between them that have a key */
    uint32_t time_count;

    sn_names channel_names;
    struct sn_node_keys *channels;
    int32_t curve_count;
    struct sn_morph_curve *curves;
} sn_take;

/* ---- takes.c */

float sn_seconds_in_take(const sn_take *self, double ticks);

/* A track of 1 number a key, or with a `stride` of 4 of rotations. Its times join the take's. Gives up on bad
 * keys, which it blames on the node `name`. */
sn_track sn_track_in_take(sn_take *self, const char *name, float *times, const float *values, uint32_t count,
                          uint32_t stride);

/* ---- take_names.c */

const char *sn_name_of_take(const sn_take *self);

/* ---- node_keys.c and morph_keys.c. All is read before any is recorded. */

void sn_read_node_keys(sn_take *self);
bool sn_moves_about_pivots(const sn_take *self);
void sn_record_nodes(const sn_take *self, const sn_recording *recording);

/* The ticks of the first and the last of all morph keys. False if there are none. */
bool sn_morph_key_range(const sn_take *self, double range[2]);
void sn_read_morph_keys(sn_take *self);
void sn_record_morphs(const sn_take *self, const sn_recording *recording);

#endif
