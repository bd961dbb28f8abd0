/* Points one of a bone's axes at a goal. */
#ifndef SN_AIM_H
#define SN_AIM_H

#include "kernels/view.h"

/* A controller that the game has not set yet gives +Y. */
SN_INLINE sn_vec3 aim_up(const sn_view *view, const sn_aim *aim) {
    const sn_vec3 up = view_vector_input(view, &aim->up);
    return aim->up.input ? vec3_select(vec3_dot(up, up) > 1e-10F, up, vec3_all((const float[3]){0, 1, 0}))
                         : up;
}

SN_INLINE void aim_apply(const sn_view *view, const sn_aim *aim, lanes weight) {
    sn_vec3 goal = frame_leave(view, &aim->frame, view_vector_input(view, &aim->goal), true);
    sn_vec3 up = frame_leave(view, &aim->up_frame, aim_up(view, aim), false);
    path_enter(view, &aim->above, &goal, &up, false);

    const sn_trs local = view_trs(view, aim->bone.joint.bone);
    const bool scaled = aim->bone.joint.scaled;
    const sn_vec3 line = vec3_all(aim->axis);
    const sn_vec3 second = vec3_all(aim->second_axis);
    goal = bone_enter(&local, scaled, vec3_bounded(vec3_sub(goal, local.position)));
    /* To a goal on the bone itself, rounding alone would give a direction. */
    weight = lanes_select(vec3_dot(goal, goal) > 1e-10F, weight, lanes_all(0));
    sn_quat turn;
    if (aim->is_locked) {
        turn = quat_direction_about(second, line, direction_square_to(second, goal, line));
    } else if (aim->has_up) {
        up = bone_enter(&local, scaled, vec3_bounded(up));
        turn = swing_and_twist(line, second, vec3_direction(goal, line), &up);
    } else {
        turn = swing_and_twist(line, second, vec3_direction(goal, line), NULL);
    }
    view_turn(view, &aim->bone, bone_turned(&local, scaled, turn), weight);
}

#endif
