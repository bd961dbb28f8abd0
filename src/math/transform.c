/* Single matrices, with the bits that the kernels give. */
#include "math/transform.h"

#include "math/matrix.h"

const sinew_mat3x4 sn_identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

sinew_mat3x4 sinew_compose(const sinew_transform *transform) {
    sn_matrix matrix = matrix_from_parts(vec3_all(transform->position), quat_all(transform->rotation));
    matrix_scale(&matrix, vec3_all(transform->scale));
    sinew_mat3x4 composed;
    memcpy(composed.m, matrix.m, sizeof composed.m);
    return composed;
}

sinew_mat3x4 sinew_multiply(const sinew_mat3x4 *outer, const sinew_mat3x4 *inner) {
    sn_matrix right;
    memcpy(right.m, inner->m, sizeof right.m);
    sinew_mat3x4 product;
    for (int row = 0; row < 3; row++) {
        matrix_mul_row(outer->m[row], &right, product.m[row]);
    }
    return product;
}
