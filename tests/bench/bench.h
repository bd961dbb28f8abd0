/* The benchmark: several sides do the same work on the same characters, and are compared, then timed. */
#ifndef BENCH_H
#define BENCH_H

#include <sinew/sinew.h>

#include "model/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_DT (1.0F / 60)

/* ---- The work */

enum { BENCH_WALK, BENCH_JOG, BENCH_SPRINT, BENCH_IDLE, BENCH_TALK, BENCH_CLIP_COUNT };
enum { BENCH_GAIT_COUNT = BENCH_SPRINT + 1 };

typedef struct bench_leg {
    const char *thigh, *shin, *foot;
    float hinge[3]; /* in the shin's frame; turning about it straightens the knee */
    float pole[3];  /* the point in model space that the knee bends towards */
} bench_leg;

/* A character's file and its names, which the animator files repeat. */
typedef struct bench_rig {
    const char *file; /* among the shared files */
    const char *clips[BENCH_CLIP_COUNT];
    const char *head; /* aims its +Z, with its +Y up */
    bench_leg legs[2];
} bench_rig;

typedef struct bench_workload {
    const char *name;
    const char *animator; /* sinew's side, beside this file. With NULL only ozz can run the workload */
    bool seeks;           /* to a random time each frame, instead of playing on */
    bool mixes;           /* averages the gaits and adds talking, instead of playing one clip */
    bool solves;          /* aims the head and places both feet */
    bool palette;         /* gives skin 0's palette, instead of model matrices */
} bench_workload;

/* What a game knows of one character. */
typedef struct bench_character {
    float clip;  /* BENCH_WALK to BENCH_IDLE */
    float phase; /* where its clips start, as a fraction of each */
    float gaits[BENCH_GAIT_COUNT], talk;
    float look[3], feet[2][3]; /* goals in model space */
} bench_character;

extern const bench_rig bench_quaternius;
extern const bench_workload bench_workloads[];
extern const size_t bench_workload_count;

/* The same for the same index in every run. */
bench_character bench_make_character(int32_t index);

/* From 0 to 1. Each side calls it inside the timing, so it is only a short hash. */
static inline float bench_random(int32_t character, uint32_t draw) {
    uint32_t bits = (uint32_t)character * 0x9E3779B1U + draw * 0x85EBCA77U + 1;
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
    return (float)(bits >> 8) / 16777216.0F;
}

/* One workload for one size of crowd. */
typedef struct bench_cell {
    const bench_workload *workload;
    const bench_rig *rig;
    const sinew_model *model; /* the rig's file as sinew loads it */
    const sn_scene *scene;    /* and as it is written */
    sinew_simd simd;
    int32_t character_count;
    const bench_character *characters;
} bench_cell;

/* ---- The sides */

typedef struct bench_side {
    const char *name;
    void *state; /* NULL for a side that does not take part */
    /* Moves every character on by BENCH_DT and writes its output. This is what is timed. */
    void (*step)(void *state, uint32_t frame);
    /* What the last step wrote for a joint of skin 0. */
    sinew_mat4 (*output)(const void *state, int32_t character, int32_t joint);
    void (*destroy)(void *state);
} bench_side;

bench_side bench_sinew(const bench_cell *cell);
bench_side bench_sinew_4x4(const bench_cell *cell);
bench_side bench_ozz(const bench_cell *cell);

/* ---- Measuring */

/* Steps all sides alike, and returns how far any of them strays from the first, in the model's units. */
double bench_compare(const bench_cell *cell, const bench_side *sides, int side_count);

/* Gives each side's least time per character and frame, in nanoseconds, over about `seconds` in all. */
void bench_time(const bench_cell *cell, const bench_side *sides, int side_count, double seconds,
                double *times);

/* Both end the program on failure. The memory is zeroed. */
void *bench_allocate(size_t count, size_t size);
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
