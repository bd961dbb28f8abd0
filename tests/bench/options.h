/* The benchmark's command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "bench.h"

typedef struct bench_options {
    bool json;
    const char *workload; /* NULL for all */
    int32_t characters;   /* 0 for the usual sizes */
    const char *side;     /* NULL for all */
    sinew_simd simd;
    double seconds;   /* per cell */
    double tolerance; /* in the model's units */
} bench_options;

/* Ends the program for --help, and with status 2 for a bad call. */
bench_options bench_read_options(int argc, char **argv);

#endif
