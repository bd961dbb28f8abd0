/* Points one of a bone's axes at a goal, in the space of its parent. */
#ifndef SN_AIM_H
#define SN_AIM_H

#include "kernels/view.h"

/* The direction of the part of `v` that is square to `line`, or `fallback` if there is next to none. */
SN_INLINE sn_vec3 aim_square_to(sn_vec3 v, sn_vec3 line, sn_vec3 fallback) {
    return vec3_direction_over(vec3_across(v, line), vec3_dot(v, v) * 1e-8F + 1e-30F, fallback);
}

SN_INLINE void aim_apply(const sn_view *view, const sn_aim *aim, lanes weight) {
    const sn_trs local = view_trs(view, aim->bone.joint.bone);
    sn_vec3 goal = frame_leave(view, &aim->frame, view_vector_input(view, &aim->goal), true);
    sn_vec3 up = frame_leave(view, &aim->up_frame, view_vector_input(view, &aim->up), false);
    path_enter(view, &aim->above, &goal, &up, false);
    goal = vec3_bounded(vec3_sub(goal, local.position));

    const sn_vec3 signs = vec3_signs(local.scale);
    const sn_vec3 own_second = vec3_mul(signs, vec3_all(aim->second_axis));
    const sn_vec3 line = quat_rotate(local.rotation, vec3_mul(signs, vec3_all(aim->axis)));
    const sn_vec3 second = quat_rotate(local.rotation, own_second);
    sn_quat result;
    if (aim->is_locked) {
        result =
            quat_mul(quat_between_about(second, line, aim_square_to(goal, second, line)), local.rotation);
    } else {
        const sn_vec3 goal_line = vec3_direction(goal, line);
        result = quat_mul(quat_between(line, goal_line, second), local.rotation);
        if (aim->has_up) {
            const sn_vec3 swung = quat_rotate(result, own_second);
            const sn_vec3 wanted = aim_square_to(vec3_bounded(up), goal_line, swung);
            result = quat_mul(quat_between_about(goal_line, swung, wanted), result);
        }
    }
    view_turn(view, &aim->bone, quat_normalize(result), weight);
}

#endif
