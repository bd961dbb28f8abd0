/* Inverse kinematics in the space of the root's parent: what any chain starts and ends with, and the exact
 * solution for two bones. */
#ifndef SN_REACH_H
#define SN_REACH_H

#include "kernels/view.h"

typedef struct sn_goals {
    sn_vec3 point, pole; /* from the root */
    sn_vec3 effector;    /* in the tip's frame */
    sn_quat tip_facing;
    sn_vec3 hinge; /* the reach's own, but one for each lane */
} sn_goals;

/* With the tip's rotation given, its offset is known beforehand, and it is the tip itself that has to arrive.
 */
SN_INLINE void reach_fix_tip(const sn_view *view, const sn_reach *reach, const sn_trs *chain,
                             sn_goals *goals) {
    const sn_facing above = path_facing(view, &reach->above);
    lanes sign = lanes_all(1);
    for (int32_t i = 0; i < reach->count; i++) {
        const sn_vec3 scale = chain[i].scale;
        const sn_vec3 size = {lanes_abs(scale.x), lanes_abs(scale.y), lanes_abs(scale.z)};
        goals->effector = vec3_mul(goals->effector, size);
        sign *= facing_of_scale(scale).sign;
    }
    const sn_quat shown =
        frame_leave_rotation(view, &reach->frame, view_rotation_input(view, &reach->rotation));
    goals->tip_facing = quat_mul(quat_inverse(above.rotation), facing_as_shown(shown, above.sign * sign));
    goals->point = vec3_sub(goals->point, vec3_scale(quat_rotate(goals->tip_facing, goals->effector), sign));
    goals->effector = vec3_all((const float[3]){0});
}

SN_INLINE sn_goals reach_goals(const sn_view *view, const sn_reach *reach, const sn_trs *chain) {
    sn_goals goals = {frame_leave(view, &reach->frame, view_vector_input(view, &reach->goal), true),
                      view_vector_input(view, &reach->pole), vec3_all(reach->offset), quat_identity(),
                      vec3_all(reach->hinge)};
    if (reach->has_pole) {
        goals.pole = frame_leave(view, &reach->frame, goals.pole, true);
    }
    path_enter(view, &reach->above, &goals.point, &goals.pole, true);
    if (reach->has_rotation) {
        reach_fix_tip(view, reach, chain, &goals);
    }
    goals.point = vec3_bounded(vec3_sub(goals.point, chain[0].position));
    goals.pole = vec3_bounded(vec3_sub(goals.pole, chain[0].position));
    return goals;
}

SN_INLINE void reach_turn_tip(const sn_reach *reach, const sn_goals *goals, sn_trs *chain) {
    sn_facing facing = {quat_identity(), lanes_all(1)};
    sn_trs *tip = &chain[reach->count - 1];
    for (int32_t i = 0; i < reach->count - 1; i++) {
        facing = facing_of_child(facing, chain[i].rotation, chain[i].scale, reach->joints[i].joint.scaled);
    }
    const sn_quat local = quat_mul(quat_inverse(facing.rotation), goals->tip_facing);
    tip->rotation = quat_normalize(quat_mul(local, facing_of_scale(tip->scale).rotation));
}

/* The direction that a chain along `line` bends about while it is straight. Both are in the root's frame. */
SN_INLINE sn_vec3 reach_straight_hinge(const sn_reach *reach, const sn_goals *goals, const sn_trs *root,
                                       sn_vec3 line) {
    const sn_vec3 own =
        vec3_direction_over(vec3_across(goals->hinge, line), lanes_all(1e-4F), vec3_any_across(line));
    if (!reach->has_pole || reach->bent_at_rest) {
        return own;
    }
    const sn_vec3 pole = vec3_mul(quat_unrotate(root->rotation, goals->pole), vec3_reciprocal(root->scale));
    return vec3_direction_over(vec3_cross(vec3_direction(pole, line), line), lanes_all(1e-6F), own);
}

/* The turn about `line` that takes `side` to where the pole is. A pole on the line asks for none. */
SN_INLINE sn_quat reach_twist(sn_vec3 line, sn_vec3 side, sn_vec3 pole) {
    return quat_between_about(line, side, direction_square_to(line, pole, side));
}

SN_INLINE bool reach_has_offset(const sn_reach *reach) {
    return reach->offset[0] != 0 || reach->offset[1] != 0 || reach->offset[2] != 0;
}

/* Bends the middle joint to the goal's distance, and turns the root so that the limb points at the goal, with
 * its bend towards the pole. It is exact if the root's scale is the same along every axis.
 *
 * Square roots and divisions are started early and side by side: one instance spends its time waiting for
 * them. */
