#include "kernels/one_lane.h"

#include "kernels/aim.h"
#include "kernels/reach.h"

void sn_reach_one(const sn_reach *reach, const float *inputs, float weight, float *pose) {
    reach_apply_two_bones(&(sn_view){pose, &inputs, false}, reach, weight);
}

void sn_aim_one(const sn_aim *aim, const float *inputs, float weight, float *pose) {
    aim_apply(&(sn_view){pose, &inputs, false}, aim, weight);
}

/* Only a tip that is given a rotation needs the whole limb here. */
SN_INLINE void reach_pair(const sn_kernels *kernels, sn_limb_pair *pair, const sn_view *view) {
    sn_goals goals[2];
    sn_trs chains[2][3];
    for (int limb = 0; limb < 2; limb++) {
        const sn_reach *reach = pair->reaches[limb];
        if (reach->has_rotation) {
            reach_read_limb(view, reach, chains[limb]);
        }
        chains[limb][0].position = view_trs(view, reach->joints[0].joint.bone).position;
        goals[limb] = reach_goals(view, reach, chains[limb]);
        vec3_put(pair->points[limb], goals[limb].point);
        vec3_put(pair->poles[limb], goals[limb].pole);
        vec3_put(pair->effectors[limb], goals[limb].effector);
    }
    kernels->bend_pair(pair, view->pose);
    for (int limb = 0; limb < 2; limb++) {
        chains[limb][0].rotation = quat_load(pair->bent[0] + limb);
        chains[limb][1].rotation = quat_load(pair->bent[1] + limb);
        reach_write_limb(view, pair->reaches[limb], &goals[limb], chains[limb], pair->weights[limb]);
    }
}

void sn_reach_pair(const sn_kernels *kernels, sn_limb_pair *pair, const float *inputs, float *pose) {
    reach_pair(kernels, pair, &(sn_view){pose, &inputs, false});
}

static bool passes_through(const sn_path *path, sinew_bone bone) {
    for (int32_t i = 0; i < path->count; i++) {
        if (path->joints[i].bone == bone) {
            return true;
        }
    }
    return false;
}

bool sn_can_pair_limbs(const sn_reach *first, const sn_reach *second) {
    bool depends = false;
    for (int own = 0; own < 3; own++) {
        const sinew_bone bone = first->joints[own].joint.bone;
        depends |= passes_through(&second->above, bone) || passes_through(&second->frame.path, bone);
        for (int i = 0; i < 3; i++) {
            depends |= second->joints[i].joint.bone == bone;
        }
    }
    return !depends && first->joints[0].joint.scaled == second->joints[0].joint.scaled &&
           first->has_pole == second->has_pole && first->bent_at_rest == second->bent_at_rest &&
           reach_has_offset(first) == reach_has_offset(second);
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

__attribute__((target("avx2"))) void sn_reach_pair_avx2(const sn_kernels *kernels, sn_limb_pair *pair,
                                                        const float *inputs, float *pose) {
    reach_pair(kernels, pair, &(sn_view){pose, &inputs, false});
}

#endif
