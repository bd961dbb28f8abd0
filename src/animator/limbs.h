/* What the rules that bend limbs share. */
#ifndef SN_LIMBS_H
#define SN_LIMBS_H

#include "animator/preparing.h"
#include "kernels/chain.h"

/* Both fill in a reach that has its `count`: first its joints, from the tip up, and then its hinge. */
void sn_list_joints(const sn_preparing *prep, const sn_rule *rule, sinew_bone bone, const float *weights,
                    sn_reach *reach);
void sn_find_hinge(const sn_preparing *prep, sn_reach *reach);

/* The exact solution needs a root that is scaled evenly, which the limbs of some clips are not. */
SN_INLINE bool sn_is_stretched(const sn_view *view, const sn_reach *reach) {
    const sn_vec3 scale = view_trs(view, reach->joints[0].joint.bone).scale;
    const float size = fabsf(scale.x);
    return fabsf(fabsf(scale.y) - size) + fabsf(fabsf(scale.z) - size) > 3e-4F * size;
}

SN_INLINE void sn_solve_two_bones(const sn_reach *reach, const sn_run *run, float weight, float *pose) {
    const sn_view view = sn_view_of(run, pose);
    if (reach->joints[0].joint.scaled && sn_is_stretched(&view, reach)) {
        sn_chain_apply_two_bones(&view, reach, weight);
    } else {
        run->kernels->reach(reach, run->inputs, weight, pose);
    }
}

#endif
