#include "animator/legs.h"

#include "animator/chain_limits.h"
#include "animator/limbs.h"
#include "animator/masking.h"
#include "animator/stages.h"

enum { ROOT, TIP, GROUND, NORMAL, TOE, SOLE };

static const sn_key leg_keys[] = {
    [ROOT] = {"root", SN_KIND_BONE, .help = "The first bone that turns: a thigh.", .required = true},
    [TIP] = {"tip", SN_KIND_BONE, .help = "The foot, at least two bones below it.", .required = true},
    [GROUND] = {"ground", SN_KIND_QUANTITY,
                .help = "The height of the ground there, above the model's origin.", .unit = "model units",
                .otherwise = "the game's rays find it"},
    [NORMAL] = {"normal", SN_KIND_VECTOR_INPUT, .help = "The way that the ground faces, in model space.",
                .otherwise = "the rays find it too, or it is level"},
    [TOE] = {"toe", SN_KIND_BONE, .help = "The child of the tip that the foot rolls over.",
             .otherwise = "the one that is farthest ahead, if any"},
    [SOLE] = {"sole", SN_KIND_RANGE, .help = "How far ahead of the tip the sole starts and ends.",
              .unit = "model units", .otherwise = "-0.45 and 1.5 times the way to the toe"},
};

const sn_key sn_leg_key = {"leg", SN_KIND_OBJECT, .help = "A chain of bones that ends in a foot.",
                           .members = SN_KEYS(leg_keys)};

static const sn_vec3 up = {0, 1, 0};

static bool check_bones(const sn_preparing *prep, const sn_value *keys, const sn_value *hips) {
    const sn_skeleton *skeleton = prep->skeleton;
    const int32_t errors_before = prep->load->error_count;
    if (sn_steps_between(skeleton, hips->index, keys[ROOT].index) < 1) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[ROOT].place,
                  "\"%.200s\" is not below the hips, \"%.200s\"", keys[ROOT].text, hips->text);
    }
    if (sn_steps_between(skeleton, keys[ROOT].index, keys[TIP].index) < 2) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[TIP].place,
                  "\"%.200s\" is not two or more bones below the root, \"%.200s\"", keys[TIP].text,
                  keys[ROOT].text);
    }
    if (keys[TOE].given && skeleton->parents[keys[TOE].index] != keys[TIP].index) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[TOE].place,
                  "\"%.200s\" is not a child of the tip, \"%.200s\"", keys[TOE].text, keys[TIP].text);
    }
    if (keys[SOLE].given && !(keys[SOLE].numbers[0] < keys[SOLE].numbers[1])) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[SOLE].place, "the sole has no length");
    }
    return prep->load->error_count == errors_before;
}

static void measure_leg(const sn_skeleton *skeleton, const float *standing, sn_standing_leg *leg) {
    sinew_bone bone = leg->tip;
    sn_matrix lower = sn_bone_matrix(skeleton, standing, bone);
    leg->home = sn_level_part(sn_column(&lower, 3));
    for (int32_t i = 1; i < leg->reach.count; i++) {
        bone = skeleton->parents[bone];
        const sn_matrix upper = sn_bone_matrix(skeleton, standing, bone);
        leg->length += vec3_length(vec3_sub(sn_column(&upper, 3), sn_column(&lower, 3)));
        lower = upper;
    }
    leg->root_ahead = lower.m[2][3];
}

static sinew_bone find_toe(const sn_skeleton *skeleton, const float *standing, const sn_matrix *tip,
                           const sn_standing_leg *leg) {
    sinew_bone toe = SINEW_NONE;
    float farthest = leg->home.z + 0.04F * leg->length;
    for (sinew_bone bone = leg->tip + 1; bone < skeleton->bone_count; bone++) {
        if (skeleton->parents[bone] == leg->tip) {
            const float ahead = matrix_point(tip, sn_trs_in(standing, bone).position).z;
            toe = ahead > farthest ? bone : toe;
            farthest = fmaxf(ahead, farthest);
        }
    }
    return toe;
}

