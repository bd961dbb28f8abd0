/* Two limbs of one instance in two lanes. The solver mostly waits for its own results, so both take little
 * longer than one. */
#ifndef SN_LIMB_PAIR_H
#define SN_LIMB_PAIR_H

#include "kernels/reach.h"

/* A vector whose parts lie `stride` floats apart. Lanes past the second repeat it. */
SN_INLINE sn_vec3 pair_vector(lane_mask is_first, const float *first, const float *second, int stride) {
    return (sn_vec3){lanes_select(is_first, lanes_all(first[0]), lanes_all(second[0])),
                     lanes_select(is_first, lanes_all(first[stride]), lanes_all(second[stride])),
                     lanes_select(is_first, lanes_all(first[2 * stride]), lanes_all(second[2 * stride]))};
}

SN_INLINE sn_trs pair_bone(lane_mask is_first, const float *first, const float *second) {
    const lanes w = lanes_select(is_first, lanes_all(first[3 * SN_ROW]), lanes_all(second[3 * SN_ROW]));
    return (sn_trs){pair_vector(is_first, first + SN_POSITION_AT, second + SN_POSITION_AT, SN_ROW),
                    quat_from_parts(pair_vector(is_first, first, second, SN_ROW), w),
                    pair_vector(is_first, first + SN_SCALE_AT, second + SN_SCALE_AT, SN_ROW)};
}

static void bend_pair(sn_limb_pair *pair, const float *pose) {
    static const float firsts[SN_ROW] = {1};
    const sn_reach *first = pair->reaches[0];
    const sn_reach *second = pair->reaches[1];
    for (int lane = 0; lane < 2; lane += LANE_COUNT) {
        const lane_mask is_first = lanes_load(firsts + lane) > 0.0F;
        sn_trs chain[3];
        SN_UNROLL
        for (int i = 0; i < 3; i++) {
            chain[i] = pair_bone(is_first, pose + sn_bone_at(first->joints[i].joint.bone),
                                 pose + sn_bone_at(second->joints[i].joint.bone));
        }
        const sn_goals goals = {.point = pair_vector(is_first, pair->points[0], pair->points[1], 1),
                                .pole = pair_vector(is_first, pair->poles[0], pair->poles[1], 1),
                                .effector = pair_vector(is_first, pair->effectors[0], pair->effectors[1], 1),
                                .hinge = pair_vector(is_first, first->hinge, second->hinge, 1)};
        reach_two_bones(first, &goals, chain);
        quat_store(pair->bent[0] + lane, chain[0].rotation);
        quat_store(pair->bent[1] + lane, chain[1].rotation);
    }
}

#endif
