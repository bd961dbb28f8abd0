/* The wide loops, as a table of functions per instruction set. */
#ifndef SN_KERNELS_H
#define SN_KERNELS_H

#include <sinew/loading.h>

#include "kernels/joints.h"

/* The parts of a pose that a rule works on: groups of rotations, then single rows of anything else. */
typedef struct sn_blocks {
    uint32_t rotation_count, row_count;
    const uint32_t *at;   /* offsets into a pose */
    const float *weights; /* a row for each block; NULL if all are 1 */
} sn_blocks;

/* A clip is cut into the same blocks. Still ones hold floats. The others have 16-bit keys in every frame:
 * rotations that turn little between frames, rotations that turn enough to need slerp, and rows. */
typedef enum sn_piece_kind {
    SN_STILL_ROTATIONS,
    SN_STILL_ROW,
    SN_SWIFT_ROTATIONS,
    SN_GENTLE_ROTATIONS,
    SN_MOVING_ROW,
    SN_PIECE_KINDS
} sn_piece_kind;

typedef struct sn_piece {
    uint32_t at;         /* offset into a pose */
    uint32_t keys_at;    /* offset into a frame */
    const float *values; /* still: the rows. A moving row: each lane's middle, then each lane's step */
} sn_piece;

typedef struct sn_pieces {
    const sn_piece *items; /* by kind */
    uint32_t counts[SN_PIECE_KINDS];
    bool is_rough; /* rotations need be only near length 1, as what is made of them is normalised */
} sn_pieces;

/* Frames of 16-bit keys for all the moving pieces at once. */
typedef struct sn_grid {
    const int16_t *frames;
    const float *times;   /* NULL when the frames are evenly spaced */
    double rate, shift;   /* then: from seconds to frames times SN_FRACTION_ONE, plus a half to round by */
    uint32_t frame_count; /* at least 2 */
    uint32_t frame_keys;  /* 0 if nothing moves */
} sn_grid;

/* The last of `count` times that is not after `seconds`, or else the first. */
static inline uint32_t sn_key_before(const float *times, uint32_t count, float seconds) {
    uint32_t key = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        key = times[key + half] <= seconds ? key + half : key;
        count -= half;
    }
    return key;
}

enum { SN_KEY_RANGE = 32767, SN_FRACTION_ONE = 1 << 14, SN_ROTATION_KEYS = 4 * SN_ROW };

/* Where a lane's component lies among a block's rotation keys: the order that lanes_weigh_keys wants. */
SN_INLINE int sn_rotation_key_at(int lane, int component) {
    return component / 2 * 16 + lane / 4 * 8 + component % 2 * 4 + lane % 4;
}

/* The kernels write a model pose in whole groups, and find the identity just before it, as the parent of the
 * bones at the top. Parents come before their children. */
typedef struct sn_hierarchy {
    int32_t bone_count;
    const int32_t *parents_at; /* in bytes from the first matrix, to the end of the last group */
    const bool *scaled;        /* per group: false if every scale in it is always 1 */
} sn_hierarchy;

/* A palette is written two matrices at a time. Here are their factors, each row of the first beside that of
 * the second. */
typedef struct sn_joint_pair {
    float factors[3 * SN_ROW];
} sn_joint_pair;

typedef struct sn_palette_plan {
    int32_t pair_count;
    const int32_t *bones_at; /* in bytes from the first matrix of the model pose */
    const sn_joint_pair *pairs;
} sn_palette_plan;

/* Across a crowd the hierarchy and an output are one walk, in the order of the output. A bone's model
 * matrices stay in a slot only until their last use, so that a walk needs little cache. */
typedef struct sn_walk_step {
    uint32_t bone_at;            /* in the pose */
    uint32_t slot_at, parent_at; /* among the slots, of which the first holds the identity */
    bool places;                 /* false if the slot is filled already */
    bool scaled;
    bool writes; /* the output's next matrix */
} sn_walk_step;

typedef struct sn_walk {
    int32_t step_count, matrix_count;
    const sn_walk_step *steps;
    const sinew_mat3x4 *factors; /* NULL for the model pose itself, where every step places and writes */
} sn_walk;

