#include "setting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/limits.h"
#include "formats/gltf.h"

/* Catches what positions alone do not, such as a head that looks elsewhere. */
#define MOST_DEGREES_APART 2.0

static void read_scene(void *context) {
    bench_cast *cast = context;
    sn_arena *arena = &cast->load.scratch;
    sn_bytes bytes = sn_read_file(arena, cast->load.path, SN_MAX_MODEL_BYTES, NULL);
    cast->scene = sn_gltf_read(bytes, cast->load.path, SN_GLTF_CLIPS, arena, arena);
}

void bench_open_cast(bench_cast *cast, const bench_rig *rig) {
    const char *shared = getenv("SINEW_SHARED_DIR");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", shared ? shared : SINEW_SOURCE_DIR "/../shared", rig->file);
    if (access(path, R_OK) != 0) {
        (void)fprintf(stderr,
                      "sinew_bench: there is no %s; SINEW_SHARED_DIR names the folder that holds %s\n", path,
                      rig->file);
        exit(BENCH_SKIPPED);
    }
    sinew_error error;
    cast->rig = rig;
    cast->model = sinew_model_load(path, NULL, &error);
    sn_load_begin(&cast->load, path, NULL, cast->model ? &error : NULL);
    if (!cast->model || !sn_try(&cast->load, read_scene, cast)) {
        bench_fail("%s", error.message);
    }
    cast->load.path = NULL;
    cast->load.first_error = NULL;
}

void bench_close_cast(bench_cast *cast) {
    sn_load_end(&cast->load);
    sinew_model_destroy(cast->model);
}

sinew_animator *bench_load_animator(const char *path, const sinew_model *model, sinew_simd simd) {
    char whole[4096];
    (void)snprintf(whole, sizeof whole, "%s/%s", SINEW_SOURCE_DIR, path);
    sinew_error error;
    sinew_animator *animator =
        sinew_animator_load(whole, &(sinew_load_options){.model = model, .simd = simd}, &error);
    if (!animator) {
        bench_fail("%s", error.message);
    }
    return animator;
}

sinew_animator *bench_load_workload(const bench_cell *cell, sinew_simd simd) {
    char path[256];
    (void)snprintf(path, sizeof path, "tests/bench/%s/%s", cell->rig->name, cell->workload->animator);
    return bench_load_animator(path, cell->model, simd);
}

bool bench_begin_trial(bench_trial *trial, const bench_options *options, const char *name,
                       const bench_cast *cast, const bench_workload *workload, int32_t characters) {
    if (options->workload && strcasecmp(options->workload, name) != 0) {
        return false;
    }
    const int32_t count = options->characters ? options->characters : characters;
    bench_character *crowd = bench_allocate(count, sizeof *crowd);
    for (int32_t i = 0; i < count; i++) {
        crowd[i] = bench_make_character(cast->rig, i);
    }
    *trial = (bench_trial){.options = options,
                           .name = name,
                           .cell = {workload, cast->rig, cast->model, &cast->scene, count, crowd, 0}};
    return true;
}

bool bench_wants_side(const bench_trial *trial, const char *name) {
    return !trial->options->side || strcasecmp(trial->options->side, name) == 0;
}

void bench_add_sinew(bench_trial *trial, const char *name, sinew_animator *animator, bench_usage usage) {
    if (bench_wants_side(trial, name)) {
        trial->sides[trial->side_count++] = bench_sinew(name, &trial->cell, animator, usage);
    } else {
        sinew_animator_destroy(animator);
    }
}

static bool have_sides_differed;

bool bench_have_sides_differed(void) {
    return have_sides_differed;
}

void bench_check_trial(bench_trial *trial, const bench_side *stand_in) {
    const double limit = trial->options->tolerance;
    bench_side sides[BENCH_MOST_SIDES + 1];
    bench_gap gaps[BENCH_MOST_SIDES + 1] = {{0}};
    int count = trial->side_count;
    memcpy(sides, trial->sides, sizeof trial->sides);
    if (stand_in) {
        sides[count++] = *stand_in;
    }
    bench_compare(&trial->cell, sides, count, gaps);
    for (int i = 1; i < count; i++) {
        if (stand_in && i == count - 2) {
            trial->last_gap = gaps[i];
        } else if (trial->side_count > 1) {
            trial->gap = bench_wider(trial->gap, gaps[i]);
        }
    }
    if (!(trial->gap.distance <= limit && trial->gap.degrees <= MOST_DEGREES_APART)) {
        have_sides_differed = true;
        (void)fprintf(stderr,
                      "sinew_bench: %s with %d characters: the sides' joints are %.2f mm and %.2f degrees "
                      "apart, and %g degrees or "
                      "%g mm is the limit\n",
                      trial->name, trial->cell.character_count, trial->gap.distance * 1000,
                      trial->gap.degrees, MOST_DEGREES_APART, limit * 1000);
    }
}

void bench_finish_trial(bench_trial *trial) {
    if (trial->side_count == 0) {
        bench_fail("%s has no side \"%s\"; ozz's needs SINEW_OZZ_DIR", trial->name, trial->options->side);
    }
    bench_time(&trial->cell, trial->sides, trial->side_count, trial->options->seconds, trial->times);
    for (int i = 0; i < trial->side_count; i++) {
        trial->sides[i].destroy(trial->sides[i].state);
    }
    free((void *)trial->cell.characters);
    if (trial->options->json) {
        bench_print_json(trial);
    }
}

double bench_time_of(const bench_trial *trial, const char *side) {
    for (int i = 0; i < trial->side_count; i++) {
        if (strcmp(trial->sides[i].name, side) == 0) {
            return trial->times[i];
        }
    }
    return NAN;
}
