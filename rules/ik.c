#include <float.h>

#include "animator/chain_limits.h"
#include "animator/limbs.h"
#include "animator/masking.h"
#include "animator/placing.h"
#include "kernels/chain.h"
#include "kernels/one_lane.h"
#include "kernels/reach_options.h"

enum {
    ROOT,
    TIP,
    GOAL,
    GOAL_ROTATION,
    RELATIVE_TO,
    OFFSET,
    ROTATION_OFFSET,
    TIP_ROTATION,
    POLE,
    REACH,
    LIMITS
};
enum { RADIUS, AMOUNT, CENTER, CENTER_RELATIVE_TO };
enum { TIP_FOLLOWS, TIP_KEEPS, TIP_SOLVES };

static const char *const tip_words[] = {
    [TIP_FOLLOWS] = "follow", [TIP_KEEPS] = "keep", [TIP_SOLVES] = "solve", NULL};

static const sn_key reach_keys[] = {
    [RADIUS] = {"radius", SN_KIND_NUMBER, .help = "How far from the center the goal may be.",
                .unit = "model units", .required = true, .high = FLT_MAX},
    [AMOUNT] = {"amount", SN_KIND_FRACTION,
                .help =
                    "The share of the radius that counts, up to 1. Where that leaves 0, the goal is free.",
                .defaults = {1}},
    [CENTER] = {"center", SN_KIND_VECTOR_INPUT, .help = "The middle of the sphere.", .unit = "model units"},
    [CENTER_RELATIVE_TO] = {"relative_to", SN_KIND_FRAME, .help = "What the center is measured from.",
                            .otherwise = "the root"},
};

static const sn_key own_keys[] = {
    [ROOT] = {"root", SN_KIND_BONE, .help = "The first bone that turns: an upper arm, or a thigh.",
              .required = true},
    [TIP] = {"tip", SN_KIND_BONE,
             .help = "The bone below it that goes to the goal: a hand, or a foot. "
                     "If it is the root itself, that one bone is moved there.",
             .required = true},
    [GOAL] = {"goal", SN_KIND_VECTOR_INPUT, .help = "Where the tip goes.", .unit = "model units"},
    [GOAL_ROTATION] = {"goal_rotation", SN_KIND_ROTATION_INPUT, .help = "The rotation that the tip takes.",
                       .otherwise = "`tip_rotation` decides"},
    [RELATIVE_TO] = {"relative_to", SN_KIND_FRAME,
                     .help = "What the goal, its rotation and the pole are measured from.",
                     .otherwise = "the model"},
    [OFFSET] = {"offset", SN_KIND_VECTOR_INPUT, .help = "The point in the tip's frame that goes to the goal.",
                .unit = "model units"},
    [ROTATION_OFFSET] = {"rotation_offset", SN_KIND_ROTATION_INPUT,
                         .help = "Turns the tip on from `goal_rotation`, about its own axes.",
                         .otherwise = "none"},
    [TIP_ROTATION] = {"tip_rotation", SN_KIND_WORD,
                      .help =
                          "Without a `goal_rotation`: the tip follows its parent, keeps its rotation in the "
                          "model, or is solved as one more joint that brings `offset` to the goal.",
                      .words = tip_words},
    [POLE] = {"pole", SN_KIND_VECTOR_INPUT, .help = "A point that the elbow or knee bends towards.",
              .unit = "model units", .otherwise = "the pose decides the bend"},
    [REACH] = {"reach", SN_KIND_OBJECT,
               .help = "A sphere that the goal is pulled back into, so that a limb stops short of straight.",
               .otherwise = "none", .members = SN_KEYS(reach_keys), .shorthand = true},
    [LIMITS] = {"limits", SN_KIND_MAP, .help = "How far and how readily bones of the chain turn, by bone.",
                .otherwise = "none", .item = &sn_chain_limit_key, .names = SN_KIND_BONE},
};

typedef struct ik {
    sn_reach reach;
    const sn_joint_limits *limits;
    bool is_exact;
    sn_reach_options options;
    float radius;
    sn_target radius_share;
    unsigned channels; /* of a single bone */
    /* For a mask that the game may change. */
    void (*solve)(const sn_rule *rule, const sn_run *run, float weight, float *pose);
    size_t joints_at; /* in the work area */
} ik;

static void evaluate_two_bones(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    sn_solve_two_bones(&((const ik *)rule->data)->reach, run, weight, pose);
}

