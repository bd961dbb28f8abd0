#include "animator/limbs.h"

void sn_list_joints(const sn_preparing *prep, const sn_rule *rule, sinew_bone bone, const float *weights,
                    sn_reach *reach) {
    sn_turned *joints = SN_NEW(prep->keep, sn_turned, reach->count);
    for (int32_t i = reach->count - 1 - reach->ends_in_point; i >= 0; i--) {
        joints[i] = sn_turned_bone(prep, rule, bone, weights[bone]);
        bone = prep->skeleton->parents[bone];
    }
    if (reach->ends_in_point) {
        joints[reach->count - 1] = joints[reach->count - 2];
    }
    reach->joints = joints;
    reach->above = sn_path_to(prep, bone);
}

/* A limb that is straight in the pose bends as it does at rest. If it is straight there too, one that hangs
 * down bends as a knee does, and any other as an elbow. */
void sn_find_hinge(const sn_preparing *prep, sn_reach *reach) {
    const sn_view rest = {(float *)prep->skeleton->rest, NULL, false};
    const sn_vec3 down = {0, -1, 0};
    sn_vec3 span = vec3_all(reach->offset);
    for (int32_t i = reach->count - 1 - reach->ends_in_point; i > 0; i--) {
        const sn_trs local = view_trs(&rest, reach->joints[i].joint.bone);
        span = vec3_add(local.position, quat_rotate(local.rotation, vec3_mul(local.scale, span)));
    }
    const sn_vec3 line = vec3_direction(span, down);
    sn_vec3 hinge =
        vec3_cross(vec3_direction(view_trs(&rest, reach->joints[1].joint.bone).position, line), line);
    reach->bent_at_rest = vec3_dot(hinge, hinge) > 1e-6F;
    if (!reach->bent_at_rest) {
        const sn_path to_root = sn_path_to(prep, reach->joints[0].joint.bone);
        const sn_facing facing = path_facing(&rest, &to_root);
        const bool hangs = facing.sign * vec3_dot(quat_rotate(facing.rotation, line), down) > 0.9F;
        const sn_vec3 bulge = {0, 0, hangs ? facing.sign : -facing.sign};
        hinge = vec3_cross(quat_unrotate(facing.rotation, bulge), line);
    }
    hinge = vec3_direction(hinge, vec3_any_across(line));
    vec3_put(reach->hinge, hinge);
}
