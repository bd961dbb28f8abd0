/* A row of instances at once, with one in each lane. These give the bits of the kernels for one instance. */
#ifndef SN_ACROSS_H
#define SN_ACROSS_H

#include "kernels/aim.h"
#include "kernels/kernels.h"
#include "kernels/reach.h"
#include "math/matrix.h"

SN_INLINE void gather_row(const float *const poses[LANE_COUNT], uint32_t at, float *bones) {
    SN_UNROLL
    for (int first = 0; first < SN_ROW; first += 4) {
        lanes values[4];
        lanes_gather4(poses, (int)at + first, values);
        SN_UNROLL
        for (int i = 0; i < 4; i++) {
            lanes_store(bones + (first + i) * SN_GROUP, values[i]);
        }
    }
}

static void gather_poses(const sn_blocks *blocks, const float *poses, size_t stride, float *across) {
    SN_EACH_LANE_RUN (lane) {
        const float *from[LANE_COUNT];
        SN_UNROLL
        for (int i = 0; i < LANE_COUNT; i++) {
            from[i] = poses + (size_t)(lane + i) * stride;
        }
        for (uint32_t block = 0; block < blocks->rotation_count + blocks->row_count; block++) {
            const uint32_t at = blocks->at[block];
            float *bones = across + (at - at % SN_GROUP) * SN_ROW + at % SN_GROUP + lane;
            for (uint32_t row = 0; row < (block < blocks->rotation_count ? 4U : 1U); row++) {
                gather_row(from, at + row * SN_ROW, bones + row * SN_ROW);
            }
        }
    }
}

static void reach_across(const sn_reach *reach, const sn_across *across) {
    SN_EACH_LANE_RUN (lane) {
        const sn_view view = {across->pose + lane, across->inputs + lane, true};
        reach_apply_two_bones(&view, reach, lanes_load(across->weights + lane));
    }
}

static void aim_across(const sn_aim *aim, const sn_across *across) {
    SN_EACH_LANE_RUN (lane) {
        const sn_view view = {across->pose + lane, across->inputs + lane, true};
        aim_apply(&view, aim, lanes_load(across->weights + lane));
    }
}

SN_INLINE void matrix_row_load(const float *rows, int row, lanes values[4]) {
    SN_UNROLL
    for (int column = 0; column < 4; column++) {
        values[column] = lanes_load(rows + (4 * row + column) * SN_ROW);
    }
}

static void model_pose_across(const sn_hierarchy *hierarchy, const sn_path *bones, const float *pose,
                              float *model) {
    for (const sn_joint *joint = bones->joints; joint < bones->joints + bones->count; joint++) {
        const sinew_bone parent = hierarchy->parents[joint->bone];
        SN_EACH_LANE_RUN (lane) {
            const float *rows = pose + (size_t)joint->bone * SN_GROUP + lane;
            float *own = model + (size_t)joint->bone * SN_MATRIX_ROWS + lane;
            sn_matrix local = matrix_from_parts(vec3_load(rows + SN_POSITION_AT), quat_load(rows));
            if (joint->scaled) {
                matrix_scale(&local, vec3_load(rows + SN_SCALE_AT));
            }
            SN_UNROLL
            for (int row = 0; row < 3; row++) {
                lanes product[4] = {local.m[row][0], local.m[row][1], local.m[row][2], local.m[row][3]};
                if (parent != SINEW_NONE) {
                    lanes above[4];
                    matrix_row_load(model + (size_t)parent * SN_MATRIX_ROWS + lane, row, above);
                    matrix_mul_row(above, &local, product);
                }
                SN_UNROLL
                for (int column = 0; column < 4; column++) {
                    lanes_store(own + (4 * row + column) * SN_ROW, product[column]);
                }
            }
        }
    }
}

SN_INLINE sn_matrix product_across(const sn_products *products, int32_t index, const float *model) {
    const float *rows = model + (size_t)(products->bones ? products->bones[index] : index) * SN_MATRIX_ROWS;
    sn_matrix matrix;
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        matrix_row_load(rows, row, matrix.m[row]);
    }
    if (!products->bones) {
        return matrix;
    }
    sn_matrix factor;
    SN_UNROLL
    for (int i = 0; i < 12; i++) {
        factor.m[i / 4][i % 4] = lanes_all(products->factors[index].m[i / 4][i % 4]);
    }
    return matrix_mul(&matrix, &factor);
}

static void write_across(const sn_products *products, const float *model, bool as_4x4,
                         float *const out[SN_ROW]) {
    SN_EACH_LANE_RUN (lane) {
        for (int32_t index = 0; index < products->count; index++) {
            const sn_matrix matrix = product_across(products, index, model + lane);
            if (as_4x4) {
                SN_UNROLL
                for (int column = 0; column < 4; column++) {
                    const lanes values[4] = {matrix.m[0][column], matrix.m[1][column], matrix.m[2][column],
                                             lanes_all(column == 3 ? 1 : 0)};
                    lanes_scatter4(out + lane, 16 * index + 4 * column, values);
                }
            } else {
                SN_UNROLL
                for (int row = 0; row < 3; row++) {
                    lanes_scatter4(out + lane, 12 * index + 4 * row, matrix.m[row]);
                }
            }
        }
    }
}

#endif
