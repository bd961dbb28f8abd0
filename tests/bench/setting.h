/* What the cells of the benchmark share: the characters' files, and the way that a cell is run. */
#ifndef BENCH_SETTING_H
#define BENCH_SETTING_H

#include "base/load.h"
#include "options.h"

enum { BENCH_SKIPPED = 77, BENCH_MOST_SIDES = 5 };

/* A rig's file, loaded. It must not move. */
typedef struct bench_cast {
    const bench_rig *rig;
    sinew_model *model;
    sn_load load;
    sn_scene scene;
} bench_cast;

/* Ends the program, as skipped, if the file is absent. */
void bench_open_cast(bench_cast *cast, const bench_rig *rig);
void bench_close_cast(bench_cast *cast);

/* `path` starts at the top of the source tree. With a NULL model the animator loads its own. */
sinew_animator *bench_load_animator(const char *path, const sinew_model *model, sinew_simd simd);
sinew_animator *bench_load_workload(const bench_cell *cell, sinew_simd simd);

/* A cell in the making: add sides to it, then finish it. */
typedef struct bench_trial {
    const bench_options *options;
    const char *name;
    bench_cell cell;
    int side_count;
    bench_side sides[BENCH_MOST_SIDES];
    bench_gap gap, last_gap; /* the widest that was checked, and that of a side with a stand-in */
    double times[BENCH_MOST_SIDES];
} bench_trial;

/* False if the options leave the cell out. They may also give it another size. */
bool bench_begin_trial(bench_trial *trial, const bench_options *options, const char *name,
                       const bench_cast *cast, const bench_workload *workload, int32_t characters);
bool bench_wants_side(const bench_trial *trial, const char *name);

/* The trial destroys the animator. */
void bench_add_sinew(bench_trial *trial, const char *name, sinew_animator *animator, bench_usage usage);

/* Says so if the sides' outputs differ, which fails the run at its end. A `stand_in`, if there is one, is
 * held to that for the last side. */
void bench_check_trial(bench_trial *trial, const bench_side *stand_in);
bool bench_have_sides_differed(void);

/* Times the sides and destroys them, and with --json prints the cell's line. */
void bench_finish_trial(bench_trial *trial);

/* NaN for a side that took no part. */
double bench_time_of(const bench_trial *trial, const char *side);

/* ---- report.c */

void bench_print_json(const bench_trial *trial);
void bench_print_versus(const bench_trial *trial);

/* ---- The cells. Each returns how many it ran. */

int bench_run_versus(const bench_options *options, const bench_cast *quaternius, const bench_cast *knight);
int bench_run_scaling(const bench_options *options, const bench_cast *quaternius);
int bench_run_shooter(const bench_options *options, const bench_cast *quaternius);
int bench_run_loading(const bench_options *options, const bench_cast *quaternius);
int bench_run_growth(const bench_options *options);

#endif