/* False if a bone has no size. */
static bool measure_foot(const sn_skeleton *skeleton, const sn_value *keys, const float *standing,
                         sn_standing_leg *leg) {
    const sn_matrix tip = sn_bone_matrix(skeleton, standing, leg->tip);
    leg->toe = keys[TOE].given ? keys[TOE].index : find_toe(skeleton, standing, &tip, leg);
    const sn_matrix toe = leg->toe == SINEW_NONE ? tip : sn_child_matrix(&tip, standing, leg->toe);
    const sn_vec3 to_toe = sn_level_part(vec3_sub(sn_column(&toe, 3), leg->home));
    const sn_vec3 heading = vec3_direction(to_toe, (sn_vec3){0, 0, 1});
    const float ball = fmaxf(vec3_length(to_toe), 0.04F * leg->length);
    leg->sole = (sn_sole){-0.45F * ball, ball, 1.5F * ball};
    if (keys[SOLE].given) {
        const float heel = (float)keys[SOLE].numbers[0];
        const float end = (float)keys[SOLE].numbers[1];
        leg->sole = (sn_sole){heel, leg->toe != SINEW_NONE && ball > heel ? fminf(ball, end) : end, end};
    }
    sn_matrix into_tip;
    sn_matrix into_toe;
    if (!sn_invert(&tip, &into_tip) || !sn_invert(&toe, &into_toe)) {
        return false;
    }
    /* A foot rolls about the toe's joint, and not about the sole under that. */
    leg->ball_height = leg->toe == SINEW_NONE ? 0 : toe.m[1][3];
    leg->points[SN_HEEL] = matrix_point(&into_tip, sn_ahead(leg->home, heading, leg->sole.heel));
    leg->points[SN_BALL] =
        matrix_point(&into_toe, sn_ahead(sn_ahead(leg->home, heading, leg->sole.ball), up, leg->ball_height));
    leg->points[SN_TOE] = matrix_point(&into_toe, sn_ahead(leg->home, heading, leg->sole.toe));
    leg->side = matrix_point(&into_tip, sn_ahead(sn_column(&tip, 3), vec3_cross(up, heading), leg->length));
    return true;
}

static void declare_ground(sn_preparing *prep, const sn_value *keys, bool locks, sn_standing_leg *leg) {
    leg->ground = keys[GROUND].target;
    leg->normal = sn_vector_input_of(&keys[NORMAL]);
    leg->casts = !keys[GROUND].given && !keys[NORMAL].given;
    if (leg->casts && !locks && prep->enabled) {
        sinew_animator *animator = prep->animator;
        sn_need_world(prep);
        const uint32_t input = sn_new_latched_inputs(prep, 4);
        leg->normal.input = input;
        leg->ground = (sn_target){input + 3, 1};
        *SN_PUSH(prep->keep, animator->probed_legs, animator->probed_leg_count) =
            (sn_probed_leg){leg->tip, leg->length, input};
    }
}

void sn_declare_leg(sn_preparing *prep, const sn_value *value, const sn_value *hips, const float *standing,
                    bool locks, sn_standing_leg *leg) {
    const sn_value *keys = value->items;
    if (!check_bones(prep, keys, hips)) {
        return;
    }
    leg->tip = keys[TIP].index;
    leg->reach = (sn_reach){.count = sn_steps_between(prep->skeleton, keys[ROOT].index, leg->tip) + 1,
                            .has_rotation = true};
    measure_leg(prep->skeleton, standing, leg);
    if (!(leg->length > 0 && leg->length < SN_MOST_VALUE) ||
        !measure_foot(prep->skeleton, keys, standing, leg)) {
        sn_report(prep->load, SINEW_ERROR_VALUE, value->place, "this leg, or its foot, has no size");
        return;
    }
    /* Without its toe a foot would roll about another point. */
    sn_need_bone(prep, leg->toe);
    if (leg->reach.count > 3) {
        leg->limits = sn_read_chain_limits(prep, &(sn_value){0}, &keys[ROOT], &keys[TIP], leg->reach.count);
    }
    declare_ground(prep, keys, locks, leg);
}

