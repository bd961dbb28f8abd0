/* Tries an animator over its controllers' ranges, and warns of what would look wrong: see docs/sweep.md.
 * A sweep loads a copy of its own and shares nothing, so it may run on any thread. */
#ifndef SN_SWEEP_H
#define SN_SWEEP_H

#include <sinew/loading.h>

typedef struct sn_sweep_options {
    /* Its `report` is given the findings, as warnings in the order of their lines, or else the errors of a
     * file that does not load. The load's own warnings are left out. With a `model` the load is quicker. */
    sinew_load_options load;

    /* Optional. Called often, on the sweep's thread, with `done` up to `total`. False stops the sweep. */
    bool (*go_on)(void *user, uint64_t done, uint64_t total);
    void *go_on_user;

    float effort; /* a factor on the work after which it cuts a search short; 0 is 1 */
} sn_sweep_options;

typedef enum sn_sweep_end {
    SN_SWEEP_DONE,
    SN_SWEEP_CUT_SHORT, /* the animator is too large to try in full, which a warning says */
    SN_SWEEP_STOPPED,   /* by `go_on`; nothing is reported */
    SN_SWEEP_FAILED     /* the file has errors, or memory ran out */
} sn_sweep_end;

/* `data` is the animator file or pack at `path`, or NULL to read that. `options` may be NULL. */
sn_sweep_end sn_sweep(const void *data, size_t size, const char *path, const sn_sweep_options *options);

#endif
