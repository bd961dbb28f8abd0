/* What the fuzzers start from: the files in tests/fuzz/seeds, and more that are made of our other files. */
#ifndef FUZZ_SEEDS_H
#define FUZZ_SEEDS_H

#include "fuzz/input.h"

typedef void input_taker(const char *name, sn_bytes input);

/* Gives each file that fits a pattern within the checkout. */
void give_files(const char *pattern, input_taker *take);

/* The target's reader takes each of these. */
void give_seeds(const char *target, input_taker *take);

/* Every key and word of an animator file, as a dictionary for libFuzzer. */
const char *key_dictionary(void);

#endif