SN_INLINE void reach_two_bones(const sn_reach *reach, const sn_goals *goals, sn_trs chain[3]) {
    const bool root_scaled = reach->joints[0].joint.scaled;
    const sn_vec3 upper = chain[1].position;
    const lanes upper_length = vec3_length(upper);
    const lanes goal_length = vec3_length(goals->point);
    sn_vec3 lower = chain[2].position;
    if (reach_has_offset(reach)) {
        lower = vec3_add(lower, quat_rotate(chain[2].rotation, vec3_mul(chain[2].scale, goals->effector)));
    }
    lower = vec3_mul(chain[1].scale, lower);
    const lanes lower_length = vec3_length(lower);
    lower = quat_rotate(chain[1].rotation, lower);
    const sn_vec3 lower_line = vec3_over_length(lower, lower_length, vec3_all((const float[3]){0, 1, 0}));
    const sn_vec3 upper_line = vec3_over_length(upper, upper_length, lower_line);

    const lanes distance =
        root_scaled ? goal_length * lanes_abs(lanes_reciprocal(chain[0].scale.x)) : goal_length;
    const lanes excess = distance * distance - upper_length * upper_length - lower_length * lower_length;
    const lanes product = 2.0F * upper_length * lower_length;
    const lanes cosine =
        lanes_select(excess < product, lanes_clamp(excess * lanes_reciprocal(product), -1, 1), lanes_all(1));
    const lanes sine = lanes_sqrt(1.0F - cosine * cosine);

    /* Rounding leaves the cross product of a nearly straight limb out of square. */
    sn_vec3 hinge = vec3_across(vec3_cross(upper, lower), upper_line);
    const lanes bend_squared = vec3_dot(hinge, hinge);
    const lane_mask bent = bend_squared > product * product * 2.5e-8F + 1e-30F;
    const lanes hinge_shrink = 1.0F / lanes_sqrt(lanes_select(bent, bend_squared, lanes_all(1)));
    const sn_vec3 goal = bone_enter(&chain[0], root_scaled, goals->point);

    /* The span, from the root to the tip, in the plane of the bend. */
    const lanes along = upper_length + lower_length * cosine;
    const lanes aside = lower_length * sine;
    const lanes span_squared = along * along + aside * aside;
    const lane_mask open = span_squared > product * 1e-10F + 1e-30F;
    const lanes span_shrink = 1.0F / lanes_sqrt(lanes_select(open, span_squared, lanes_all(1)));
    const sn_vec3 pole = bone_enter(&chain[0], root_scaled, goals->pole);

    hinge = vec3_scale(hinge, hinge_shrink);
    if (lanes_any(bent == 0)) {
        hinge = vec3_select(bent, hinge, reach_straight_hinge(reach, goals, &chain[0], upper_line));
    }
    const sn_vec3 inward = vec3_cross(hinge, upper_line);
    const lanes span_along = lanes_select(open, along * span_shrink, lanes_all(0));
    const lanes span_aside = lanes_select(open, aside * span_shrink, lanes_all(1));
    const sn_vec3 span_line = vec3_add(vec3_scale(upper_line, span_along), vec3_scale(inward, span_aside));
    const sn_vec3 side = vec3_sub(vec3_scale(upper_line, span_aside), vec3_scale(inward, span_along));
    const sn_vec3 goal_line = vec3_over_length(goal, goal_length, span_line);
    const sn_quat turn = reach->has_pole ? swing_and_twist(span_line, side, goal_line, &pole)
                                         : swing_and_twist(span_line, hinge, goal_line, NULL);

    const sn_vec3 bent_line = vec3_add(vec3_scale(upper_line, cosine), vec3_scale(inward, sine));
    const sn_quat bend = quat_direction_about(hinge, lower_line, bent_line);
    chain[1].rotation = quat_select(lower_length > 0.0F, quat_normalize(quat_mul(bend, chain[1].rotation)),
                                    chain[1].rotation);
    chain[0].rotation = bone_turned(&chain[0], root_scaled, turn);
}

SN_INLINE void reach_read_limb(const sn_view *view, const sn_reach *reach, sn_trs chain[3]) {
    SN_UNROLL
    for (int i = 0; i < 3; i++) {
        chain[i] = view_trs(view, reach->joints[i].joint.bone);
    }
}

SN_INLINE void reach_write_limb(const sn_view *view, const sn_reach *reach, const sn_goals *goals,
                                sn_trs chain[3], lanes weight) {
    view_turn(view, &reach->joints[0], chain[0].rotation, weight);
    view_turn(view, &reach->joints[1], chain[1].rotation, weight);
    if (reach->has_rotation) {
        reach_turn_tip(reach, goals, chain);
        view_turn(view, &reach->joints[2], chain[2].rotation, weight);
    }
}

SN_INLINE void reach_apply_two_bones(const sn_view *view, const sn_reach *reach, lanes weight) {
    sn_trs chain[3];
    reach_read_limb(view, reach, chain);
    const sn_goals goals = reach_goals(view, reach, chain);
    reach_two_bones(reach, &goals, chain);
    reach_write_limb(view, reach, &goals, chain, weight);
}

#endif
