/* Single matrices, with the bits that the kernels give. */
#ifndef SN_TRANSFORM_H
#define SN_TRANSFORM_H

#include <sinew/types.h>

extern const sinew_mat3x4 sn_identity;

sinew_mat3x4 sn_compose(const sinew_transform *transform);

/* `b` first, then `a`. */
sinew_mat3x4 sn_multiply(const sinew_mat3x4 *a, const sinew_mat3x4 *b);

#endif
