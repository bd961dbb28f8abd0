/* A compressed clip. Sampling needs no state, so a controller may scrub it freely. */
#ifndef SN_CLIP_H
#define SN_CLIP_H

#include "kernels/kernels.h"
#include "model/skeleton.h"
#include "model/track.h"

/* All that it takes to write some blocks of a pose. The tracks are written over the pieces. */
typedef struct sn_sampler {
    sn_grid grid;
    sn_pieces pieces;
    uint32_t track_count;
    const sn_track *tracks;
} sn_sampler;

/* The lanes of one block that the file has keys for. */
typedef struct sn_keyed_block {
    uint32_t row : 24, lanes : 8;
} sn_keyed_block;

typedef struct sn_clip_event {
    double seconds;    /* from 0 to the clip's duration */
    sinew_event_id id; /* of its name */
} sn_clip_event;

typedef struct sn_clip {
    const char *name; /* as in the file: NULL if it has none, and others may have the same */
    float duration;
    size_t bytes;
    sn_sampler changes; /* only what differs from the rest pose */
    bool has_bone_keys, has_morph_keys;
    bool is_left_out; /* of a stripped pack: it has only a name and a duration, so that others keep theirs */
    uint32_t keyed_count;
    const sn_keyed_block *keyed;
    /* NULL unless a pack is being stripped; set when a rule names it, or a copy or cut of it. */
    bool *is_named;

    /* Only an animator's own copy of a clip has these. */
    uint32_t event_count;
    const sn_clip_event *events;          /* by time, and then as the file lists them */
    const struct sn_root_path *root_path; /* NULL if its root stays where it is */
} sn_clip;

/* The clips of one file, in its order. */
typedef struct sn_clip_set {
    int32_t count;
    const sn_clip *items;
} sn_clip_set;

SN_INLINE uint32_t sn_piece_count(const sn_pieces *pieces) {
    uint32_t count = 0;
    for (int kind = 0; kind < SN_PIECE_KINDS; kind++) {
        count += pieces->counts[kind];
    }
    return count;
}

SN_INLINE uint32_t sn_events_before(const sn_clip *clip, double seconds) {
    uint32_t first = 0;
    for (uint32_t left = clip->event_count; left > 0; left /= 2) {
        first += clip->events[first + left / 2].seconds < seconds ? left - left / 2 : 0;
    }
    return first;
}

void sn_sample_with_tracks(const sn_kernels *kernels, const sn_sampler *sampler, double seconds, float *pose);

/* Times outside the clip give its ends. */
SN_INLINE void sn_sample(const sn_kernels *kernels, const sn_sampler *sampler, double seconds, float *pose) {
    if (SN_LIKELY(sampler->track_count == 0)) {
        kernels->sample(&sampler->grid, &sampler->pieces, seconds, pose);
    } else {
        sn_sample_with_tracks(kernels, sampler, seconds, pose);
    }
}

/* Writes the whole of each block: from the clip, or from the rest pose where the clip leaves that. */
sn_sampler sn_sampler_for_blocks(const sn_clip *clip, const sn_blocks *blocks, const sn_skeleton *skeleton,
                                 sn_arena *keep, sn_arena *scratch);

/* Sets the entry, one per row of a pose, of each block that the clip changes. */
void sn_clip_mark_blocks(const sn_clip *clip, bool *rows);

#endif
