/* The benchmark's command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "bench.h"

enum { BENCH_SINEW, BENCH_SINEW_4X4, BENCH_OZZ, BENCH_SIDE_COUNT, BENCH_ALL_SIDES = -1 };

typedef struct bench_options {
    bool json;
    const bench_workload *workload; /* NULL for all that sinew can run */
    int32_t characters;             /* 0 for the usual sizes */
    int side;
    sinew_simd simd;
    double seconds;   /* per cell */
    double tolerance; /* in the model's units */
} bench_options;

/* Ends the program for --help, and with status 2 for a bad call. */
bench_options bench_read_options(int argc, char **argv);

#endif
