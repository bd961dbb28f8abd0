/* What a game's calls and a `slot` rule share. */
#ifndef SN_SLOTS_H
#define SN_SLOTS_H

#include "animator/playing.h"

typedef struct sn_slot {
    sn_label label;
    uint32_t numbers; /* an sn_slot_numbers */
    double fade_in, fade_out;
    const int32_t *plays; /* per handle: the clip + 1 that it plays, which may be an inner file's, or 0 */
    uint32_t frozen;      /* inputs: a pose */
} sn_slot;

typedef struct sn_slot_playback {
    sn_leg leg;
    double entry;
    double clip; /* + 1; 0 for none */
    double handle;
    double speed, weight;
    double age, seconds, fade_in, fade_out;
} sn_slot_playback;

typedef struct sn_slot_numbers {
    /* The newer takes over from the older, or from a frozen pose of both that were there before it. */
    sn_slot_playback older, newer;
    double frozen_weights[2];       /* for bones and for morphs */
    double stop_left, stop_seconds; /* the second is 0 unless it is being stopped */

    /* What the game has asked for since the last update. */
    sn_slot_playback next;
    double stops, next_stop_seconds;
} sn_slot_numbers;

#endif
