/* Seeded animators for rig_figure, in which rules of every type lie within each other. */
#ifndef TESTS_RANDOM_ANIMATOR_H
#define TESTS_RANDOM_ANIMATOR_H

#include <sinew/sinew.h>

/* The text of a file without a model, to be loaded as if it lay in the temporary folder. */
const char *random_animator(uint64_t *seed);

/* rig_stir, and now and then a forced state, a one-shot or another level of detail. */
void random_input(sinew_instance *instance, uint64_t *seed);

/* The same with numbers of every size, finite or not. */
void wild_input(sinew_instance *instance, uint64_t *seed);
float wild_number(uint64_t *seed);

#endif
