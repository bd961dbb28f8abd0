/* Changes JSON as a tree, so that most results get past the syntax and many past the keys. */
#ifndef FUZZ_JSON_MUTATION_H
#define FUZZ_JSON_MUTATION_H

#include <cjson/cJSON.h>

#include "fuzz/input.h"

/* Takes keys and strings from a dictionary in libFuzzer's format, without escapes. */
void learn_words(const char *path);

void mutate_tree(cJSON *tree, uint64_t *seed);

/* Copies a piece of `donor` to a place like the one that it comes from. It may be the same tree. */
void graft_tree(cJSON *tree, cJSON *donor, uint64_t *seed);

#endif
