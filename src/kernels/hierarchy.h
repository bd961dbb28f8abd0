/* From one character's local pose to its model matrices and palettes. */
#ifndef SN_HIERARCHY_H
#define SN_HIERARCHY_H

#include "kernels/kernels.h"
#include "math/matrix.h"

#if LANE_COUNT == 8
/* Two rows, each times its own matrix, whose rows are the halves of b0, b1 and b2. Intel has two units that
 * shuffle integers so, but one for floats. */
SN_INLINE lanes multiply_rows(lanes rows, lanes b0, lanes b1, lanes b2, lanes no_shift) {
    const lanes x = (lanes)_mm256_shuffle_epi32((__m256i)rows, 0x00);
    const lanes y = (lanes)_mm256_shuffle_epi32((__m256i)rows, 0x55);
    const lanes z = (lanes)_mm256_shuffle_epi32((__m256i)rows, 0xAA);
    return (x * b0 + y * b1) + (z * b2 + _mm256_blend_ps(no_shift, rows, 0x88));
}

/* Two rows of one matrix, times a matrix whose rows lie SN_ROW floats apart. */
SN_INLINE lanes multiply_two_rows(const float *rows, const float *b, lanes no_shift) {
    return multiply_rows(lanes_load(rows), _mm256_broadcast_ps((const __m128 *)b),
                         _mm256_broadcast_ps((const __m128 *)(b + SN_ROW)),
                         _mm256_broadcast_ps((const __m128 *)(b + 2 * SN_ROW)), no_shift);
}
#endif

/* Adding -0 changes nothing, not even the sign of a zero. Hidden from the compiler, it stays in a register.
 */
SN_INLINE lanes minus_zero(void) {
    lanes zero = lanes_all(-0.0F);
#if LANE_COUNT == 8
    __asm__("" : "+x"(zero));
#endif
    return zero;
}

/* out = a·b, where the rows of b lie SN_ROW floats apart. It matches matrix_mul bit for bit. */
SN_INLINE void multiply_matrices(const float *a, const float *b, float *out, lanes no_shift) {
#if LANE_COUNT == 1
    (void)no_shift;
    sn_matrix right;
    for (int row = 0; row < 3; row++) {
        memcpy(right.m[row], b + row * SN_ROW, sizeof right.m[row]);
    }
    for (int row = 0; row < 3; row++) {
        matrix_mul_row(a + 4 * row, &right, out + 4 * row);
    }
#elif LANE_COUNT == 4
    const quad b0 = quad_load(b);
    const quad b1 = quad_load(b + SN_ROW);
    const quad b2 = quad_load(b + 2 * SN_ROW);
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        quad v = quad_load(a + 4 * row);
        quad shift = lanes_select((lane_mask){0, 0, 0, -1}, v, no_shift);
        quad_store(out + 4 * row, (v[0] * b0 + v[1] * b1) + (v[2] * b2 + shift));
    }
#else
    const lanes b0 = _mm256_broadcast_ps((const __m128 *)b);
    const lanes b1 = _mm256_broadcast_ps((const __m128 *)(b + SN_ROW));
    const lanes b2 = _mm256_broadcast_ps((const __m128 *)(b + 2 * SN_ROW));
    const lanes top = multiply_rows(lanes_load(a), b0, b1, b2, no_shift);
    /* The last row is broadcast from memory, which leaves the arithmetic units free. */
    const quad shift = _mm_blend_ps(_mm256_castps256_ps128(no_shift), quad_load(a + 8), 0x8);
    const quad bottom = (_mm_broadcast_ss(a + 8) * _mm256_castps256_ps128(b0) +
                         _mm_broadcast_ss(a + 9) * _mm256_castps256_ps128(b1)) +
                        (_mm_broadcast_ss(a + 10) * _mm256_castps256_ps128(b2) + shift);
    lanes_store(out, top);
    quad_store(out + 8, bottom);
#endif
}

