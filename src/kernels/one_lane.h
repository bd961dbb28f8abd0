/* The solvers for one instance. */
#ifndef SN_ONE_LANE_H
#define SN_ONE_LANE_H

#include "kernels/kernels.h"

void sn_reach_one(const sn_reach *reach, const float *inputs, float weight, float *pose);
void sn_aim_one(const sn_aim *aim, const float *inputs, float weight, float *pose);
void sn_reach_pair(const sn_kernels *kernels, sn_limb_pair *pair, const float *inputs, float *pose);

/* Whether two limbs, solved as a pair, give the bits that one after the other would. */
bool sn_can_pair_limbs(const sn_reach *first, const sn_reach *second);

/* The same arithmetic in AVX's encoding, which takes a fifth fewer instructions. Only on x86-64. */
void sn_reach_one_avx2(const sn_reach *reach, const float *inputs, float weight, float *pose);
void sn_aim_one_avx2(const sn_aim *aim, const float *inputs, float weight, float *pose);
void sn_reach_pair_avx2(const sn_kernels *kernels, sn_limb_pair *pair, const float *inputs, float *pose);

#endif
