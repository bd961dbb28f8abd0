/* From one bone's transform to matrices and offsets, and back. */
#include <float.h>

#include "animator/placing.h"
#include "math/functions.h"

/* A bone that has no size at rest has no offset in scale either. */
static float factor_from(float rest, float scale) {
    return fabsf(rest) > 1e-15F ? scale / rest : 1;
}

sn_trs sn_offset_from_rest(const sn_trs *rest, const sn_trs *local) {
    return (sn_trs){quat_unrotate(rest->rotation, vec3_sub(local->position, rest->position)),
                    quat_mul(quat_inverse(rest->rotation), local->rotation),
                    {factor_from(rest->scale.x, local->scale.x), factor_from(rest->scale.y, local->scale.y),
                     factor_from(rest->scale.z, local->scale.z)}};
}

sn_trs sn_rest_with_offset(const sn_trs *rest, const sn_trs *offset) {
    return (sn_trs){vec3_add(rest->position, quat_rotate(rest->rotation, offset->position)),
                    quat_normalize(quat_mul(rest->rotation, offset->rotation)),
                    vec3_mul(rest->scale, offset->scale)};
}

sn_matrix sn_matrix_of(const sn_trs *trs) {
    sn_matrix matrix = sn_unscaled_matrix(trs);
    matrix_scale(&matrix, trs->scale);
    return matrix;
}

sn_matrix sn_matrix_mul(const sn_matrix *a, const sn_matrix *b) {
    return matrix_mul(a, b);
}

/* In doubles, as the determinant is a size cubed. */
bool sn_invert(const sn_matrix *matrix, sn_matrix *inverse) {
    const float(*m)[4] = matrix->m;
    double cofactors[3][3];
    for (int row = 0; row < 3; row++) {
        const float *next = m[(row + 1) % 3];
        const float *last = m[(row + 2) % 3];
        cofactors[0][row] = (double)next[1] * last[2] - (double)next[2] * last[1];
        cofactors[1][row] = (double)next[2] * last[0] - (double)next[0] * last[2];
        cofactors[2][row] = (double)next[0] * last[1] - (double)next[1] * last[0];
    }
    const double terms[3] = {m[0][0] * cofactors[0][0], m[1][0] * cofactors[0][1], m[2][0] * cofactors[0][2]};
    const double determinant = terms[0] + terms[1] + terms[2];
    /* What is left of a flat matrix after rounding is small beside the terms. */
    if (!(fabs(determinant) > 1e-6 * (fabs(terms[0]) + fabs(terms[1]) + fabs(terms[2])))) {
        return false;
    }
    const double factor = 1 / determinant;
    for (int row = 0; row < 3; row++) {
        double values[4] = {0};
        for (int column = 0; column < 3; column++) {
            values[column] = cofactors[row][column] * factor;
            values[3] -= values[column] * m[column][3];
        }
        for (int column = 0; column < 4; column++) {
            if (!(fabs(values[column]) < FLT_MAX)) {
                return false;
            }
            inverse->m[row][column] = (float)values[column];
        }
    }
    return true;
}

sn_trs sn_split(const sn_matrix *matrix) {
    sinew_mat3x4 whole;
    memcpy(whole.m, matrix->m, sizeof whole.m);
    const sinew_transform parts = sinew_decompose(&whole);
    return (sn_trs){vec3_all(parts.position), quat_all(parts.rotation), vec3_all(parts.scale)};
}

sn_matrix sn_path_matrix(const sn_view *view, const sn_path *path) {
    sn_matrix matrix = matrix_identity();
    for (int32_t i = 0; i < path->count; i++) {
        const sn_trs local = view_trs(view, path->joints[i].bone);
        const sn_matrix own = sn_matrix_of(&local);
        matrix = sn_matrix_mul(&matrix, &own);
    }
    return matrix;
}

sn_matrix sn_child_matrix(const sn_matrix *parent, const float *pose, sinew_bone bone) {
    const sn_trs local = sn_trs_in(pose, bone);
    const sn_matrix own = sn_matrix_of(&local);
    return sn_matrix_mul(parent, &own);
}

sn_matrix sn_bone_matrix(const sn_skeleton *skeleton, const float *pose, sinew_bone bone) {
    sn_matrix matrix = matrix_identity();
    for (; bone != SINEW_NONE; bone = skeleton->parents[bone]) {
        const sn_trs local = sn_trs_in(pose, bone);
        const sn_matrix own = sn_matrix_of(&local);
        matrix = sn_matrix_mul(&own, &matrix);
    }
    return matrix;
}

sn_matrix sn_frame_matrix(const sn_view *view, const sn_frame *frame) {
    sn_matrix matrix = sn_path_matrix(view, &frame->path);
    for (int column = 0; column < 4 && frame->world; column++) {
        const sn_vec3 v = frame_leave(view, frame, sn_column(&matrix, column), column == 3);
        matrix.m[0][column] = v.x;
        matrix.m[1][column] = v.y;
        matrix.m[2][column] = v.z;
    }
    if (frame->socket) {
        const sn_matrix own =
            matrix_from_parts(vec3_all(frame->socket->position), quat_all(frame->socket->rotation));
        matrix = sn_matrix_mul(&matrix, &own);
    }
    return matrix;
}

const sn_matrix *sn_tree_matrices(const sn_tree *tree, const float *pose, sn_matrix *matrices) {
    matrices[0] = matrix_identity();
    for (int32_t i = 0; i < tree->count; i++) {
        matrices[i + 1] = sn_child_matrix(&matrices[tree->bones[i].parent], pose, tree->bones[i].joint.bone);
    }
    return matrices;
}

sn_quat sn_rotation_times(sn_quat rotation, float times) {
    if (times == 1) {
        return rotation;
    }
    return quat_power(times < 0 ? quat_inverse(rotation) : rotation,
                      lanes_clamp(fabsf(times), 0, SN_MOST_ADDED));
}

sn_quat sn_rotation_of_angles(sn_vec3 degrees) {
    float rotation[4];
    sn_rotation_from_degrees((const float[3]){degrees.x, degrees.y, degrees.z}, rotation);
    return quat_all(rotation);
}

sn_vec3 sn_angles_of_rotation(sn_quat rotation) {
    float degrees[3];
    sn_degrees_from_rotation((const float[4]){rotation.x, rotation.y, rotation.z, rotation.w}, degrees);
    return vec3_all(degrees);
}
