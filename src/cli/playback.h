/* The updates that a call asks for, through --set, --script, --clip and --time. */
#ifndef SN_PLAYBACK_H
#define SN_PLAYBACK_H

#include "cli/script.h"

extern const sn_option sn_playback_options[];

typedef struct sn_playback {
    sn_subject subject;
    sinew_instance *instance;
    sn_script script;
    sinew_clip clip; /* that is sampled, or SINEW_NONE */
    uint64_t update_count;
    sinew_transform place; /* where root motion has brought the character */
    float (*vectors)[3];   /* per controller, as last set */
} sn_playback;

/* Loads the call's file and script, and sets the start values. No update is made yet, so the instance shows
 * the rest pose. A --clip without --time is sampled at `clip_samples` even times from start to end. */
sn_playback sn_start_playback(sn_call *call, int32_t clip_samples);

/* Has a playback with a --clip take another number of samples. */
void sn_sample_clip(sn_call *call, sn_playback *playback, int32_t clip_samples);

typedef struct sn_moment {
    uint64_t update; /* from 0 */
    double seconds;  /* since the start, or in the sampled clip */
} sn_moment;

/* Makes all the updates, and calls `updated` after each. */
void sn_run_playback(sn_playback *playback, void (*updated)(void *context, sn_moment moment), void *context);

/* Each machine's state and each slot's clip, with `before` in front of each. */
const char *sn_activities(sn_arena *arena, const sn_playback *playback, const char *before);

#endif
