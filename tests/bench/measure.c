/* Comparing the sides' outputs, and timing them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cglm/mat4.h>

#include "bench.h"

enum {
    COMPARED_POSES = 20000,
    /* A run is short, so that some are undisturbed, yet holds many loops of a lone character's clip. */
    POSES_PER_RUN = 500,
    FEWEST_FRAMES = 2,
    FEWEST_ROUNDS = 3
};

static int32_t at_least(int32_t least, int32_t value) {
    return value < least ? least : value;
}

/* Where a joint is in the space that its output matrix starts from. */
static void joint_origin(const bench_cell *cell, int32_t joint, vec3 origin) {
    glm_vec3_zero(origin);
    if (cell->workload->palette) {
        sinew_mat4 inverse_bind;
        mat4 bind;
        sinew_to_mat4(&cell->scene->skins[0].inverse_binds[joint], 1, &inverse_bind);
        memcpy(bind, inverse_bind.m, sizeof bind);
        glm_mat4_inv(bind, bind);
        glm_vec3_copy(bind[3], origin);
    }
}

/* Unlike fmax, it does not pass over a NaN. */
static double worse(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

/* How far apart two matrices put a point, or with a last component of 0 a direction. */
static double distance_at(const sinew_mat4 *a, const sinew_mat4 *b, const float point[4]) {
    double squared = 0;
    for (int row = 0; row < 3; row++) {
        double difference = 0;
        for (int column = 0; column < 4; column++) {
            difference += (a->m[column][row] - b->m[column][row]) * point[column];
        }
        squared += difference * difference;
    }
    return sqrt(squared);
}

static void widen_gap(const bench_cell *cell, const bench_side *a, const bench_side *b, bench_gap *gap) {
    static const float axes[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    for (int32_t joint = 0; joint < cell->scene->skins[0].joint_count; joint++) {
        float origin[4] = {0, 0, 0, 1};
        joint_origin(cell, joint, origin);
        for (int32_t character = 0; character < cell->character_count; character++) {
            const sinew_mat4 from_a = a->output(a->state, character, joint);
            const sinew_mat4 from_b = b->output(b->state, character, joint);
            gap->distance = worse(gap->distance, distance_at(&from_a, &from_b, origin));
            for (int axis = 0; axis < 3; axis++) {
                gap->degrees = worse(gap->degrees, distance_at(&from_a, &from_b, axes[axis]) * 180 / GLM_PI);
            }
        }
    }
}

bench_gap bench_wider(bench_gap a, bench_gap b) {
    return (bench_gap){worse(a.distance, b.distance), worse(a.degrees, b.degrees)};
}

void bench_compare(const bench_cell *cell, const bench_side *sides, int side_count, bench_gap *gaps) {
    int32_t frames = at_least(FEWEST_FRAMES, COMPARED_POSES / cell->character_count);
    for (int32_t frame = 0; frame < frames && frame < BENCH_COMPARED_FRAMES; frame++) {
        for (const bench_side *side = sides; side < sides + side_count; side++) {
            side->step(side->state, frame);
            if (side != sides) {
                widen_gap(cell, sides, side, &gaps[side - sides]);
            }
        }
    }
}

double bench_processor_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Its first frame is not timed: it brings back into the caches what the other sides pushed out. */
static double time_run(const bench_side *side, uint32_t first_frame, uint32_t frames) {
    side->step(side->state, first_frame);
    double start = now();
    for (uint32_t frame = 1; frame <= frames; frame++) {
        side->step(side->state, first_frame + frame);
    }
    return now() - start;
}

int32_t bench_frames_per_run(int32_t character_count) {
    return 1 + at_least(FEWEST_FRAMES, POSES_PER_RUN / character_count);
}

void bench_time(const bench_cell *cell, const bench_side *sides, int side_count, double seconds,
                double *times) {
    const uint32_t frames = bench_frames_per_run(cell->character_count) - 1;
    const uint32_t parts = at_least(1, cell->runs_per_cycle);
    const double poses = (double)frames * cell->character_count * parts;
    double *least = bench_allocate((size_t)side_count * parts, sizeof *least);
    const double end = now() + seconds;
    for (uint32_t round = 0; round < FEWEST_ROUNDS || round < parts || now() < end; round++) {
        for (int i = 0; i < side_count; i++) {
            double elapsed = time_run(&sides[i], BENCH_COMPARED_FRAMES + round * (frames + 1), frames);
            double *part = &least[i * parts + round % parts];
            *part = round < parts ? elapsed : fmin(*part, elapsed);
        }
    }
    for (int i = 0; i < side_count; i++) {
        times[i] = 0;
        for (uint32_t part = 0; part < parts; part++) {
            times[i] += least[i * parts + part] * 1e9 / poses;
        }
    }
    free(least);
}
