#include "kernels/reach_options.h"

#include "kernels/reach.h"

#define LEAST_RADIUS 1e-4F

static sn_vec3 model_point(const sn_view *view, const sn_frame *frame, const sn_vector_input *input) {
    return vec3_bounded(frame_leave(view, frame, view_vector_input(view, input), true));
}

static sn_vec3 held_within(sn_vec3 point, sn_vec3 center, float radius) {
    const sn_vec3 outward = vec3_sub(point, center);
    const float distance = vec3_length(outward);
    return distance > radius ? vec3_add(center, vec3_scale(outward, radius / distance)) : point;
}

static sn_quat model_rotation(const sn_view *view, const sn_reach *reach, const sn_reach_options *options) {
    if (options->kept_tip.count > 0) {
        const sn_facing facing = path_facing(view, &options->kept_tip);
        return facing_as_shown(facing.rotation, facing.sign);
    }
    const sn_quat goal =
        frame_leave_rotation(view, &reach->frame, view_rotation_input(view, &reach->rotation));
    return options->has_rotation_offset ? quat_mul(goal, view_rotation_input(view, &options->rotation_offset))
                                        : goal;
}

sn_reach sn_settle_reach(const sn_view *view, const sn_reach *reach, const sn_reach_options *options,
                         float radius) {
    sn_reach settled = *reach;
    settled.frame = (sn_frame){0};
    sn_vec3 goal = model_point(view, &reach->frame, &reach->goal);
    if (radius >= LEAST_RADIUS) {
        goal = held_within(goal, model_point(view, &options->center_frame, &options->center), radius);
    }
    settled.goal = (sn_vector_input){0, {goal.x, goal.y, goal.z}};
    if (reach->has_pole) {
        const sn_vec3 pole = model_point(view, &reach->frame, &reach->pole);
        settled.pole = (sn_vector_input){0, {pole.x, pole.y, pole.z}};
    }
    if (reach->has_rotation) {
        const sn_quat rotation = model_rotation(view, reach, options);
        settled.rotation = (sn_vector_input){0, {rotation.x, rotation.y, rotation.z, rotation.w}};
    }
    const sn_vec3 offset = vec3_bounded(view_vector_input(view, &options->offset));
    vec3_put(settled.offset, offset);
    return settled;
}

sn_trs sn_place_on_goal(const sn_view *view, const sn_reach *reach) {
    /* The offset comes off last, in the parent's space, where it is exact under any scale. */
    sn_reach bare = *reach;
    memset(bare.offset, 0, sizeof bare.offset);
    sn_trs local = view_trs(view, reach->joints[0].joint.bone);
    const sn_goals goals = reach_goals(view, &bare, &local);
    if (reach->has_rotation) {
        reach_turn_tip(reach, &goals, &local);
    }
    const sn_vec3 offset = quat_rotate(local.rotation, vec3_mul(local.scale, vec3_all(reach->offset)));
    local.position = vec3_add(local.position, vec3_sub(goals.point, offset));
    return local;
}
