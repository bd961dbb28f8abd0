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
    const char *name; /* of the folder, beside this file, that holds its animators */
    const char *file; /* among the shared files */
    const char *clips[BENCH_CLIP_COUNT];
    const char *head; /* aims its +Z, with its +Y up */
    bench_leg legs[2];
    float foot_height; /* around which the feet's goals lie */
} bench_rig;

typedef struct bench_workload {
    const char *name;
    const char *animator; /* sinew's side, in the rig's folder */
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
    float look[3], feet[2][3];                    /* goals in model space */
    float speed, stance, turning, look_x, look_y; /* for the flashlight */
} bench_character;

enum { BENCH_W1, BENCH_W2, BENCH_W3, BENCH_W4, BENCH_WORKLOAD_COUNT };

extern const bench_rig bench_quaternius, bench_knight;
extern const bench_workload bench_workloads[BENCH_WORKLOAD_COUNT];

/* The same for the same index in every run. */
bench_character bench_make_character(const bench_rig *rig, int32_t index);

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
    int32_t character_count;
    const bench_character *characters;
    int32_t runs_per_cycle; /* after how many runs the work repeats; 0 if all runs are alike */
} bench_cell;

/* ---- The sides */

typedef struct bench_side {
    const char *name; /* as in its JSON key */
    void *state;
    /* Moves every character on by BENCH_DT and writes its output. This is what is timed. */
    void (*step)(void *state, uint32_t frame);
    /* What the last step wrote for a joint of skin 0. */
    sinew_mat4 (*output)(const void *state, int32_t character, int32_t joint);
    void (*destroy)(void *state);
} bench_side;

/* How a game uses sinew. One character takes the calls for one, and more take the crowd call. */
typedef struct bench_usage {
    bool as_4x4;
    int threads; /* 0 for just the caller's */
    bool at_least_detail;
    int32_t pose_interval; /* 0 for every frame */
} bench_usage;

/* The side destroys the animator. */
bench_side bench_sinew(const char *name, const bench_cell *cell, sinew_animator *animator, bench_usage usage);

/* With `is_faithful` it goes without its shortcuts: that side is for comparing, not for timing. */
bench_side bench_ozz(const bench_cell *cell, bool is_faithful);

/* ---- Measuring */

/* A character alone is compared over more than a loop of the longest clip. Timing starts after these. */
enum { BENCH_COMPARED_FRAMES = 200 };

typedef struct bench_gap {
    double distance; /* between joints, in the model's units */
    double degrees;  /* between their axes */
} bench_gap;

bench_gap bench_wider(bench_gap a, bench_gap b);

/* Steps all sides alike, and widens each one's gap to how far it strays from the first. */
void bench_compare(const bench_cell *cell, const bench_side *sides, int side_count, bench_gap *gaps);

int32_t bench_frames_per_run(int32_t character_count);

/* Gives each side's least time per character and frame, in nanoseconds, over about `seconds` in all. Where
 * runs differ, it is the mean of the least for each run of the cycle, so that no cheap stretch stands for the
 * rest. */
void bench_time(const bench_cell *cell, const bench_side *sides, int side_count, double seconds,
                double *times);

/* What this thread has used so far. */
double bench_processor_ms(void);

/* All end the program on failure, which for the first is NULL. The memory is zeroed. */
void *bench_made(void *thing);
void *bench_allocate(size_t count, size_t size);
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