static void evaluate_pair(const sn_rule *rule, const sn_run *run, float weight, float next_weight,
                          float *pose) {
    const sn_reach *first = &((const ik *)rule[0].data)->reach;
    const sn_reach *second = &((const ik *)rule[1].data)->reach;
    const sn_view view = sn_view_of(run, pose);
    if (first->joints[0].joint.scaled && (sn_is_stretched(&view, first) || sn_is_stretched(&view, second))) {
        sn_solve_two_bones(first, run, weight, pose);
        sn_solve_two_bones(second, run, next_weight, pose);
        return;
    }
    sn_limb_pair limbs; /* the rest is room for the kernel, and takes time to clear */
    limbs.reaches[0] = first;
    limbs.reaches[1] = second;
    limbs.weights[0] = weight;
    limbs.weights[1] = next_weight;
    run->kernels->reach_pair(run->kernels, &limbs, run->inputs, pose);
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
        if (sn_is_stretched(&view, reach) && across->weights[lane] > 0) {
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

static void evaluate_with_options(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const ik *self = rule->data;
    const sn_view view = sn_view_of(run, pose);
    const float radius = self->radius * lanes_clamp(sn_read(run->inputs, self->radius_share), 0, 1);
    const sn_reach reach = sn_settle_reach(&view, &self->reach, &self->options, radius);
    if (reach.count == 1) {
        const sn_trs placed = sn_place_on_goal(&view, &reach);
        sn_mix_bone(rule, run, reach.joints->joint.bone, self->channels, &placed,
                    weight * reach.joints->weight, pose);
    } else if (self->is_exact) {
        sn_solve_two_bones(&reach, run, weight, pose);
    } else {
        sn_chain_apply(&view, &reach, self->limits, weight, run->work);
    }
}

static void evaluate_with_mask(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    ik own = *(const ik *)rule->data;
    sn_rule masked = *rule;
    sn_turned *joints = (void *)((char *)run->work + own.joints_at);
    for (int32_t i = 0; i < own.reach.count; i++) {
        joints[i] = own.reach.joints[i];
        joints[i].weight = sn_bone_weight(rule, run->inputs, joints[i].joint.bone, joints[i].weight);
    }
    own.reach.joints = joints;
    masked.data = &own;
    if (own.reach.count > 1 || joints->weight > 0) {
        own.solve(&masked, run, weight, pose);
    }
}

static void warn_if_idle(const sn_preparing *prep, const sn_value *value, bool is_idle, const char *why) {
    if (value->given && is_idle) {
        sn_report(prep->load, SINEW_WARNING, value->place, "has no effect %s", why);
    }
}

static void check_keys(const sn_preparing *prep, const sn_value *rule, const sn_value *keys, bool is_single) {
    if (!keys[GOAL].given && !keys[RELATIVE_TO].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place, "\"goal\" is missing");
    }
    warn_if_idle(prep, &keys[ROTATION_OFFSET], !keys[GOAL_ROTATION].given, "without \"goal_rotation\"");
    warn_if_idle(prep, &keys[POLE], is_single, "on a single bone");
    warn_if_idle(prep, &keys[LIMITS], is_single, "on a single bone");
    if (is_single || keys[GOAL_ROTATION].given) {
        warn_if_idle(prep, &keys[TIP_ROTATION], true,
                     is_single ? "on a single bone" : "beside \"goal_rotation\"");
    } else {
        warn_if_idle(prep, &keys[TIP_ROTATION], keys[TIP_ROTATION].index == TIP_SOLVES && !keys[OFFSET].given,
                     "without \"offset\"");
    }
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    ik *self = data;
    const int32_t steps = sn_steps_between(prep->skeleton, keys[ROOT].index, keys[TIP].index);
    if (steps < 0) {
        const bool swapped = sn_steps_between(prep->skeleton, keys[TIP].index, keys[ROOT].index) > 0;
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[TIP].place,
                  "\"%.200s\" is not below the root, \"%.200s\"%s", keys[TIP].text, keys[ROOT].text,
                  swapped ? "; are the two swapped?" : "");
        return;
    }
    check_keys(prep, rule, keys, steps == 0);
    const int32_t tip_rotation =
        steps > 0 && !keys[GOAL_ROTATION].given ? keys[TIP_ROTATION].index : TIP_FOLLOWS;
    const bool ends_in_point = tip_rotation == TIP_SOLVES && keys[OFFSET].given;
    self->reach = (sn_reach){.count = steps + 1 + ends_in_point,
                             .goal = sn_vector_input_of(&keys[GOAL]),
                             .pole = sn_vector_input_of(&keys[POLE]),
                             .rotation = sn_vector_input_of(&keys[GOAL_ROTATION]),
                             .has_pole = keys[POLE].given,
                             .has_rotation = keys[GOAL_ROTATION].given || tip_rotation == TIP_KEEPS,
                             .ends_in_point = ends_in_point};
    sn_numbers(&keys[OFFSET], 3, self->reach.offset);
    self->limits = sn_read_chain_limits(prep, &keys[LIMITS], &keys[ROOT], &keys[TIP], self->reach.count);
    if (steps == 0 && prep->enabled) {
        sn_declare_moves(prep, keys[TIP].index);
    }
}

