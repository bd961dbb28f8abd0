/* The time and memory of a load at ten times the usual size, beside those at the usual size. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "made_up.h"
#include "setting.h"

enum { BONES = 65, CLIPS = 39, KEYS = 52, RULES = 50, GROWTH = 10, MOST_RATIO = 12 };

typedef struct variant {
    const char *name;
    bench_size size;
} variant;

/* The model holds bones x clips x keys, so in the last each of those has the cube root of ten, 28 / 13. */
static const variant variants[] = {
    {"usual", {BONES, CLIPS, KEYS, RULES}},
    {"bones", {GROWTH * BONES, CLIPS, KEYS, RULES}},
    {"clips", {BONES, GROWTH *CLIPS, KEYS, RULES}},
    {"keys", {BONES, CLIPS, GROWTH *KEYS, RULES}},
    {"rules", {BONES, CLIPS, KEYS, GROWTH *RULES}},
    {"all", {BONES / 13 * 28, CLIPS / 13 * 28, KEYS / 13 * 28, GROWTH *RULES}}};

typedef struct cost {
    int loads;
    double ms;                /* of them all */
    size_t bytes, peak_bytes; /* held after the load, and at most during it */
} cost;

static void *allocate(void *user, size_t size) {
    cost *counted = user;
    counted->bytes += size;
    counted->peak_bytes = counted->bytes > counted->peak_bytes ? counted->bytes : counted->peak_bytes;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((cost *)user)->bytes -= size;
    free(block);
}

static cost load_once(bench_made_up *files, const sinew_model *model) {
    cost counted = {0};
    const sinew_load_options options = {
        .allocator = {allocate, release, &counted}, .files = bench_files_of(files), .model = model};
    sinew_error error;
    const double start = bench_processor_ms();
    sinew_animator *animator = sinew_animator_load(BENCH_MADE_UP_PATH, &options, &error);
    const double ms = bench_processor_ms() - start;
    if (!animator) {
        bench_fail("%s", error.message);
    }
    const cost result = {1, ms, counted.bytes, counted.peak_bytes};
    sinew_animator_destroy(animator);
    return result;
}

/* The usual size is loaded ten times in a turn, so that turns are about as long, and meet the same noise. */
static void take_turn(bench_made_up *files, const sinew_model *model, int loads, cost *total) {
    for (int i = 0; i < loads; i++) {
        const cost own = load_once(files, model);
        *total = (cost){total->loads + 1, total->ms + own.ms, own.bytes, own.peak_bytes};
    }
}

/* Bytes are the same in every run, so only they can fail it. */
static void report(const bench_options *options, const char *name, const cost *grown, const cost *usual) {
    const double ms = grown->ms / grown->loads;
    const double time = ms / (usual->ms / usual->loads);
    const double peak = (double)grown->peak_bytes / (double)usual->peak_bytes;
    const double kept = (double)grown->bytes / (double)usual->bytes;
    if (options->json) {
        printf("{\"workload\": \"growth-%s\", \"characters\": 1, \"sinew_ns\": %.0f, \"peak_bytes\": %zu, "
               "\"kept_bytes\": %zu, \"time_ratio\": %.2f, \"peak_ratio\": %.2f, \"kept_ratio\": %.2f, "
               "\"ozz_ns\": null}\n",
               name, 1e6 * ms, grown->peak_bytes, grown->bytes, time, peak, kept);
    } else {
        printf("%-20s%9.2f%9zu%9zu%9.2f%9.2f%9.2f%s\n", name, ms, grown->peak_bytes / 1000,
               grown->bytes / 1000, time, peak, kept, time > MOST_RATIO ? "  too slow" : "");
    }
    if (peak > MOST_RATIO || kept > MOST_RATIO) {
        bench_fail("growth-%s takes over %d times the memory", name, MOST_RATIO);
    }
}

/* Beside the model's cost, that of the rules could grow unseen. */
static void run_on_shared_model(const bench_options *options) {
    bench_made_up files[] = {bench_make_up(variants[0].size),
                             bench_make_up((bench_size){BONES, CLIPS, KEYS, GROWTH * RULES})};
    sinew_error error;
    sinew_model *model =
        sinew_model_load(BENCH_MADE_UP_MODEL, &(sinew_load_options){.files = bench_files_of(files)}, &error);
    if (!model) {
        bench_fail("%s", error.message);
    }
    cost costs[SN_COUNT(files)] = {0};
    const double end = bench_processor_ms() + 250 * options->seconds;
    do {
        take_turn(&files[0], model, GROWTH, &costs[0]);
        take_turn(&files[1], model, 1, &costs[1]);
    } while (bench_processor_ms() < end);
    report(options, "usual-shared-model", &costs[0], &costs[0]);
    report(options, "rules-shared-model", &costs[1], &costs[0]);
    sinew_model_destroy(model);
    bench_free_made_up(&files[0]);
    bench_free_made_up(&files[1]);
}

int bench_run_growth(const bench_options *options) {
    enum { COUNT = SN_COUNT(variants) };
    if (options->workload ? strcasecmp(options->workload, "growth") != 0 : options->characters > 1) {
        return 0;
    }
    bench_made_up files[COUNT];
    cost costs[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        files[i] = bench_make_up(variants[i].size);
    }
    const double end = bench_processor_ms() + 1e3 * options->seconds * (COUNT - 1);
    do {
        for (int i = 0; i < COUNT; i++) {
            take_turn(&files[i], NULL, i == 0 ? GROWTH : 1, &costs[i]);
        }
    } while (bench_processor_ms() < end);
    if (!options->json) {
        printf("%-47s    times the usual, at most %d\n", "a load with ten times", MOST_RATIO);
        printf("%-20s%9s%9s%9s%9s%9s%9s\n", "", "ms", "peak KB", "kept KB", "time", "peak", "kept");
    }
    for (int i = 0; i < COUNT; i++) {
        report(options, variants[i].name, &costs[i], &costs[0]);
        bench_free_made_up(&files[i]);
    }
    run_on_shared_model(options);
    return 1;
}
