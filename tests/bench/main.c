/* Loads the characters and runs the chosen cells. */
#include <stdio.h>
#include <stdlib.h>

#include "setting.h"

void bench_fail(const char *format, ...) {
    va_list list;
    va_start(list, format);
    (void)fputs("sinew_bench: ", stderr);
    (void)vfprintf(stderr, format, list);
    (void)fputs("\n", stderr);
    va_end(list);
    exit(EXIT_FAILURE);
}

void *bench_made(void *thing) {
    if (!thing) {
        bench_fail("out of memory");
    }
    return thing;
}

void *bench_allocate(size_t count, size_t size) {
    return bench_made(calloc(count, size));
}

int main(int argc, char **argv) {
    const bench_options options = bench_read_options(argc, argv);
    bench_cast quaternius;
    bench_cast knight;
    bench_open_cast(&quaternius, &bench_quaternius);
    bench_open_cast(&knight, &bench_knight);
    int ran = bench_run_versus(&options, &quaternius, &knight);
    ran += bench_run_shooter(&options, &quaternius);
    ran += bench_run_scaling(&options, &quaternius);
    ran += bench_run_loading(&options, &quaternius);
    ran += bench_run_growth(&options);
    bench_close_cast(&quaternius);
    bench_close_cast(&knight);
    if (ran == 0) {
        bench_fail("there is no workload \"%s\"", options.workload);
    }
    return bench_have_sides_differed() ? EXIT_FAILURE : EXIT_SUCCESS;
}
