/* The solvers for one instance. */
#ifndef SN_ONE_LANE_H
#define SN_ONE_LANE_H

#include "kernels/joints.h"

void sn_reach_one(const sn_reach *reach, const float *inputs, float weight, float *pose);
void sn_aim_one(const sn_aim *aim, const float *inputs, float weight, float *pose);

/* The same arithmetic in AVX's encoding, which takes a fifth fewer instructions. Only on x86-64. */
void sn_reach_one_avx2(const sn_reach *reach, const float *inputs, float weight, float *pose);
void sn_aim_one_avx2(const sn_aim *aim, const float *inputs, float weight, float *pose);

#endif
