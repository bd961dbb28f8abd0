/* Sweeps animators, and gathers what is reported. Results last until the test ends. */
#ifndef TESTS_FINDINGS_H
#define TESTS_FINDINGS_H

#include "support/harness.h"
#include "sweep/sweep.h"

typedef struct findings {
    sn_sweep_end end;
    int count;
    const char *lines;
    sinew_error first;
} findings;

/* `options` may be NULL. Its `report` is replaced. */
findings sweep_file(const char *path, const sn_sweep_options *options);

/* The keys of an animator of the mannequin, with ' for ", as though they stood in animators/hero.json. */
findings sweep_keys(const char *keys, const sn_sweep_options *options);

/* An animator with one fault, or with none if there are no `words`. */
typedef struct plant {
    const char *keys;
    const char *words[3]; /* that its one warning has, with ' for " */
} plant;

void check_plant(const plant *planted);

#endif