/* A group's local matrices, laid out so that a transposed vector is stored whole. */
enum { LOCAL_FLOATS = 12 * SN_ROW };

SN_INLINE int local_at(int lane) {
    return lane % 4 * 3 * SN_ROW + lane / 4 * 4;
}

SN_INLINE void local_matrices(const float *group, bool scaled, float locals[LOCAL_FLOATS]) {
    SN_EACH_LANE_RUN (lane) {
        sn_matrix local =
            matrix_from_parts(vec3_load(group + SN_POSITION_AT + lane), quat_load(group + lane));
        if (scaled) {
            matrix_scale(&local, vec3_load(group + SN_SCALE_AT + lane));
        }
        SN_UNROLL
        for (int row = 0; row < 3; row++) {
#if LANE_COUNT == 1
            memcpy(locals + local_at(lane) + row * SN_ROW, local.m[row], sizeof local.m[row]);
#else
            lanes_transpose4(local.m[row]);
            SN_UNROLL
            for (int i = 0; i < 4; i++) {
                lanes_store(locals + local_at(lane + i) + row * SN_ROW, local.m[row][i]);
            }
#endif
        }
    }
}

SN_INLINE const float *matrix_at(const sinew_mat3x4 *model, int32_t byte_offset) {
    return (const void *)((const char *)model + byte_offset);
}

/* Each group's local matrices are made one group early, to fill the time that children wait for parents. */
static void model_pose(const sn_hierarchy *hierarchy, const float *pose, sinew_mat3x4 *model) {
    const int32_t *parents_at = hierarchy->parents_at;
    const bool *scaled = hierarchy->scaled;
    const lanes no_shift = minus_zero();
    _Alignas(32) float room[2][LOCAL_FLOATS];
    float *locals = room[0];
    float *next_locals = room[1];
    sinew_mat3x4 *own = model;
    if (hierarchy->bone_count > 0) {
        local_matrices(pose, *scaled, next_locals);
    }
    for (int32_t left = hierarchy->bone_count; left > 0;
         left -= SN_ROW, parents_at += SN_ROW, own += SN_ROW) {
        float *const spent = locals;
        locals = next_locals;
        next_locals = spent;
        if (left > SN_ROW) {
            pose += SN_GROUP;
            local_matrices(pose, *++scaled, next_locals);
        }
        SN_UNROLL
        for (int lane = 0; lane < SN_ROW; lane++) {
            if (lane == SN_ROW / 2 && left <= lane) {
                return;
            }
            multiply_matrices(matrix_at(model, parents_at[lane]), locals + local_at(lane),
                              (float *)(own + lane), no_shift);
        }
    }
}

static void write_palette(const sn_palette_plan *plan, const sinew_mat3x4 *model, sinew_mat3x4 *palette) {
    const lanes no_shift = minus_zero();
    const sn_joint_pair *pair = plan->pairs;
    const int32_t *bones_at = plan->bones_at;
    float *out = (float *)palette;
    for (int32_t left = plan->pair_count; left > 0; left--, pair++, bones_at += 2, out += 24) {
        const float *first = matrix_at(model, bones_at[0]);
        const float *second = matrix_at(model, bones_at[1]);
#if LANE_COUNT == 8
        const float *factors = pair->factors;
        const lanes middle = _mm256_set_m128(quad_load(second), quad_load(first + 8));
        const lanes results[3] = {multiply_two_rows(first, factors, no_shift),
                                  multiply_rows(middle, lanes_load(factors), lanes_load(factors + SN_ROW),
                                                lanes_load(factors + 2 * SN_ROW), no_shift),
                                  multiply_two_rows(second + 4, factors + 4, no_shift)};
        SN_UNROLL
        for (int i = 0; i < 3; i++) {
            lanes_store(out + i * SN_ROW, results[i]);
        }
#else
        multiply_matrices(first, pair->factors, out, no_shift);
        multiply_matrices(second, pair->factors + 4, out + 12, no_shift);
#endif
    }
}

#endif
