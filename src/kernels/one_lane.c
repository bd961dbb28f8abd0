#include "kernels/one_lane.h"

#include "kernels/aim.h"
#include "kernels/reach.h"

void sn_reach_one(const sn_reach *reach, const float *inputs, float weight, float *pose) {
    reach_apply_two_bones(&(sn_view){pose, &inputs, false}, reach, weight);
}

void sn_aim_one(const sn_aim *aim, const float *inputs, float weight, float *pose) {
    aim_apply(&(sn_view){pose, &inputs, false}, aim, weight);
}

#if defined(__GNUC__) && defined(__x86_64__)

__attribute__((target("avx2"))) void sn_reach_one_avx2(const sn_reach *reach, const float *inputs,
                                                       float weight, float *pose) {
    reach_apply_two_bones(&(sn_view){pose, &inputs, false}, reach, weight);
}

__attribute__((target("avx2"))) void sn_aim_one_avx2(const sn_aim *aim, const float *inputs, float weight,
                                                     float *pose) {
    aim_apply(&(sn_view){pose, &inputs, false}, aim, weight);
}

#endif
