#include "animator/preparing.h"
#include "kernels/chain.h"

enum { ROOT, TIP, GOAL, GOAL_ROTATION, RELATIVE_TO, OFFSET, POLE, LIMITS };

static const sn_key limit_keys[] = {
    {"x", SN_KIND_RANGE, .help = "How far it may turn about its X axis.", .unit = "degrees",
     .otherwise = "free"},
    {"y", SN_KIND_RANGE, .help = "How far it may turn about its Y axis.", .unit = "degrees",
     .otherwise = "free"},
    {"z", SN_KIND_RANGE, .help = "How far it may turn about its Z axis.", .unit = "degrees",
     .otherwise = "free"},
};

static const sn_key limit_key = {
    "limit", SN_KIND_OBJECT,
    .help = "Angles from a bone's rest pose, composed as Ry·Rx·Rz. [0, 0] locks an axis.",
    .members = SN_KEYS(limit_keys)};

static const sn_key own_keys[] = {
    [ROOT] = {"root", SN_KIND_BONE, .help = "The first bone that turns: an upper arm, or a thigh.",
              .required = true},
    [TIP] = {"tip", SN_KIND_BONE, .help = "The bone below it that goes to the goal: a hand, or a foot.",
             .required = true},
    [GOAL] = {"goal", SN_KIND_VECTOR_INPUT, .help = "Where the tip goes.", .unit = "model units"},
    [GOAL_ROTATION] = {"goal_rotation", SN_KIND_ROTATION_INPUT, .help = "The rotation that the tip takes.",
                       .otherwise = "it keeps its local rotation"},
    [RELATIVE_TO] = {"relative_to", SN_KIND_FRAME,
                     .help = "What the goal, its rotation and the pole are measured from.",
                     .otherwise = "the model"},
    [OFFSET] = {"offset", SN_KIND_VECTOR, .help = "The point in the tip's frame that goes to the goal.",
                .unit = "model units"},
    [POLE] = {"pole", SN_KIND_VECTOR_INPUT, .help = "A point that the elbow or knee bends towards.",
              .unit = "model units", .otherwise = "the pose decides the bend"},
    [LIMITS] = {"limits", SN_KIND_MAP, .help = "How far bones of the chain may turn, by bone.",
                .otherwise = "none", .item = &limit_key, .names = SN_KIND_BONE},
};

typedef struct ik {
    sn_reach reach;
    const sn_joint_limits *limits;
} ik;

/* The exact solution needs a root that is scaled evenly, which the limbs of some clips are not. */
static bool is_stretched(const sn_view *view, const sn_reach *reach) {
    const sn_vec3 scale = view_trs(view, reach->joints[0].joint.bone).scale;
    const float size = fabsf(scale.x);
    return fabsf(fabsf(scale.y) - size) + fabsf(fabsf(scale.z) - size) > 3e-4F * size;
}

static void evaluate_two_bones(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const sn_reach *reach = &((const ik *)rule->data)->reach;
    const sn_view view = sn_view_of(run, pose);
    if (reach->joints[0].joint.scaled && is_stretched(&view, reach)) {
        sn_chain_apply_two_bones(&view, reach, weight);
    } else {
        run->kernels->reach(reach, run->inputs, weight, pose);
    }
}

static void evaluate_across(const sn_rule *rule, const sn_kernels *kernels, const sn_across *across) {
    const sn_reach *reach = &((const ik *)rule->data)->reach;
    if (!reach->joints[0].joint.scaled) {
        kernels->reach_across(reach, across);
        return;
    }
    sn_across even = *across;
    for (int lane = 0; lane < SN_ROW; lane++) {
        const sn_view view = {across->pose + lane, across->inputs + lane, true};
        if (is_stretched(&view, reach) && across->weights[lane] > 0) {
            sn_chain_apply_two_bones(&view, reach, across->weights[lane]);
            even.weights[lane] = 0;
        }
    }
    kernels->reach_across(reach, &even);
}

static void evaluate_chain(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const ik *self = rule->data;
    const sn_view view = sn_view_of(run, pose);
    sn_chain_apply(&view, &self->reach, self->limits, weight, run->work);
}

/* How many steps `upper` is above `lower`, or -1 if it is not on the way up. */
static int32_t steps_between(const sn_skeleton *skeleton, sinew_bone upper, sinew_bone lower) {
    int32_t steps = 0;
    for (; lower > upper; lower = skeleton->parents[lower]) {
        steps++;
    }
    return lower == upper ? steps : -1;
}

