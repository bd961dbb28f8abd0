/* Inverse kinematics by iteration, on one lane: for chains of any length, and for joints with limits. */
#ifndef SN_CHAIN_H
#define SN_CHAIN_H

#include "kernels/joint_limits.h"
#include "kernels/view.h"

size_t sn_chain_work_bytes(int32_t joint_count);

/* `limits` has one entry for each joint. */
void sn_chain_apply(const sn_view *view, const sn_reach *reach, const sn_joint_limits *limits, float weight,
                    void *work);

/* The same with no limits, for a chain so short that it needs no work memory. */
void sn_chain_apply_two_bones(const sn_view *view, const sn_reach *reach, float weight);

#endif
