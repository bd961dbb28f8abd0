/* The times at which a clip is sampled to be retargeted. */
#ifndef SN_KEY_TIMES_H
#define SN_KEY_TIMES_H

#include "base/arena.h"
#include "model/scene.h"

typedef struct sn_key_times {
    uint32_t count;       /* 0 for a clip that has no keys for bones */
    const float *seconds; /* rising */
    bool are_steps;       /* all that moves does so in steps */
} sn_key_times;

/* The keys of all that moves, with more in long gaps and one just before each jump. */
sn_key_times sn_key_times_of(const sn_scene_clip *clip, sn_arena *arena);

/* With one more halfway between each two. */
sn_key_times sn_halve_key_times(sn_key_times times, sn_arena *arena);

#endif
