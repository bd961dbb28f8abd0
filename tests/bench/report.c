/* Printing a cell. */
#include <math.h>
#include <stdio.h>

#include "setting.h"

void bench_print_json(const bench_trial *trial) {
    printf("{\"workload\": \"%s\", \"characters\": %d", trial->name, trial->cell.character_count);
    for (int i = 0; i < trial->side_count; i++) {
        printf(", \"%s_ns\": %.1f", trial->sides[i].name, trial->times[i]);
    }
    puts(isnan(bench_time_of(trial, "ozz")) ? ", \"ozz_ns\": null}" : "}");
    (void)fflush(stdout);
}

static void print_figure(double figure, int decimals) {
    if (isnan(figure)) {
        printf("%9s", "-");
    } else {
        printf("%9.*f", decimals, figure);
    }
}

void bench_print_versus(const bench_trial *trial) {
    static const char *const ours[] = {"sinew", "sinew_4x4", "sinew_sse2"};
    static bool has_heading = false;
    if (!has_heading) {
        printf("%-20s%-36s%-27s%s\n", "", "  ns per character and frame", "  times as fast as ozz",
               " mm from ozz");
        printf("%-10s%10s%9s%9s%9s%9s%9s%9s%9s%9s%9s\n", "workload", "characters", "ozz", "sinew", "4x4",
               "SSE2", "sinew", "4x4", "SSE2", "faithful", "timed");
        has_heading = true;
    }
    const double ozz = bench_time_of(trial, "ozz");
    printf("%-10s%10d", trial->name, trial->cell.character_count);
    print_figure(ozz, 0);
    for (size_t i = 0; i < SN_COUNT(ours); i++) {
        print_figure(bench_time_of(trial, ours[i]), 0);
    }
    for (size_t i = 0; i < SN_COUNT(ours); i++) {
        print_figure(ozz / bench_time_of(trial, ours[i]), 2);
    }
    print_figure(isnan(ozz) ? NAN : trial->gap.distance * 1000, 2);
    print_figure(isnan(ozz) ? NAN : trial->last_gap.distance * 1000, 2);
    puts("");
    (void)fflush(stdout);
}
