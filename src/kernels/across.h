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

SN_INLINE void matrix_row_store(float *rows, int row, const lanes values[4]) {
    SN_UNROLL
    for (int column = 0; column < 4; column++) {
        lanes_store(rows + (4 * row + column) * SN_ROW, values[column]);
    }
}

SN_INLINE sn_matrix local_across(const sn_walk_step *step, const float *pose) {
    const float *rows = pose + step->bone_at;
    sn_matrix local = matrix_from_parts(vec3_load(rows + SN_POSITION_AT), quat_load(rows));
    if (!SN_LIKELY(!step->scaled)) {
        matrix_scale(&local, vec3_load(rows + SN_SCALE_AT));
    }
    return local;
}

/* With `out`, each row is written there too while it is at hand. */
SN_INLINE void place_across(const sn_walk_step *step, const float *pose, float *slots, float *const *out,
                            size_t offset) {
    const sn_matrix local = local_across(step, pose);
    const float *parent = slots + step->parent_at;
    float *own = slots + step->slot_at;
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        lanes above[4];
        lanes product[4];
        matrix_row_load(parent, row, above);
        matrix_mul_row(above, &local, product);
        matrix_row_store(own, row, product);
        if (out) {
            lanes_scatter4(out, offset + 4 * row, product);
        }
    }
}

SN_INLINE void write_across(const float *slot, const sinew_mat3x4 *factor, bool as_4x4,
                            float *const out[LANE_COUNT], size_t offset) {
    sn_matrix result;
    sn_matrix right;
    SN_UNROLL
    for (int i = 0; i < 12; i++) {
        right.m[i / 4][i % 4] = lanes_all(factor ? factor->m[i / 4][i % 4] : 0);
    }
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        matrix_row_load(slot, row, result.m[row]);
        if (factor) {
            const lanes left[4] = {result.m[row][0], result.m[row][1], result.m[row][2], result.m[row][3]};
            matrix_mul_row(left, &right, result.m[row]);
        }
        if (!as_4x4) {
            lanes_scatter4(out, offset + 4 * row, result.m[row]);
        }
    }
    if (!as_4x4) {
        return;
    }
    SN_UNROLL
    for (int column = 0; column < 4; column++) {
        const lanes values[4] = {result.m[0][column], result.m[1][column], result.m[2][column],
                                 lanes_all(column == 3 ? 1 : 0)};
        lanes_scatter4(out, offset + 4 * column, values);
    }
}

/* Intel's stores ask for their lines one by one, and each then holds up all behind it. */
SN_INLINE void fetch_before_writing(float *const out[LANE_COUNT], size_t offset, size_t end) {
    const size_t ahead = offset + 2 * SN_CACHE_LINE / sizeof(float);
    if (SN_LIKELY(ahead < end)) {
        SN_UNROLL
        for (int i = 0; i < LANE_COUNT; i++) {
            SN_PREFETCH_NEAR(out[i] + ahead);
        }
    }
}

SN_INLINE void walk_across_as(const sn_walk *walk, const sn_walk_job *job, bool has_factors, bool as_4x4) {
    const int floats = as_4x4 ? 16 : 12;
    SN_EACH_LANE_RUN (lane) {
        float *out[LANE_COUNT];
        memcpy(out, job->out + lane, sizeof out);
        const float *pose = job->pose + lane;
        float *slots = job->slots + lane;
        const sinew_mat3x4 *factor = walk->factors;
        size_t offset = 0;
        size_t fetched = 0;
        for (const sn_walk_step *step = walk->steps, *end = step + walk->step_count; step < end; step++) {
            if (!has_factors && !as_4x4) {
                place_across(step, pose, slots, out, offset);
            } else {
                if (step->places) {
                    place_across(step, pose, slots, NULL, 0);
                }
                if (!step->writes) {
                    continue;
                }
                write_across(slots + step->slot_at, has_factors ? factor++ : NULL, as_4x4, out, offset);
            }
            if (fetched % SN_CACHE_LINE == 0) {
                SN_UNROLL
                for (int i = 0; i < LANE_COUNT; i++) {
                    SN_PREFETCH(job->next[lane + i] + fetched);
                }
            }
            fetch_before_writing(out, offset, (size_t)walk->matrix_count * floats);
            fetched += SN_FETCHED_PER_MATRIX;
            offset += floats;
        }
    }
}

static void walk_across(const sn_walk *walk, const sn_walk_job *job) {
    if (walk->factors && job->as_4x4) {
        walk_across_as(walk, job, true, true);
    } else if (walk->factors) {
        walk_across_as(walk, job, true, false);
    } else if (job->as_4x4) {
        walk_across_as(walk, job, false, true);
    } else {
        walk_across_as(walk, job, false, false);
    }
}

#endif