static const sn_joint_limits *read_limits(const sn_preparing *prep, const sn_value *keys, int32_t count) {
    sn_joint_limits *limits = SN_NEW(prep->keep, sn_joint_limits, count);
    for (int32_t i = 0; i < keys[LIMITS].count; i++) {
        const sn_value *entry = &keys[LIMITS].items[i];
        const int32_t from_tip = steps_between(prep->skeleton, entry->index, keys[TIP].index);
        if (from_tip < 0 || from_tip >= count) {
            sn_report(prep->load, SINEW_ERROR_VALUE, entry->name_place,
                      "this bone is not in the chain from \"%.200s\" to \"%.200s\"", keys[ROOT].text,
                      keys[TIP].text);
            continue;
        }
        sn_joint_limits *own = &limits[count - 1 - from_tip];
        for (int axis = 0; axis < 3; axis++) {
            const double *range = entry->items[axis].numbers;
            const bool bounded = entry->items[axis].given && range[1] - range[0] < 360;
            own->low[axis] = bounded ? (float)range[0] : -INFINITY;
            own->high[axis] = bounded ? (float)range[1] : INFINITY;
            own->limited |= bounded;
        }
    }
    return limits;
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    ik *self = data;
    const int32_t steps = steps_between(prep->skeleton, keys[ROOT].index, keys[TIP].index);
    if (steps <= 0) {
        const bool swapped = steps_between(prep->skeleton, keys[TIP].index, keys[ROOT].index) > 0;
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[TIP].place,
                  "\"%.200s\" is not below the root, \"%.200s\"%s", keys[TIP].text, keys[ROOT].text,
                  swapped ? "; are the two swapped?" : "");
        return;
    }
    if (!keys[GOAL].given && !keys[RELATIVE_TO].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place, "\"goal\" is missing");
    }
    self->reach = (sn_reach){.count = steps + 1,
                             .goal = sn_vector_input_of(&keys[GOAL]),
                             .pole = sn_vector_input_of(&keys[POLE]),
                             .rotation = sn_vector_input_of(&keys[GOAL_ROTATION]),
                             .has_pole = keys[POLE].given,
                             .has_rotation = keys[GOAL_ROTATION].given};
    sn_numbers(&keys[OFFSET], 3, self->reach.offset);
    self->limits = read_limits(prep, keys, self->reach.count);
}

/* A limb that is straight in the pose bends as it does at rest. If it is straight there too, one that hangs
 * down bends as a knee does, and any other as an elbow. */
static void find_hinge(const sn_preparing *prep, sn_reach *reach) {
    const sn_view rest = {(float *)prep->skeleton->rest, NULL, false};
    const sn_vec3 down = {0, -1, 0};
    sn_vec3 span = vec3_all(reach->offset);
    for (int32_t i = reach->count - 1; i > 0; i--) {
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
    memcpy(reach->hinge, (const float[3]){hinge.x, hinge.y, hinge.z}, sizeof reach->hinge);
}

static bool has_exact_solution(const ik *self) {
    return self->reach.count == 3 && !self->limits[0].limited && !self->limits[1].limited &&
           !self->limits[2].limited;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    ik *self = rule->data;
    sn_select_rotations(selection);
    rule->blocks = sn_selected_blocks(prep, selection);
    const float *weights = sn_turn_weights(prep, selection);
    sn_turned *joints = SN_NEW(prep->keep, sn_turned, self->reach.count);
    sinew_bone bone = keys[TIP].index;
    for (int32_t i = self->reach.count - 1; i >= 0; i--, bone = prep->skeleton->parents[bone]) {
        joints[i] = sn_turned_bone(prep, rule, bone, weights[bone]);
    }
    self->reach.joints = joints;
    self->reach.above = sn_path_to(prep, bone);
    self->reach.frame = sn_frame_of(prep, &keys[RELATIVE_TO]);
    find_hinge(prep, &self->reach);
    if (has_exact_solution(self)) {
        rule->evaluate = evaluate_two_bones;
        rule->across = evaluate_across;
    } else {
        rule->evaluate = evaluate_chain;
        sn_need_work(prep, sn_chain_work_bytes(self->reach.count));
    }
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"button": {"vector": [-0.2, 1.3, 0.4]}, "reach": {"value": 1}},
    "rules": [{"type": "ik", "root": "arm.R", "tip": "hand.R", "goal": "button", "weight": "reach"}]});
/* clang-format on */

const sn_rule_type sn_ik_rule = {
    .name = "ik",
    .help = "Bends a chain of bones so that its tip reaches a goal. Out of reach, it points at the goal.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(ik),
    .declare = declare,
    .prepare = prepare};
