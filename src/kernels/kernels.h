/* The wide loops, as a table of functions per instruction set. */
#ifndef SN_KERNELS_H
#define SN_KERNELS_H

#include <sinew/loading.h>

#include "kernels/pose.h"

/* The parts of a pose that a rule works on: groups of rotations, then single rows of anything else. */
typedef struct sn_blocks {
    uint32_t rotation_count, row_count;
    const uint32_t *at;   /* offsets into a pose */
    const float *weights; /* a row for each block; NULL if all are 1 */
} sn_blocks;

/* A clip is cut into the same blocks. Still ones hold floats. The others have 16-bit keys in every frame:
 * rotations that turn little between frames, rotations that turn enough to need slerp, and rows. */
typedef enum sn_piece_kind {
    SN_GENTLE_ROTATIONS,
    SN_SWIFT_ROTATIONS,
    SN_STILL_ROTATIONS,
    SN_MOVING_ROW,
    SN_STILL_ROW,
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
} sn_pieces;

enum { SN_KEY_RANGE = 32767, SN_FRACTION_ONE = 1 << 14, SN_ROTATION_KEYS = 4 * SN_ROW };

/* Where a lane's component lies among a block's rotation keys: the order that lanes_weigh_keys wants. */
SN_INLINE int sn_rotation_key_at(int lane, int component) {
    return component / 2 * 16 + lane / 4 * 8 + component % 2 * 4 + lane % 4;
}

/* Parents come before their children. */
typedef struct sn_hierarchy {
    int32_t bone_count;
    const int32_t *parents;
    const bool *scaled; /* per group: false if every scale in it is always 1 */
} sn_hierarchy;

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

    /* Writes the pieces as they are a fraction of the way, 0 to 1, from one frame to the next. */
    void (*sample)(const sn_pieces *pieces, const int16_t *before, const int16_t *after, float fraction,
                   float *pose);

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

    void (*model_pose)(const sn_hierarchy *hierarchy, const float *pose, sinew_mat3x4 *model);

    void (*palette)(const sinew_mat3x4 *model, int32_t joint_count, const int32_t *joints,
                    const sinew_mat3x4 *inverse_binds, sinew_mat3x4 *palette);

    /* The outputs may be the inputs; `normals` may be NULL. */
    void (*skin)(const sn_skinning *skinning, float *positions, float *normals);
} sn_kernels;

/* NULL if this build or this processor lacks the instruction set. */
const sn_kernels *sn_kernels_for(sinew_simd simd);

/* Each is NULL in a build for another architecture. */
extern const sn_kernels *const sn_scalar_kernels, *const sn_sse2_kernels, *const sn_avx2_kernels,
    *const sn_neon_kernels;

#endif