typedef struct sn_walk_job {
    const float *pose;
    float *slots;
    float *out[SN_ROW];
    const char *next[SN_ROW]; /* where the next walk will write */
    bool as_4x4;
} sn_walk_job;

enum { SN_SLOT_FLOATS = 12 * SN_ROW };

/* A large crowd waits on memory, unless its outputs are fetched at a steady rate. So for each matrix that it
 * writes a walk asks for this much of each of the next outputs, and the rest is asked for while the poses are
 * made. */
enum { SN_CACHE_LINE = 64, SN_FETCHED_PER_MATRIX = SN_CACHE_LINE / 2 };

typedef struct sn_skinning {
    uint32_t vertex_count;
    int32_t influence_count; /* 0: all follow the first matrix */
    const uint16_t *joints;
    const float *weights;
    const sinew_mat3x4 *matrices;
    const float *positions, *normals;
} sn_skinning;

typedef struct sn_kernels {
    sinew_simd simd;

    /* Writes the pieces as they are at a time from 0 to the longest that a clip may be, held within the grid.
     */
    void (*sample)(const sn_grid *grid, const sn_pieces *pieces, double seconds, float *pose);

    /* Ignores the blocks' weights. */
    void (*copy)(const sn_blocks *blocks, const float *from, float *to);

    /* Moves `pose` towards `goal` by a weight from 0 to 1. */
    void (*blend)(const sn_blocks *blocks, float weight, const float *goal, float *pose);

    /* Both add `source` minus `reference`, by a weight from 0 up. A rotation becomes pose·reference⁻¹·source
     * in the first and source·reference⁻¹·pose in the second. */
    void (*add_inside)(const sn_blocks *blocks, float weight, const float *source, const float *reference,
                       float *pose);
    void (*add_outside)(const sn_blocks *blocks, float weight, const float *source, const float *reference,
                        float *pose);

    /* An average whose lanes all have the same weights: `source` takes a share of `sum`, from 0 to 1. The
     * second gives the result. */
    void (*average_evenly)(const sn_blocks *blocks, float share, const float *source, float *sum);
    void (*normalize)(const sn_blocks *blocks, float *pose);

    /* Any other average. `totals` is shaped like a pose, starts at 0, and holds each block's weights in its
     * first row. The second gives `pose` the weight that is missing to `threshold`, and leaves the result in
     * `sum`. */
    void (*average_masked)(const sn_blocks *blocks, float weight, const float *source, float *sum,
                           float *totals);
    void (*average_finish)(const sn_blocks *blocks, float threshold, const float *pose, float *sum,
                           float *totals);

    void (*model_pose)(const sn_hierarchy *hierarchy, const float *pose, sinew_mat3x4 *model);
    void (*palette)(const sn_palette_plan *plan, const sinew_mat3x4 *model, sinew_mat3x4 *palette);

    /* Two bones, and one aimed bone. */
    void (*reach)(const sn_reach *reach, const float *inputs, float weight, float *pose);
    void (*aim)(const sn_aim *aim, const float *inputs, float weight, float *pose);

    /* `reach` for two limbs, by way of `bend_pair`. */
    void (*reach_pair)(const struct sn_kernels *kernels, sn_limb_pair *pair, const float *inputs,
                       float *pose);
    void (*bend_pair)(sn_limb_pair *pair, const float *pose);

    /* Turns blocks of bones, from SN_ROW poses that lie `stride` floats apart, into one pose across them. */
    void (*gather)(const sn_blocks *blocks, const float *poses, size_t stride, float *across);
    void (*reach_across)(const sn_reach *reach, const sn_across *across);
    void (*aim_across)(const sn_aim *aim, const sn_across *across);
    void (*walk_across)(const sn_walk *walk, const sn_walk_job *job);

    /* The outputs may be the inputs; `normals` may be NULL. */
    void (*skin)(const sn_skinning *skinning, float *positions, float *normals);
} sn_kernels;

/* NULL if this build or this processor lacks the instruction set. */
const sn_kernels *sn_kernels_for(sinew_simd simd);

/* Each is NULL in a build for another architecture. */
extern const sn_kernels *const sn_scalar_kernels, *const sn_sse2_kernels, *const sn_avx2_kernels,
                                                                              *const sn_neon_kernels;

#endif
