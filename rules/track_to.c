#include "animator/masking.h"
#include "animator/placing.h"
#include "kernels/aim.h"

enum { GOAL, RELATIVE_TO, AXIS, UP, UP_RELATIVE_TO, UP_AXIS, LOCKED_AXIS };

static const sn_key own_keys[] = {
    [GOAL] = {"goal", SN_KIND_VECTOR_INPUT, .help = "The point to aim at.", .unit = "model units"},
    [RELATIVE_TO] = {"relative_to", SN_KIND_FRAME, .help = "What the goal is measured from.",
                     .otherwise = "the model"},
    [AXIS] = {"axis", SN_KIND_DIRECTION,
              .help = "The direction in each bone's frame that points at the goal.", .defaults = {0, 0, 1}},
    [UP] = {"up", SN_KIND_VECTOR_INPUT,
            .help = "Each bone rolls until its `up_axis` is as near to this as it can be. A controller at 0 "
                    "gives +Y.",
            .otherwise = "it takes the shortest turn"},
    [UP_RELATIVE_TO] = {"up_relative_to", SN_KIND_FRAME, .help = "What `up` is measured from.",
                        .otherwise = "the model"},
    [UP_AXIS] = {"up_axis", SN_KIND_DIRECTION, .help = "The direction in each bone's frame that is its top.",
                 .defaults = {0, 1, 0}},
    [LOCKED_AXIS] =
        {"locked_axis", SN_KIND_DIRECTION,
         .help = "Instead of `up`: each bone turns only about this direction in its frame, like a turret.",
         .otherwise = "none"},
};

typedef struct track_to {
    sn_aim shared; /* all but the bone */
    int32_t count;
    const sn_aim *aims;
} track_to;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const track_to *self = rule->data;
    for (int32_t i = 0; i < self->count; i++) {
        run->kernels->aim(&self->aims[i], run->inputs, weight, pose);
    }
}

/* For a goal or an `up` that the rule's own turns would carry away: all bones aim at where it was. */
static void evaluate_with_goal_held(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const track_to *self = rule->data;
    const sn_view view = sn_view_of(run, pose);
    const sn_aim *shared = &self->shared;
    const sn_vec3 goal = frame_leave(&view, &shared->frame, view_vector_input(&view, &shared->goal), true);
    const sn_vec3 up = frame_leave(&view, &shared->up_frame, aim_up(&view, shared), false);
    for (int32_t i = 0; i < self->count; i++) {
        sn_aim aim = self->aims[i];
        aim.frame = aim.up_frame = (sn_frame){0};
        aim.goal = sn_fixed_vector(goal);
        aim.up = sn_fixed_vector(up);
        aim.bone.weight = sn_bone_weight(rule, run->inputs, aim.bone.joint.bone, aim.bone.weight);
        if (aim.bone.weight > 0) {
            run->kernels->aim(&aim, run->inputs, weight, pose);
        }
    }
}

static void evaluate_across(const sn_rule *rule, const sn_kernels *kernels, const sn_across *across) {
    const track_to *self = rule->data;
    for (int32_t i = 0; i < self->count; i++) {
        kernels->aim_across(&self->aims[i], across);
    }
}

/* Makes `v` a direction square to another; false if the two are in line. */
static bool square_up(float v[3], const float other[3]) {
    const sn_vec3 across = vec3_across(vec3_all(v), vec3_all(other));
    const sn_vec3 direction = vec3_direction_over(across, 1e-6F, vec3_any_across(vec3_all(other)));
    vec3_put(v, direction);
    return vec3_dot(across, across) > 1e-6F;
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    sn_aim *aim = &((track_to *)data)->shared;
    if (!rule->items[SN_RULE_BONES].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place,
                  "\"bones\" is missing: it lists the bones to aim");
    }
    aim->goal = sn_vector_input_of(&keys[GOAL]);
    aim->up = sn_vector_input_of(&keys[UP]);
    aim->has_up = keys[UP].given;
    aim->is_locked = keys[LOCKED_AXIS].given;
    const sn_value *second = &keys[aim->is_locked ? LOCKED_AXIS : UP_AXIS];
    sn_numbers(&keys[AXIS], 3, aim->axis);
    sn_numbers(second, 3, aim->second_axis);
    const bool apart =
        aim->is_locked ? square_up(aim->axis, aim->second_axis) : square_up(aim->second_axis, aim->axis);
    if (aim->is_locked && aim->has_up) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[UP].place,
                  "a bone with a \"locked_axis\" cannot roll to this");
    } else if (!apart && (aim->is_locked || aim->has_up)) {
        sn_report(prep->load, SINEW_ERROR_VALUE, second->given ? second->place : keys[AXIS].place,
                  "\"axis\" and \"%s\" are in line; they must point different ways", second->key->name);
    } else if (!aim->has_up && (keys[UP_AXIS].given || keys[UP_RELATIVE_TO].given)) {
        sn_report(prep->load, SINEW_WARNING, keys[keys[UP_AXIS].given ? UP_AXIS : UP_RELATIVE_TO].place,
                  "has no effect without \"up\"");
    }
}

static bool is_carried(const sn_frame *frame, const float *weights) {
    for (int32_t i = 0; i < frame->path.count; i++) {
        if (weights[frame->path.joints[i].bone] > 0) {
            return true;
        }
    }
    return false;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    track_to *self = rule->data;
    sn_select_rotations(selection);
    rule->blocks = sn_selected_blocks(prep, selection);
    self->shared.frame = sn_frame_of(prep, &keys[RELATIVE_TO]);
    self->shared.up_frame = sn_frame_of(prep, &keys[UP_RELATIVE_TO]);
    const float *weights = sn_turn_weights(prep, selection);
    sn_aim *aims = NULL;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        if (weights[bone] > 0) {
            sn_aim *aim = SN_PUSH(prep->keep, aims, self->count);
            *aim = self->shared;
            aim->above = sn_path_to(prep, prep->skeleton->parents[bone]);
            aim->bone = sn_turned_bone(prep, rule, bone, weights[bone]);
        }
    }
    self->aims = aims;
    if (rule->mask || (self->count > 1 && (is_carried(&self->shared.frame, weights) ||
                                           is_carried(&self->shared.up_frame, weights)))) {
        rule->evaluate = evaluate_with_goal_held;
    } else {
        rule->evaluate = evaluate;
        rule->across = evaluate_across;
    }
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"enemy": {"vector": [2, 1.5, 3]}},
    "rules": [{"type": "track_to", "bones": ["head"], "goal": "enemy", "up": [0, 1, 0]}]});
/* clang-format on */

const sn_rule_type sn_track_to_rule = {.name = "track_to",
                                       .help = "Aims each of its `bones` at a goal, parents first.",
                                       .keys = SN_KEYS(own_keys),
                                       .example = example,
                                       .data_size = sizeof(track_to),
                                       .declare = declare,
                                       .prepare = prepare};
