/* 3x4 matrices, one per lane. */
#ifndef SN_MATRIX_H
#define SN_MATRIX_H

#include "math/quaternion.h"

typedef struct sn_matrix {
    lanes m[3][4];
} sn_matrix;

SN_INLINE sn_matrix matrix_from_parts(sn_vec3 position, sn_quat q) {
    const sn_vec3 twice = vec3_add(quat_vector(q), quat_vector(q));
    const lanes xx = q.x * twice.x;
    const lanes yy = q.y * twice.y;
    const lanes zz = q.z * twice.z;
    const lanes xy = q.x * twice.y;
    const lanes xz = q.x * twice.z;
    const lanes yz = q.y * twice.z;
    const sn_vec3 w = vec3_scale(twice, q.w);
    const lanes one_less_zz = 1.0F - zz;
    return (sn_matrix){{{one_less_zz - yy, xy - w.z, xz + w.y, position.x},
                        {xy + w.z, one_less_zz - xx, yz - w.x, position.y},
                        {xz - w.y, yz + w.x, (1.0F - xx) - yy, position.z}}};
}

SN_INLINE sn_matrix matrix_identity(void) {
    return matrix_from_parts(vec3_all((const float[3]){0}), quat_identity());
}

/* Scales before the rest of the matrix acts. */
SN_INLINE void matrix_scale(sn_matrix *matrix, sn_vec3 scale) {
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        matrix->m[row][0] *= scale.x;
        matrix->m[row][1] *= scale.y;
        matrix->m[row][2] *= scale.z;
    }
}

/* One row of a times b. Every product of matrices adds in this order, so that all give the same bits. */
SN_INLINE void matrix_mul_row(const lanes a[4], const sn_matrix *b, lanes product[4]) {
    SN_UNROLL
    for (int column = 0; column < 4; column++) {
        lanes last = a[2] * b->m[2][column];
        product[column] =
            (a[0] * b->m[0][column] + a[1] * b->m[1][column]) + (column == 3 ? last + a[3] : last);
    }
}

SN_INLINE sn_matrix matrix_mul(const sn_matrix *a, const sn_matrix *b) {
    sn_matrix product;
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        matrix_mul_row(a->m[row], b, product.m[row]);
    }
    return product;
}

SN_INLINE sn_vec3 matrix_row(const sn_matrix *matrix, int row) {
    return (sn_vec3){matrix->m[row][0], matrix->m[row][1], matrix->m[row][2]};
}

SN_INLINE sn_vec3 matrix_point(const sn_matrix *matrix, sn_vec3 point) {
    return (sn_vec3){vec3_dot(matrix_row(matrix, 0), point) + matrix->m[0][3],
                     vec3_dot(matrix_row(matrix, 1), point) + matrix->m[1][3],
                     vec3_dot(matrix_row(matrix, 2), point) + matrix->m[2][3]};
}

SN_INLINE sn_vec3 matrix_direction(const sn_matrix *matrix, sn_vec3 v) {
    return (sn_vec3){vec3_dot(matrix_row(matrix, 0), v), vec3_dot(matrix_row(matrix, 1), v),
                     vec3_dot(matrix_row(matrix, 2), v)};
}

#endif
