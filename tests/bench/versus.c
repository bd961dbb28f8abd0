/* The four workloads, beside ozz. */
#include <stdio.h>

#include "setting.h"

/* ozz's optimiser alone moves some joints by more than the limit. So the limit is held against ozz with
 * faithful clips, which shows that both sides do the same work, and the distance from the side that is timed
 * is reported. */
static void check_and_add_ozz(bench_trial *trial) {
#ifdef BENCH_HAS_OZZ
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
        bench_fail("ozz's side needs a processor with AVX2 and FMA; leave SINEW_OZZ_DIR empty");
    }
#endif
    if (bench_wants_side(trial, "ozz")) {
        const bench_side faithful = bench_ozz(&trial->cell, true);
        trial->sides[trial->side_count++] = bench_ozz(&trial->cell, false);
        bench_check_trial(trial, &faithful);
        faithful.destroy(faithful.state);
        return;
    }
#endif
    bench_check_trial(trial, NULL);
}

static int run_cell(const bench_options *options, const char *name, const bench_cast *cast,
                    const bench_workload *workload, int32_t characters) {
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, name, cast, workload, characters)) {
        return 0;
    }
    const bench_cell *cell = &trial.cell;
    bench_add_sinew(&trial, "sinew", bench_load_workload(cell, options->simd), (bench_usage){0});
    bench_add_sinew(&trial, "sinew_4x4", bench_load_workload(cell, options->simd),
                    (bench_usage){.as_4x4 = true});
    if (sinew_simd_available(SINEW_SIMD_SSE2)) {
        bench_add_sinew(&trial, "sinew_sse2", bench_load_workload(cell, SINEW_SIMD_SSE2), (bench_usage){0});
    }
    check_and_add_ozz(&trial);
    bench_finish_trial(&trial);
    if (!options->json) {
        bench_print_versus(&trial);
    }
    return 1;
}

static int run_cast(const bench_options *options, const char *prefix, const bench_cast *cast,
                    size_t size_count) {
    static const int32_t sizes[] = {1, 1000, 10000};
    int ran = 0;
    for (const bench_workload *workload = bench_workloads; workload < bench_workloads + BENCH_WORKLOAD_COUNT;
         workload++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%s", prefix, workload->name);
        for (size_t size = 0; size < (options->characters ? 1 : size_count); size++) {
            ran += run_cell(options, name, cast, workload, sizes[size]);
        }
    }
    return ran;
}

int bench_run_versus(const bench_options *options, const bench_cast *quaternius, const bench_cast *knight) {
    const int ran = run_cast(options, "", quaternius, 3);
    return ran + run_cast(options, "Knight-", knight, 2);
}
