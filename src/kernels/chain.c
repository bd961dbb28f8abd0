/* Chooses where the descent starts from: the pose swung towards the goal, and if limits trap that, others. */
#include "kernels/chain.h"

#include "kernels/chain_descent.h"

enum { OTHER_STARTS = 6, RESISTED_DESCENTS = 3 };

/* As a share of the chain's length. Less than this is not worth a leap to another pose. */
#define CLEARLY_BETTER 1e-3F

static const sn_vec3 up = {0, 1, 0};

size_t sn_chain_work_bytes(int32_t joint_count) {
    return (size_t)joint_count * (sizeof(sn_trs) + sizeof(sn_chain_joint) + sizeof(sn_joint_limits));
}

static sn_vec3 segment(const sn_chain *ik, int32_t joint) {
    return vec3_sub(joint + 1 < ik->count ? ik->joints[joint + 1].origin : ik->effector,
                    ik->joints[joint].origin);
}

static sn_quat swing_between(sn_vec3 from, sn_vec3 to) {
    const sn_vec3 line = vec3_direction(from, vec3_direction(to, up));
    return quat_between(line, vec3_direction(to, line), vec3_any_across(line));
}

/* Each joint takes its own share of the swings above it, so one pass serves. */
static void straighten(sn_chain *ik) {
    sn_quat above = quat_identity();
    for (int32_t i = 0; i < ik->count; i++) {
        const sn_quat swing = swing_between(segment(ik, i), quat_unrotate(above, ik->goals.point));
        sn_chain_turn(ik, i, swing);
        above = quat_normalize(quat_mul(above, swing));
    }
    sn_chain_place(ik);
}

static bool must_curl(const sn_chain *ik) {
    const float span = vec3_length(ik->effector);
    return span > 0.99999F * ik->length && span - vec3_length(ik->goals.point) > SN_CLOSE_ENOUGH * ik->length;
}

/* A straight chain has no step that brings its end nearer, so it is curled a little first. */
static void curl(sn_chain *ik) {
    const sn_trs *root = &ik->locals[0];
    const sn_vec3 signs = vec3_signs(root->scale);
    const sn_vec3 line = vec3_mul(signs, quat_unrotate(root->rotation, vec3_direction(ik->effector, up)));
    const sn_vec3 hinge = vec3_mul(signs, reach_straight_hinge(ik->reach, &ik->goals, root, line));
    const float half_angle = 0.1F / (float)ik->count * facing_of_scale(root->scale).sign;
    const sn_vec3 turn = vec3_scale(quat_rotate(root->rotation, hinge), half_angle);
    for (int32_t i = 1; i < ik->count; i++) {
        const float *gains = ik->joints[i].gains;
        const float gain = ik->resisting ? fminf(gains[0], fminf(gains[1], gains[2])) : 1;
        sn_chain_turn(ik, i, quat_from_parts(vec3_scale(turn, gain * gain), 1));
    }
    sn_chain_place(ik);
}

static float hold_limits(sn_chain *ik) {
    for (int32_t i = 0; i < ik->count; i++) {
        if (ik->limits[i].limited) {
            ik->locals[i].rotation =
                sn_limit_rotation(&ik->limits[i], ik->locals[i].rotation, ik->joints[i].degrees);
        }
    }
    return sn_chain_place(ik);
}

/* Swings the whole chain towards the goal, and twists it so that its bulge faces the pole. */
static float orient(sn_chain *ik) {
    sn_quat turn = swing_between(ik->effector, ik->goals.point);
    if (ik->reach->has_pole) {
        const sn_vec3 line = vec3_direction(ik->goals.point, vec3_direction(ik->effector, up));
        sn_vec3 sum = {0, 0, 0};
        for (int32_t i = 1; i < ik->count; i++) {
            sum = vec3_add(sum, ik->joints[i].origin);
        }
        const sn_vec3 bulge = vec3_across(quat_rotate(turn, sum), line);
        if (vec3_length(bulge) > 1e-4F * ik->length) {
            turn = quat_mul(reach_twist(line, vec3_direction(bulge, line), ik->goals.pole), turn);
        }
    }
    sn_chain_turn(ik, 0, turn);
    return hold_limits(ik);
}

