/* Comparing the sides' outputs, and timing them. */
#include <math.h>
#include <string.h>
#include <time.h>

#include <cglm/mat4.h>

#include "bench.h"

enum {
    /* A character alone is compared over more than a loop of the longest clip. */
    COMPARED_FRAMES = 200,
    COMPARED_POSES = 20000,
    /* A run is short, so that some are undisturbed, yet holds many loops of a lone character's clip. */
    POSES_PER_RUN = 2000,
    FEWEST_FRAMES = 2,
    FEWEST_ROUNDS = 3
};

/* Points this far from a joint show its rotation, as its skin would. */
#define SKIN_DISTANCE 0.1F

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

static double distance_near(const sinew_mat4 *a, const sinew_mat4 *b, const vec3 origin) {
    double worst = 0;
    for (int probe = 0; probe < 4; probe++) {
        float point[4] = {origin[0], origin[1], origin[2], 1};
        point[probe] += probe < 3 ? SKIN_DISTANCE : 0;
        double squared = 0;
        for (int row = 0; row < 3; row++) {
            double difference = 0;
            for (int column = 0; column < 4; column++) {
                difference += (a->m[column][row] - b->m[column][row]) * point[column];
            }
            squared += difference * difference;
        }
        worst = worse(worst, sqrt(squared));
    }
    return worst;
}

static double distance_between(const bench_cell *cell, const bench_side *a, const bench_side *b) {
    double worst = 0;
    for (int32_t joint = 0; joint < cell->scene->skins[0].joint_count; joint++) {
        vec3 origin;
        joint_origin(cell, joint, origin);
        for (int32_t character = 0; character < cell->character_count; character++) {
            sinew_mat4 from_a = a->output(a->state, character, joint);
            sinew_mat4 from_b = b->output(b->state, character, joint);
            worst = worse(worst, distance_near(&from_a, &from_b, origin));
        }
    }
    return worst;
}

double bench_compare(const bench_cell *cell, const bench_side *sides, int side_count) {
    int32_t frames = at_least(FEWEST_FRAMES, COMPARED_POSES / cell->character_count);
    double worst = 0;
    for (int32_t frame = 0; frame < frames && frame < COMPARED_FRAMES; frame++) {
        const bench_side *first = NULL;
        for (const bench_side *side = sides; side < sides + side_count; side++) {
            if (side->state) {
                side->step(side->state, frame);
                worst = first ? worse(worst, distance_between(cell, first, side)) : worst;
                first = first ? first : side;
            }
        }
    }
    return worst;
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

void bench_time(const bench_cell *cell, const bench_side *sides, int side_count, double seconds,
                double *times) {
    uint32_t frames = at_least(FEWEST_FRAMES, POSES_PER_RUN / cell->character_count);
    double poses = (double)frames * cell->character_count;
    double end = now() + seconds;
    for (int i = 0; i < side_count; i++) {
        times[i] = NAN;
    }
    for (uint32_t round = 0; round < FEWEST_ROUNDS || now() < end; round++) {
        for (int i = 0; i < side_count; i++) {
            if (sides[i].state) {
                double elapsed = time_run(&sides[i], COMPARED_FRAMES + round * (frames + 1), frames);
                times[i] = fmin(times[i], elapsed * 1e9 / poses);
            }
        }
    }
}
