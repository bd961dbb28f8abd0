/* Single matrices, with the bits that the kernels give. */
#ifndef SN_TRANSFORM_H
#define SN_TRANSFORM_H

#include <sinew/types.h>

extern const sinew_mat3x4 sn_identity;

#endif