/* The descent moves the bulge, so it is turned to the pole once more. The goal comes first, though. */
static float face_pole(sn_chain *ik, float miss) {
    if (!ik->reach->has_pole) {
        return miss;
    }
    sn_chain_keep(ik, SN_BEFORE_POLE);
    const float after = sn_chain_descend(ik, orient(ik));
    if (after < miss + CLEARLY_BETTER / 2 * ik->length) {
        return after;
    }
    sn_chain_restore(ik, SN_BEFORE_POLE);
    return miss;
}

/* The first start is in the middle of every range. Steps of irrational size spread the others evenly. */
static float start_within_limits(sn_chain *ik, int start) {
    sn_chain_restore(ik, SN_UNLIMITED);
    static const float strides[] = {0.618034F, 0.414214F, 0.732051F, 0.236068F,
                                    0.645751F, 0.316625F, 0.162278F};
    for (int32_t i = 0; i < ik->count; i++) {
        const sn_joint_limits *limits = &ik->limits[i];
        float *degrees = ik->joints[i].degrees;
        if (!limits->limited) {
            continue;
        }
        for (int axis = 0; axis < 3; axis++) {
            const float place = 0.5F + (float)start * strides[(3 * i + axis) % 7];
            const float share = place - floorf(place);
            const float range = limits->high[axis] - limits->low[axis];
            degrees[axis] = isinf(range) ? 360 * share - 180 : limits->low[axis] + share * range;
        }
        ik->locals[i].rotation = sn_rotation_at_angles(limits, degrees);
    }
    const float miss = sn_chain_place(ik);
    return ik->limits[0].limited ? miss : orient(ik);
}

/* No pose can come nearer than `least`. */
static void solve_within_limits(sn_chain *ik, float least) {
    const float margin = CLEARLY_BETTER * ik->length;
    sn_chain_keep(ik, SN_UNLIMITED);
    hold_limits(ik);
    float best = face_pole(ik, sn_chain_descend(ik, orient(ik)));
    sn_chain_keep(ik, SN_BEST);
    for (int start = 0; start < OTHER_STARTS && best > least + margin; start++) {
        const float miss = sn_chain_descend(ik, start_within_limits(ik, start));
        if (miss < best - margin || miss <= SN_CLOSE_ENOUGH * ik->length) {
            best = face_pole(ik, miss);
            sn_chain_keep(ik, SN_BEST);
        }
    }
    sn_chain_restore(ik, SN_BEST);
}

/* An axis takes a share of each step in proportion to the square of its gain. The largest gain is 1. */
static void find_gains(const sn_chain *ik, int32_t joint_count) {
    float least = 1;
    for (int32_t i = 0; i < 3 * joint_count; i++) {
        const sn_joint_limits *limits = &ik->limits[i / 3];
        if (!limits->limited || limits->low[i % 3] < limits->high[i % 3]) {
            least = fminf(least, limits->resistance[i % 3]);
        }
    }
    for (int32_t i = 0; i < 3 * joint_count; i++) {
        const float ease = 1 - ik->limits[i / 3].resistance[i % 3];
        ik->joints[i / 3].gains[i % 3] = ease < 1 - least ? sqrtf(ease / (1 - least)) : 1;
    }
}

