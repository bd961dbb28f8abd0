/* From one character's local pose to its model matrices and palettes. */
#ifndef SN_HIERARCHY_H
#define SN_HIERARCHY_H

#include "kernels/kernels.h"
#include "math/matrix.h"

/* out = a·b, where the rows of b lie `stride` floats apart. It matches matrix_mul bit for bit: adding -0
 * changes nothing, not even the sign of a zero. */
SN_INLINE void multiply_matrices(const sinew_mat3x4 *a, const float *b, int stride, sinew_mat3x4 *out) {
#if LANE_COUNT == 1
    sn_matrix right;
    for (int row = 0; row < 3; row++) {
        memcpy(right.m[row], b + row * stride, sizeof right.m[row]);
    }
    for (int row = 0; row < 3; row++) {
        matrix_mul_row(a->m[row], &right, out->m[row]);
    }
#elif LANE_COUNT == 4
    const quad b0 = quad_load(b);
    const quad b1 = quad_load(b + stride);
    const quad b2 = quad_load(b + 2 * stride);
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        quad v = quad_load(a->m[row]);
        quad shift = lanes_select((lane_mask){0, 0, 0, -1}, v, lanes_all(-0.0F));
        quad_store(out->m[row], (v[0] * b0 + v[1] * b1) + (v[2] * b2 + shift));
    }
#else
    const lanes b0 = _mm256_broadcast_ps((const __m128 *)b);
    const lanes b1 = _mm256_broadcast_ps((const __m128 *)(b + stride));
    const lanes b2 = _mm256_broadcast_ps((const __m128 *)(b + 2 * stride));
    const lanes top = lanes_load((const float *)a);
    const lanes top_shift = _mm256_blend_ps(lanes_all(-0.0F), top, 0x88);
    const float *bottom = a->m[2];
    const quad bottom_shift = _mm_blend_ps(_mm_set1_ps(-0.0F), quad_load(bottom), 0x8);
    const quad bottom_row =
        (bottom[0] * _mm256_castps256_ps128(b0) + bottom[1] * _mm256_castps256_ps128(b1)) +
        (bottom[2] * _mm256_castps256_ps128(b2) + bottom_shift);
    lanes_store((float *)out, (_mm256_permute_ps(top, 0x00) * b0 + _mm256_permute_ps(top, 0x55) * b1) +
                                  (_mm256_permute_ps(top, 0xAA) * b2 + top_shift));
    quad_store(out->m[2], bottom_row);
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

static void model_pose(const sn_hierarchy *hierarchy, const float *pose, sinew_mat3x4 *model) {
    const int32_t *parents = hierarchy->parents;
    const int32_t bone_count = hierarchy->bone_count;
    _Alignas(32) float locals[LOCAL_FLOATS];
    for (int32_t first = 0; first < bone_count; first += SN_ROW, pose += SN_GROUP) {
        local_matrices(pose, hierarchy->scaled[first / SN_ROW], locals);
        SN_UNROLL
        for (int lane = 0; lane < SN_ROW; lane++) {
            const int32_t bone = first + lane;
            const float *local = locals + local_at(lane);
            if (bone >= bone_count) {
                return;
            }
            if (parents[bone] >= 0) {
                multiply_matrices(&model[parents[bone]], local, SN_ROW, &model[bone]);
                continue;
            }
            for (int row = 0; row < 3; row++) {
                memcpy(model[bone].m[row], local + row * SN_ROW, sizeof model[bone].m[row]);
            }
        }
    }
}

static void write_products(const sn_products *products, const sinew_mat3x4 *model, sinew_mat3x4 *out) {
    const sn_products own = *products;
    for (int32_t i = 0; i < own.count; i++) {
        multiply_matrices(&model[own.bones[i]], (const float *)&own.factors[i], 4, &out[i]);
    }
}

#endif
