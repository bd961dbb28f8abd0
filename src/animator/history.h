/* For rules that carry on from update to update. Each update evaluates their animator once with a commit, in
 * which such a rule first moves its history on. Every evaluation, that one too, then only shows the history.
 */
#ifndef SN_HISTORY_H
#define SN_HISTORY_H

#include <sinew/ground.h>

#include "animator/instance.h"
#include "animator/preparing.h"
#include "math/matrix.h"

typedef struct sn_commit {
    float *inputs; /* the instance's own */
    float dt;
    bool has_jumped; /* the model was teleported, and `carry` changes nothing */
    sn_matrix
        carry; /* from model space at the update before to model space now, for what stays in the world */
    sn_trs world;
    sinew_ground ground;
} sn_commit;

/* A rule's history is floats, or structs of nothing else. They start at 0. */
typedef struct sn_history {
    uint32_t updates; /* the input that counts them */
    uint32_t stamp;   /* the input with that count as the rule last saw it; the floats follow */
    uint32_t count;
} sn_history;

/* In `declare`. */
sn_history sn_declare_history(const sn_preparing *prep, uint64_t bytes);

/* NULL unless the history is to be moved on now. `is_new` tells that the rule did not run in the update
 * before, and then it is all 0. */
void *sn_open_history(const sn_run *run, const sn_history *history, bool *is_new);

/* Drops a history that is no longer finite. */
void sn_close_history(const sn_run *run, const sn_history *history);

/* NULL if the last update left none. */
const void *sn_shown_history(const sn_run *run, const sn_history *history);

/* From the world's floats among the inputs. */
sn_trs sn_world_at(const float *floats);

#endif