/* Resistance shares out the way to the goal, but never stands in it: what is left is solved without. */
static void approach_with_resistance(sn_chain *ik) {
    ik->resisting = true;
    find_gains(ik, ik->count == 2 ? 1 : ik->count);
    if (ik->count == 2) {
        /* The distance fixes the bend. Left to the descent, a knee would flip to spare a stiff hip. */
        const sn_quat root = ik->locals[0].rotation;
        reach_two_bones(ik->reach, &ik->goals, ik->locals);
        ik->locals[0].rotation = root;
    } else if (must_curl(ik)) {
        curl(ik);
    }
    float miss = hold_limits(ik);
    for (int descent = 0; descent < RESISTED_DESCENTS; descent++) {
        miss = sn_chain_descend(ik, miss);
    }
    ik->resisting = false;
}

static void solve(sn_chain *ik) {
    bool limited = false;
    bool resists = false;
    sn_chain_place(ik);
    for (int32_t i = 0; i < ik->count; i++) {
        ik->length += vec3_length(segment(ik, i));
        limited |= ik->limits[i].limited;
        resists |= ik->limits[i].resists;
    }
    if (!(ik->length > 1e-15F && ik->length < 1e15F)) {
        return;
    }
    if (resists) {
        approach_with_resistance(ik);
    }
    const float distance = vec3_length(ik->goals.point);
    if (ik->count == 2) {
        reach_two_bones(ik->reach, &ik->goals, ik->locals);
        sn_chain_place(ik);
    } else if (distance >= ik->length) {
        straighten(ik);
    } else if (must_curl(ik)) {
        curl(ik);
    }
    /* Under uneven scales a chain's length changes as it straightens. */
    const bool is_taut =
        distance >= ik->length && fabsf(vec3_length(ik->effector) - ik->length) < 1e-4F * ik->length;
    if (limited) {
        solve_within_limits(ik, distance > ik->length ? distance - ik->length : 0);
    } else if (!is_taut || ik->count == 2) {
        face_pole(ik, sn_chain_descend(ik, orient(ik)));
    }
}

static void apply(const sn_view *view, sn_chain ik, float weight) {
    const sn_reach *reach = ik.reach;
    const sn_joint_limits *limits = ik.limits;
    const int32_t tip = ik.count = reach->count - 1;
    memset(ik.joints, 0, (size_t)reach->count * sizeof *ik.joints);
    for (int32_t i = 0; i <= tip; i++) {
        ik.locals[i] = view_trs(view, reach->joints[i].joint.bone);
    }
    if (reach->ends_in_point) {
        ik.locals[tip] = (sn_trs){{0, 0, 0}, quat_identity(), {1, 1, 1}};
    }
    ik.goals = reach_goals(view, reach, ik.locals);
    solve(&ik);
    if (reach->has_rotation) {
        reach_turn_tip(reach, &ik.goals, ik.locals);
    }
    if (reach->has_rotation && limits[tip].limited) {
        ik.locals[tip].rotation =
            sn_limit_rotation(&limits[tip], ik.locals[tip].rotation, ik.joints[tip].degrees);
    }
    for (int32_t i = 0; i < tip + reach->has_rotation; i++) {
        view_turn(view, &reach->joints[i], ik.locals[i].rotation, weight);
    }
}

void sn_chain_apply(const sn_view *view, const sn_reach *reach, const sn_joint_limits *limits, float weight,
                    void *work) {
    sn_trs *locals = work;
    sn_chain_joint *joints = (void *)(locals + reach->count);
    sn_joint_limits *closed = (void *)(joints + reach->count);
    for (int32_t i = 0; i < reach->count; i++) {
        closed[i] = limits[i];
        sn_close_locks(&closed[i], view_trs(view, reach->joints[i].joint.bone).rotation);
    }
    apply(view, (sn_chain){.reach = reach, .limits = closed, .locals = locals, .joints = joints}, weight);
}

void sn_chain_apply_two_bones(const sn_view *view, const sn_reach *reach, float weight) {
    static const sn_joint_limits none[3];
    sn_trs locals[3];
    sn_chain_joint joints[3];
    apply(view, (sn_chain){.reach = reach, .limits = none, .locals = locals, .joints = joints}, weight);
}