static bool has_exact_solution(const ik *self) {
    bool is_exact = self->reach.count == 3 && !self->reach.ends_in_point;
    for (int i = 0; i < 3 && is_exact; i++) {
        is_exact = !self->limits[i].limited && !self->limits[i].resists;
    }
    return is_exact;
}

/* Returns whether any is in use. */
static bool prepare_options(const sn_preparing *prep, const sn_value *keys, ik *self) {
    sn_reach_options *options = &self->options;
    options->offset = sn_vector_input_of(&keys[OFFSET]);
    options->rotation_offset = sn_vector_input_of(&keys[ROTATION_OFFSET]);
    options->has_rotation_offset = keys[ROTATION_OFFSET].given;
    if (self->reach.has_rotation && !keys[GOAL_ROTATION].given) {
        options->kept_tip = sn_path_to(prep, keys[TIP].index);
    }
    if (keys[REACH].given) {
        const sn_value *reach = keys[REACH].items;
        self->radius = sn_number(&reach[RADIUS]);
        self->radius_share = reach[AMOUNT].target;
        options->center = sn_vector_input_of(&reach[CENTER]);
        options->center_frame = reach[CENTER_RELATIVE_TO].given
                                    ? sn_frame_of(prep, &reach[CENTER_RELATIVE_TO])
                                    : (sn_frame){.path = sn_path_to(prep, keys[ROOT].index)};
    }
    return options->offset.input || options->has_rotation_offset || options->kept_tip.count > 0 ||
           keys[REACH].given;
}

/* Returns the weight of each bone. */
static const float *select_single_bone(const sn_preparing *prep, sinew_bone bone,
                                       const sn_selection *selection, sn_rule *rule) {
    ik *self = rule->data;
    float *only = SN_NEW(prep->temporary, float, prep->skeleton->bone_count);
    only[bone] = selection->bones ? selection->bones[bone] : 1;
    sn_selection own = *selection;
    own.bones = only;
    own.any_morphs = own.channels[SN_SCALE] = false;
    own.channels[SN_ROTATION] &= self->reach.has_rotation;
    self->channels = (own.channels[SN_POSITION] ? SN_MOVES : 0) | (own.channels[SN_ROTATION] ? SN_TURNS : 0);
    rule->blocks = sn_selected_blocks(prep, &own);
    own.channels[SN_ROTATION] = true;
    return sn_turn_weights(prep, &own);
}

static const float *select_chain(const sn_preparing *prep, sn_selection *selection, sn_rule *rule) {
    sn_select_rotations(selection);
    rule->blocks = sn_selected_blocks(prep, selection);
    return sn_turn_weights(prep, selection);
}

/* The bones above both the chain and its goal's frame move the two alike, so neither path needs them. Scaled
 * ones stay, as they may mirror the goal's rotation. */
static void skip_shared_ancestors(sn_reach *reach) {
    sn_path *above = &reach->above;
    sn_path *frame = &reach->frame.path;
    while (above->count > 0 && frame->count > 0 && above->joints->bone == frame->joints->bone &&
           !above->joints->scaled) {
        *above = (sn_path){above->count - 1, above->joints + 1};
        *frame = (sn_path){frame->count - 1, frame->joints + 1};
    }
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    ik *self = rule->data;
    const bool is_single = self->reach.count == 1;
    const float *weights = is_single ? select_single_bone(prep, keys[TIP].index, selection, rule)
                                     : select_chain(prep, selection, rule);
    sn_list_joints(prep, rule, keys[TIP].index, weights, &self->reach);
    self->reach.frame = sn_frame_of(prep, &keys[RELATIVE_TO]);
    self->is_exact = has_exact_solution(self);
    if (!is_single) {
        sn_find_hinge(prep, &self->reach);
        sn_need_work(prep, self->is_exact ? 0 : sn_chain_work_bytes(self->reach.count));
    }
    if (prepare_options(prep, keys, self) || is_single) {
        rule->evaluate = evaluate_with_options;
    } else if (self->is_exact) {
        skip_shared_ancestors(&self->reach);
        rule->evaluate = evaluate_two_bones;
        rule->across = evaluate_across;
    } else {
        rule->evaluate = evaluate_chain;
    }
    if (rule->mask) {
        self->solve = rule->evaluate;
        self->joints_at = sn_chain_work_bytes(self->reach.count);
        sn_need_work(prep, self->joints_at + (size_t)self->reach.count * sizeof(sn_turned));
        rule->evaluate = evaluate_with_mask;
    }
}

static void pair(sn_rule *before, const sn_rule *rule) {
    if (before->evaluate == evaluate_two_bones && rule->evaluate == evaluate_two_bones &&
        sn_can_pair_limbs(&((const ik *)before->data)->reach, &((const ik *)rule->data)->reach)) {
        before->with_next = evaluate_pair;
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
    .prepare = prepare,
    .pair = pair};
