/* Where an `ik` or a `track_to` is going, and how near it can get. */
#include "animator/placing.h"
#include "inspect/inside.h"

sn_goal_plan *sn_plan_goal(const sn_preparing *prep, const sn_value *rule) {
    const bool aims = strcmp(rule->type->name, "track_to") == 0;
    if (!aims && strcmp(rule->type->name, "ik") != 0) {
        return NULL;
    }
    sn_goal_plan *plan = SN_NEW(prep->scratch, sn_goal_plan, 1);
    const sn_value *frame = sn_rule_key_of(rule, "relative_to");
    plan->frame = sn_frame_of(prep, frame);
    plan->goal = sn_vector_input_of(sn_rule_key_of(rule, "goal"));
    plan->offset = sn_vector_input_of(sn_rule_key_of(rule, aims ? "axis" : "offset"));
    plan->aims = aims;
    plan->root = aims ? SINEW_NONE : sn_rule_key_of(rule, "root")->index;
    plan->tip = aims ? SINEW_NONE : sn_rule_key_of(rule, "tip")->index;
    if (!aims) {
        plan->pole = sn_vector_input_of(sn_rule_key_of(rule, "pole"));
        plan->has_pole = sn_rule_key_of(rule, "pole")->given;
    }
    return plan;
}

static float miss_of(const sn_goal_plan *plan, const sn_matrix *tip, sn_vec3 offset, sn_vec3 goal) {
    if (!plan->aims) {
        return vec3_length(vec3_sub(goal, matrix_point(tip, offset)));
    }
    const sn_vec3 line = vec3_direction(matrix_direction(tip, offset), offset);
    const sn_vec3 way = vec3_sub(goal, sn_column(tip, 3));
    return vec3_length(vec3_dot(way, line) > 0 ? vec3_across(way, line) : way);
}

sn_goal_state sn_find_goal(const sn_looking *self, const sn_run *run, int32_t rule) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const sn_skeleton *skeleton = &inside->tracer.model->skeleton;
    const sn_rule *solver = &inside->rule_plans[rule].rule;
    const sn_goal_plan *plan = inside->rule_plans[rule].goal;
    const sn_view view = sn_view_of(run, self->probed);
    memcpy(self->probed, self->shown.rules[rule].before, skeleton->pose_floats * sizeof(float));

    const sn_matrix frame = sn_frame_matrix(&view, &plan->frame);
    const sn_vec3 goal = matrix_point(&frame, view_vector_input(&view, &plan->goal));
    sn_goal_state state = {.is_set = true, .has_pole = plan->has_pole};
    memcpy(state.frame.m, frame.m, sizeof state.frame.m);
    vec3_put(state.at, goal);
    vec3_put(state.pole, matrix_point(&frame, view_vector_input(&view, &plan->pole)));
    if (solver->evaluate && plan->tip != SINEW_NONE) {
        solver->evaluate(solver, run, 1, self->probed);
        const sn_matrix tip = sn_bone_matrix(skeleton, self->probed, plan->tip);
        state.miss = miss_of(plan, &tip, view_vector_input(&view, &plan->offset), goal);
    }
    return state;
}
