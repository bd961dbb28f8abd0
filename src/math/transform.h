/* The identity, for matrices as games get them. */
#ifndef SN_TRANSFORM_H
#define SN_TRANSFORM_H

#include <sinew/types.h>

extern const sinew_mat3x4 sn_identity;

#endif
