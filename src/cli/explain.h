/* `sinew explain` for people. */
#ifndef SN_EXPLAIN_H
#define SN_EXPLAIN_H

#include "cli/playback.h"
#include "inspect/inspect.h"

typedef struct sn_explanation {
    sn_arena *arena;
    const sn_playback *playback;
    const sn_inspection *inspection;
    double seconds;  /* since the start */
    sinew_bone bone; /* or SINEW_NONE */
    bool lists_all;  /* also what is within a rule or a state that is off */
    bool has_lines;  /* a pack has lost them, and the names of its files */
} sn_explanation;

void sn_print_explanation(const sn_explanation *self);

#endif
