/* The `limits` of a chain of bones: their keys, and what the solver is told of them. */
#ifndef SN_CHAIN_LIMITS_H
#define SN_CHAIN_LIMITS_H

#include "animator/preparing.h"
#include "kernels/joint_limits.h"

extern const sn_key sn_chain_limit_key;

/* How many steps `upper` is above `lower`, or -1 if it is not on the way up. */
int32_t sn_steps_between(const sn_skeleton *skeleton, sinew_bone upper, sinew_bone lower);

/* One entry for each of `count` joints, from the root down. There may be more joints than bones. */
const sn_joint_limits *sn_read_chain_limits(const sn_preparing *prep, const sn_value *map,
                                            const sn_value *root, const sn_value *tip, int32_t count);

#endif
