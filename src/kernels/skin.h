/* Linear blend skinning, with a vertex in each lane. */
#ifndef SN_SKIN_H
#define SN_SKIN_H

#include "kernels/kernels.h"
#include "math/matrix.h"

/* Lanes move four floats for a vertex's three, so vertices pass through padded buffers, this many at a time.
 */
enum { SKIN_BATCH = 64, SKIN_BATCH_FLOATS = 3 * SKIN_BATCH + 1 };

SN_INLINE sn_vec3 load_vertices(const float *xyz) {
    const float *from[LANE_COUNT];
    SN_UNROLL
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        from[lane] = xyz + 3 * lane;
    }
    lanes values[4];
    lanes_gather4(from, 0, values);
    return (sn_vec3){values[0], values[1], values[2]};
}

SN_INLINE void store_vertices(float *xyz, sn_vec3 v) {
    float *to[LANE_COUNT];
    SN_UNROLL
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        to[lane] = xyz + 3 * lane;
    }
    lanes_scatter4(to, 0, (const lanes[4]){v.x, v.y, v.z, v.z});
}

/* Lanes past the last vertex repeat it. */
SN_INLINE sn_matrix blended_matrices(const sn_skinning *skinning, uint32_t first) {
    sn_matrix sum;
    for (int i = 0; i < 12; i++) {
        sum.m[i / 4][i % 4] =
            lanes_all(skinning->influence_count == 0 ? skinning->matrices->m[i / 4][i % 4] : 0);
    }
    for (int32_t set = 0; set < skinning->influence_count; set += 4) {
        const uint16_t *joints[LANE_COUNT];
        const float *weights_at[LANE_COUNT];
        SN_UNROLL
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            size_t vertex = first + lane < skinning->vertex_count ? first + lane : skinning->vertex_count - 1;
            joints[lane] = skinning->joints + vertex * skinning->influence_count + set;
            weights_at[lane] = skinning->weights + vertex * skinning->influence_count + set;
        }
        lanes weights[4];
        lanes_gather4(weights_at, 0, weights);
        for (int influence = 0; influence < 4; influence++) {
            if (!lanes_any(weights[influence] != 0.0F)) {
                continue;
            }
            const float *matrices[LANE_COUNT];
            SN_UNROLL
            for (int lane = 0; lane < LANE_COUNT; lane++) {
                matrices[lane] = (const float *)&skinning->matrices[joints[lane][influence]];
            }
            SN_UNROLL
            for (int row = 0; row < 3; row++) {
                lanes values[4];
                lanes_gather4(matrices, 4 * row, values);
                SN_UNROLL
                for (int column = 0; column < 4; column++) {
                    sum.m[row][column] += values[column] * weights[influence];
                }
            }
        }
    }
    return sum;
}

/* By the inverse transpose, which keeps normals square to a surface that is stretched or mirrored. */
SN_INLINE sn_vec3 transform_normal(const sn_matrix *matrix, sn_vec3 normal) {
    const sn_vec3 x = matrix_row(matrix, 0);
    const sn_vec3 y = matrix_row(matrix, 1);
    const sn_vec3 z = matrix_row(matrix, 2);
    const sn_vec3 across_x = vec3_cross(y, z);
    const sn_vec3 turned = {vec3_dot(across_x, normal), vec3_dot(vec3_cross(z, x), normal),
                            vec3_dot(vec3_cross(x, y), normal)};
    return vec3_scale(turned, lanes_flip(lanes_reciprocal(vec3_length(turned)), vec3_dot(x, across_x)));
}

static void skin_vertices(const sn_skinning *skinning, float *positions, float *normals) {
    float in[2][SKIN_BATCH_FLOATS] = {{0}};
    float out[2][SKIN_BATCH_FLOATS];
    for (uint32_t first = 0; first < skinning->vertex_count; first += SKIN_BATCH) {
        const uint32_t left = skinning->vertex_count - first;
        const uint32_t count = left < SKIN_BATCH ? left : SKIN_BATCH;
        const size_t at = 3 * (size_t)first;
        const size_t bytes = 3 * sizeof(float) * count;
        memcpy(in[0], skinning->positions + at, bytes);
        if (normals) {
            memcpy(in[1], skinning->normals + at, bytes);
        }
        for (uint32_t vertex = 0; vertex < count; vertex += LANE_COUNT) {
            const sn_matrix matrix = blended_matrices(skinning, first + vertex);
            store_vertices(out[0] + 3 * vertex, matrix_point(&matrix, load_vertices(in[0] + 3 * vertex)));
            if (normals) {
                store_vertices(out[1] + 3 * vertex,
                               transform_normal(&matrix, load_vertices(in[1] + 3 * vertex)));
            }
        }
        memcpy(positions + at, out[0], bytes);
        if (normals) {
            memcpy(normals + at, out[1], bytes);
        }
    }
}

#endif
