#include "animator/pose_links.h"

#include "animator/curves.h"
#include "math/functions.h"

typedef struct reader {
    const sn_pose_step *steps;
    uint32_t step_count;
    sn_rule rule;
    sn_gate gate;
} reader;

/* Both point at the bone. The offset is in the bone's own frame at rest. */
SN_INLINE float offset_from_rest(const float *posed, const float *rest, uint32_t component) {
    const uint32_t axis = component % 3;
    if (component >= SN_COMPONENT_SCALE) {
        const uint32_t at = SN_SCALE_AT + axis * SN_ROW;
        return rest[at] != 0 ? posed[at] / rest[at] : posed[at];
    }
    const sn_quat frame = quat_load(rest + SN_ROTATION_AT);
    if (component >= SN_COMPONENT_ROTATION) {
        const sn_quat turn = quat_mul(quat_inverse(frame), quat_load(posed + SN_ROTATION_AT));
        float degrees[3];
        sn_degrees_from_rotation((const float[4]){turn.x, turn.y, turn.z, turn.w}, degrees);
        return degrees[axis];
    }
    const sn_vec3 moved =
        quat_unrotate(frame, vec3_sub(vec3_load(posed + SN_POSITION_AT), vec3_load(rest + SN_POSITION_AT)));
    return (const float[3]){moved.x, moved.y, moved.z}[axis];
}

SN_INLINE float source_of(const sn_pose_step *step, const float *rest, const float *pose) {
    const uint32_t at = step->as.source.at;
    return step->kind == SN_STEP_MORPH ? pose[at]
                                       : offset_from_rest(pose + at, rest + at, step->as.source.component);
}

SN_INLINE void take_step(const sn_pose_step *step, const sn_run *run, const float *pose) {
    float *inputs = run->own_inputs;
    if (step->kind == SN_STEP_PRODUCT) {
        inputs[step->as.product.input] = inputs[step->as.product.first] * inputs[step->as.product.second];
    } else if (step->kind == SN_STEP_INVERSION) {
        sn_take_inversion(&step->as.inversion, inputs);
    } else {
        inputs[step->as.source.input] =
            sn_follow_link(step->as.source.link, source_of(step, run->rest, pose));
    }
}

static void read_then_evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const reader *self = rule->data;
    for (uint32_t i = 0; i < self->step_count; i++) {
        take_step(&self->steps[i], run, pose);
    }
    weight = sn_gate_weight(&self->gate, run->inputs, run->detail);
    if (weight > 0) {
        self->rule.evaluate(&self->rule, run, weight, pose);
    }
}

float sn_pose_step_source(const sn_pose_step *step, const float *rest, const float *pose) {
    return source_of(step, rest, pose);
}

void sn_take_pose_step(const sn_pose_step *step, const sn_run *run, const float *pose) {
    take_step(step, run, pose);
}

void sn_add_pose_step(const sn_preparing *prep, sn_pose_step step) {
    sinew_animator *animator = prep->animator;
    *SN_PUSH(prep->keep, animator->pose_steps, animator->pose_step_count) = step;
}

uint32_t sn_own_step_count(const sn_value *description) {
    const sn_rule_type *type = description->type;
    return type->shows_own_pose && type->shows_own_pose(description)
               ? description->items[SN_RULE_WEIGHT].step_count
               : description->step_count;
}

/* As it needs the pose so far, the rule neither hides those before it nor starts a pose, and a crowd runs it
 * for each instance alone. */
void sn_read_pose_first(const sn_preparing *prep, const sn_value *description, sn_rule *rule, sn_gate *gate) {
    const uint32_t step_count = sn_own_step_count(description);
    if (step_count == 0) {
        return;
    }
    reader *self = SN_NEW(prep->keep, reader, 1);
    *self = (reader){prep->animator->pose_steps + description->first_step, step_count, *rule, *gate};
    *rule = (sn_rule){.evaluate = read_then_evaluate,
                      .data = self,
                      .blocks = rule->blocks,
                      .mask = rule->mask,
                      .overlay = rule->overlay};
    if (description->items[SN_RULE_WEIGHT].step_count > 0) {
        gate->weight = (sn_target){SN_INPUT_ONE, 1};
    }
}
