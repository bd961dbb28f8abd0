/* Holds a load's messages back, to give each once and in the order of their lines. */
#ifndef SN_PROBLEMS_H
#define SN_PROBLEMS_H

#include "base/names.h"

typedef struct sn_problems {
    size_t count;
    struct sn_problem *items;
    sn_names seen, files;
} sn_problems;

/* For a load whose `held` is set. */
void sn_hold_problem(sn_load *load, const char *file, const sinew_error *problem);

/* Gives all that are held, and holds no more. It allocates nothing. */
void sn_release_problems(sn_load *load);

/* To the host, at once. */
void sn_give_problem(sn_load *load, const sinew_error *problem);

#endif
