/* Loads the character, runs the chosen cells and prints their times. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "formats/gltf.h"
#include "options.h"

enum { SKIPPED = 77 };

void bench_fail(const char *format, ...) {
    va_list list;
    va_start(list, format);
    (void)fputs("sinew_bench: ", stderr);
    (void)vfprintf(stderr, format, list);
    (void)fputs("\n", stderr);
    va_end(list);
    exit(EXIT_FAILURE);
}

void *bench_allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) {
        bench_fail("out of memory");
    }
    return block;
}

/* ---- Printing. A side that took no part has NaN for its time. */

static void print_json(const bench_cell *cell, const double *times) {
    static const char *const keys[BENCH_SIDE_COUNT] = {"sinew_ns", "sinew_4x4_ns", "ozz_ns"};
    printf("{\"workload\": \"%s\", \"characters\": %d", cell->workload->name, cell->character_count);
    for (int i = 0; i < BENCH_SIDE_COUNT; i++) {
        if (isnan(times[i])) {
            printf(", \"%s\": null", keys[i]);
        } else {
            printf(", \"%s\": %.1f", keys[i], times[i]);
        }
    }
    puts("}");
}

static void print_heading(void) {
    puts("Nanoseconds per character and frame, on one thread.");
    printf("%-9s%11s%11s%11s%11s%11s%11s%11s\n", "workload", "characters", "sinew", "sinew 4x4", "ozz",
           "ozz/sinew", "ozz/4x4", "mm apart");
}

static void print_figure(double figure, int decimals) {
    if (isnan(figure)) {
        printf("%11s", "-");
    } else {
        printf("%11.*f", decimals, figure);
    }
}

static void print_row(const bench_cell *cell, const double *times, double distance) {
    double ratio = times[BENCH_OZZ] / times[BENCH_SINEW];
    printf("%-9s%11d", cell->workload->name, cell->character_count);
    for (int i = 0; i < BENCH_SIDE_COUNT; i++) {
        print_figure(times[i], 0);
    }
    print_figure(ratio, 2);
    print_figure(times[BENCH_OZZ] / times[BENCH_SINEW_4X4], 2);
    print_figure(isnan(ratio) ? NAN : distance * 1000, 2);
    puts("");
}

/* ---- Running */

static void make_sides(const bench_cell *cell, int only, bench_side *sides) {
    bool all = only == BENCH_ALL_SIDES;
    if (cell->workload->animator && (all || only == BENCH_SINEW)) {
        sides[BENCH_SINEW] = bench_sinew(cell);
    }
    if (cell->workload->animator && (all || only == BENCH_SINEW_4X4)) {
        sides[BENCH_SINEW_4X4] = bench_sinew_4x4(cell);
    }
#ifdef BENCH_HAS_OZZ
    if (all || only == BENCH_OZZ) {
#ifdef __x86_64__
        if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
            bench_fail("ozz's side needs a processor with AVX2 and FMA; leave SINEW_OZZ_DIR empty");
        }
#endif
        sides[BENCH_OZZ] = bench_ozz(cell);
    }
#endif
    if (!sides[BENCH_SINEW].state && !sides[BENCH_SINEW_4X4].state && !sides[BENCH_OZZ].state) {
        bench_fail("no side that was asked for can run %s; ozz's needs SINEW_OZZ_DIR", cell->workload->name);
    }
}

static void run_cell(bench_cell cell, const bench_options *options) {
    bench_character *characters = bench_allocate(cell.character_count, sizeof *characters);
    for (int32_t i = 0; i < cell.character_count; i++) {
        characters[i] = bench_make_character(i);
    }
    cell.characters = characters;
    bench_side sides[BENCH_SIDE_COUNT] = {0};
    make_sides(&cell, options->side, sides);

    double distance = bench_compare(&cell, sides, BENCH_SIDE_COUNT);
    if (!(distance <= options->tolerance)) {
        bench_fail("%s with %d characters: the sides' outputs are %.2f mm apart, and %g mm is the limit",
                   cell.workload->name, cell.character_count, distance * 1000, options->tolerance * 1000);
    }
    double times[BENCH_SIDE_COUNT];
    bench_time(&cell, sides, BENCH_SIDE_COUNT, options->seconds, times);
    if (options->json) {
        print_json(&cell, times);
    } else {
        print_row(&cell, times, distance);
    }
    (void)fflush(stdout);

    for (int i = 0; i < BENCH_SIDE_COUNT; i++) {
        if (sides[i].state) {
            sides[i].destroy(sides[i].state);
        }
    }
    free(characters);
}

static void run_cells(bench_cell cell, const bench_options *options) {
    static const int32_t usual_sizes[] = {1, 1000, 10000};
    const int32_t *sizes = options->characters ? &options->characters : usual_sizes;
    size_t size_count = options->characters ? 1 : SN_COUNT(usual_sizes);
    for (size_t i = 0; i < bench_workload_count; i++) {
        cell.workload = &bench_workloads[i];
        bool chosen =
            options->workload ? options->workload == cell.workload : cell.workload->animator != NULL;
        for (size_t size = 0; chosen && size < size_count; size++) {
            cell.character_count = sizes[size];
            run_cell(cell, options);
        }
    }
}

typedef struct scene_file {
    char path[4096];
    sn_load load;
    sn_scene scene;
} scene_file;

static void read_scene(void *context) {
    scene_file *file = context;
    sn_arena *arena = &file->load.scratch;
    sn_bytes bytes = sn_read_file(arena, file->path, SN_MAX_MODEL_BYTES, NULL);
    file->scene = sn_gltf_read(bytes, file->path, SN_GLTF_CLIPS, arena, arena);
}

int main(int argc, char **argv) {
    bench_options options = bench_read_options(argc, argv);
    const bench_rig *rig = &bench_quaternius;
    const char *shared = getenv("SINEW_SHARED_DIR");
    scene_file file;
    (void)snprintf(file.path, sizeof file.path, "%s/%s", shared ? shared : SINEW_SOURCE_DIR "/../shared",
                   rig->file);
    if (access(file.path, R_OK) != 0) {
        (void)fprintf(stderr,
                      "sinew_bench: there is no %s; SINEW_SHARED_DIR names the folder that holds %s\n",
                      file.path, rig->file);
        return SKIPPED;
    }

    sinew_error error;
    sinew_model *model = sinew_model_load(file.path, &(sinew_load_options){.simd = options.simd}, &error);
    sn_load_begin(&file.load, file.path, NULL, model ? &error : NULL);
    if (!model || !sn_try(&file.load, read_scene, &file)) {
        bench_fail("%s", error.message);
    }
    if (!options.json) {
        print_heading();
    }
    run_cells((bench_cell){.rig = rig, .model = model, .scene = &file.scene, .simd = options.simd}, &options);
    sn_load_end(&file.load);
    sinew_model_destroy(model);
    return EXIT_SUCCESS;
}
