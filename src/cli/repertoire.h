/* Chooses the clips that a walker gets about with, by their names and by how they move. */
#ifndef SN_REPERTOIRE_H
#define SN_REPERTOIRE_H

#include "cli/walker.h"

enum { SN_UPRIGHT, SN_CROUCHED, SN_STANCES };

/* Eighths of a turn to the left. */
enum { SN_AHEAD = 0, SN_BEHIND = 4, SN_WAYS = 8, SN_MOST_GAITS = 6 };

typedef struct sn_chosen {
    const sinew_clip_info *clip; /* NULL for none */
    sn_gait gait;
} sn_chosen;

/* The gaits of one direction, slowest first. */
typedef struct sn_way {
    int count;
    sn_chosen gaits[SN_MOST_GAITS];
} sn_way;

typedef struct sn_repertoire {
    sn_chosen idles[SN_STANCES];
    sn_way ways[SN_STANCES][SN_WAYS];
} sn_repertoire;

/* NULL unless it has a gait that goes ahead, upright. */
const sn_repertoire *sn_choose_repertoire(const sn_walker *walker, const sinew_animator *animator,
                                          sn_arena *arena);

/* "run" starts a word of "Armature|FastRunning", but none of "Trunk". `start` is in lower case. */
bool sn_starts_a_word(const char *start, const char *name);

#endif