size_t sn_prepare_leg(const sn_preparing *prep, const sn_rule *rule, const float *weights,
                      sn_standing_leg *leg) {
    sn_list_joints(prep, rule, leg->tip, weights, &leg->reach);
    sn_find_hinge(prep, &leg->reach);
    return sn_chain_work_bytes(leg->reach.count) + (size_t)leg->reach.count * sizeof(sn_turned);
}

static sn_foot read_foot(const sn_standing_leg *leg, const sn_matrix *tip, const float *pose) {
    const sn_matrix toe = leg->toe == SINEW_NONE ? *tip : sn_child_matrix(tip, pose, leg->toe);
    const sn_vec3 side = vec3_sub(matrix_point(tip, leg->side), sn_column(tip, 3));
    sn_foot foot = {.heading = vec3_direction(vec3_cross(side, up), (sn_vec3){0, 0, 1})};
    for (int i = 0; i < SN_SOLE_POINTS; i++) {
        foot.points[i] = matrix_point(i == SN_HEEL ? tip : &toe, leg->points[i]);
    }
    foot.points[SN_BALL].y -= leg->ball_height;
    const sn_vec3 heel = foot.points[SN_HEEL];
    const sn_vec3 ball = foot.points[SN_BALL];
    foot.lift = fminf(heel.y, ball.y);
    const float on_ball = lanes_clamp(0.5F + (heel.y - ball.y) / (0.02F * leg->length), 0, 1);
    foot.spot = sn_level_part(sn_between(sn_ahead(heel, foot.heading, -leg->sole.heel),
                                         sn_ahead(ball, foot.heading, -leg->sole.ball), on_ball));
    return foot;
}

sn_posed_leg sn_read_leg(const sn_standing_leg *leg, const sn_view *view) {
    sn_matrix matrix = sn_path_matrix(view, &leg->reach.above);
    sn_facing facing = path_facing(view, &leg->reach.above);
    sn_posed_leg posed = {.root =
                              matrix_point(&matrix, view_trs(view, leg->reach.joints->joint.bone).position)};
    for (int32_t i = 0; i < leg->reach.count; i++) {
        const sn_joint joint = leg->reach.joints[i].joint;
        const sn_trs local = view_trs(view, joint.bone);
        matrix = sn_child_matrix(&matrix, view->pose, joint.bone);
        facing = facing_of_child(facing, local.rotation, local.scale, joint.scaled);
    }
    posed.tip = sn_column(&matrix, 3);
    posed.rotation = facing_as_shown(facing.rotation, facing.sign);
    posed.foot = read_foot(leg, &matrix, view->pose);
    posed.foot.span = sn_level_part(vec3_sub(posed.tip, posed.root));
    return posed;
}

void sn_place_leg(const sn_standing_leg *leg, const sn_rule *rule, const sn_run *run, sn_vec3 goal,
                  sn_quat rotation, void *work, float *pose) {
    sn_reach reach = leg->reach;
    reach.goal = sn_fixed_vector(vec3_bounded(goal));
    reach.rotation = (sn_vector_input){0, {rotation.x, rotation.y, rotation.z, rotation.w}};
    if (rule->mask) {
        sn_turned *joints = (void *)((char *)work + sn_chain_work_bytes(reach.count));
        for (int32_t i = 0; i < reach.count; i++) {
            joints[i] = reach.joints[i];
            joints[i].weight = sn_bone_weight(rule, run->inputs, joints[i].joint.bone, joints[i].weight);
        }
        reach.joints = joints;
    }
    if (leg->limits) {
        const sn_view view = sn_view_of(run, pose);
        sn_chain_apply(&view, &reach, leg->limits, 1, work);
    } else {
        sn_solve_two_bones(&reach, run, 1, pose);
    }
}
