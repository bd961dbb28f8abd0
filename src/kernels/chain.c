/* Damped least squares (Levenberg-Marquardt) over the joints' axes. A limited joint moves by its three
 * angles, and an angle that presses against its bound sits the step out. */
#include "kernels/chain.h"

#include "kernels/reach.h"
#include "math/functions.h"
#include "math/matrix.h"

enum { MOST_STEPS = 48, BOUND_PASSES = 3 };

/* Shares of the chain's length. */
#define CLOSE_ENOUGH 1e-5F
#define CLEARLY_BETTER 1e-3F

typedef struct joint_state {
    sn_vec3 origin; /* from the root */
    sn_quat parent_facing;
    float degrees[3];   /* if it is limited */
    sn_vec3 columns[3]; /* how each of its axes moves the effector */
    sn_quat kept_rotation, first_rotation, best_rotation;
    float kept_degrees[3];
} joint_state;

typedef struct solver {
    const sn_reach *reach;
    const sn_joint_limits *limits;
    sn_goals goals;
    int32_t count; /* of the joints that move the effector: all but the tip */
    sn_trs *chain;
    joint_state *joints;
    sn_vec3 effector;
    float length;
} solver;

size_t sn_chain_work_bytes(int32_t joint_count) {
    return (size_t)joint_count * (sizeof(sn_trs) + sizeof(joint_state));
}

static sn_vec3 unit_axis(int axis) {
    return (sn_vec3){axis == 0 ? 1.0F : 0.0F, axis == 1 ? 1.0F : 0.0F, axis == 2 ? 1.0F : 0.0F};
}

/* Returns how far the effector is from the goal. */
static float place_joints(solver *ik) {
    const sn_vec3 zero = {0, 0, 0};
    sn_matrix frame = matrix_from_parts(zero, quat_identity());
    sn_facing facing = {quat_identity(), 1};
    for (int32_t i = 0; i <= ik->count; i++) {
        const sn_trs *local = &ik->chain[i];
        sn_matrix own = matrix_from_parts(i == 0 ? zero : local->position, local->rotation);
        matrix_scale(&own, local->scale);
        frame = matrix_mul(&frame, &own);
        ik->joints[i].origin = matrix_point(&frame, zero);
        ik->joints[i].parent_facing = facing.rotation;
        facing = facing_of_child(facing, local->rotation, local->scale, ik->reach->joints[i].joint.scaled);
    }
    ik->effector = matrix_point(&frame, ik->goals.effector);
    return vec3_length(vec3_sub(ik->goals.point, ik->effector));
}

static sn_vec3 segment(const solver *ik, int32_t joint) {
    return vec3_sub(joint + 1 < ik->count ? ik->joints[joint + 1].origin : ik->effector,
                    ik->joints[joint].origin);
}

/* `turn` is in the space of the root's parent. */
static void turn_joint(const solver *ik, int32_t joint, sn_quat turn) {
    const sn_vec3 axis = quat_unrotate(ik->joints[joint].parent_facing, quat_vector(turn));
    ik->chain[joint].rotation =
        quat_normalize(quat_mul(quat_from_parts(axis, turn.w), ik->chain[joint].rotation));
}

static sn_quat swing_between(sn_vec3 from, sn_vec3 to) {
    const sn_vec3 line = vec3_direction(from, vec3_direction(to, unit_axis(1)));
    return quat_between(line, vec3_direction(to, line), vec3_any_across(line));
}

/* Each joint takes its own share of the swings above it, so one pass serves. */
static void straighten(solver *ik) {
    sn_quat above = quat_identity();
    for (int32_t i = 0; i < ik->count; i++) {
        const sn_quat swing = swing_between(segment(ik, i), quat_unrotate(above, ik->goals.point));
        turn_joint(ik, i, swing);
        above = quat_normalize(quat_mul(above, swing));
    }
    place_joints(ik);
}

/* A straight chain has no step that brings its end nearer, so it is curled a little first. */
static void curl(solver *ik) {
    const sn_trs *root = &ik->chain[0];
    const sn_vec3 signs = vec3_signs(root->scale);
    const sn_vec3 line =
        vec3_mul(signs, quat_unrotate(root->rotation, vec3_direction(ik->effector, unit_axis(1))));
    const sn_vec3 hinge = vec3_mul(signs, reach_straight_hinge(ik->reach, &ik->goals, root, line));
    const float half_angle = 0.1F / (float)ik->count * facing_of_scale(root->scale).sign;
    const sn_quat turn = quat_from_parts(vec3_scale(quat_rotate(root->rotation, hinge), half_angle), 1);
    for (int32_t i = 1; i < ik->count; i++) {
        turn_joint(ik, i, turn);
    }
    place_joints(ik);
}

static float hold_limits(solver *ik) {
    for (int32_t i = 0; i < ik->count; i++) {
        if (ik->limits[i].limited) {
            ik->chain[i].rotation = sn_limit_rotation(&ik->limits[i], ik->reach->joints[i].rest,
                                                      ik->chain[i].rotation, ik->joints[i].degrees);
        }
    }
    return place_joints(ik);
}

/* Swings the whole chain towards the goal, and twists it so that its bulge faces the pole. */
static float orient(solver *ik) {
    sn_quat turn = swing_between(ik->effector, ik->goals.point);
    if (ik->reach->has_pole) {
        const sn_vec3 line = vec3_direction(ik->goals.point, vec3_direction(ik->effector, unit_axis(1)));
        sn_vec3 sum = {0, 0, 0};
        for (int32_t i = 1; i < ik->count; i++) {
            sum = vec3_add(sum, ik->joints[i].origin);
        }
        const sn_vec3 bulge = vec3_across(quat_rotate(turn, sum), line);
        if (vec3_length(bulge) > 1e-4F * ik->length) {
            turn = quat_mul(reach_twist(line, vec3_direction(bulge, line), ik->goals.pole), turn);
        }
    }
    turn_joint(ik, 0, turn);
    return hold_limits(ik);
}

static void find_columns(const solver *ik, int32_t i) {
    joint_state *joint = &ik->joints[i];
    const sn_vec3 arm = vec3_scale(vec3_sub(ik->effector, joint->origin), 1 / ik->length);
    for (int axis = 0; axis < 3; axis++) {
        sn_vec3 direction = unit_axis(axis);
        if (ik->limits[i].limited) {
            /* Y turns in the rest pose's frame, X after Y, and Z after both. */
            const float before[3] = {axis == 2 ? joint->degrees[0] : 0, joint->degrees[1], 0};
            const sn_quat frame = sn_rotation_from_rest(ik->reach->joints[i].rest, before);
            direction = quat_rotate(quat_mul(joint->parent_facing, frame), direction);
        }
        joint->columns[axis] = vec3_cross(direction, arm);
    }
}

/* Solves (J·Jᵀ + damping) pull = error. An axis then turns by its column's part of the pull, in radians. */
static sn_vec3 solve_pull(const solver *ik, sn_vec3 error, float damping) {
    sn_vec3 rows[3] = {{damping, 0, 0}, {0, damping, 0}, {0, 0, damping}};
    for (int32_t i = 0; i < 3 * ik->count; i++) {
        const sn_vec3 column = ik->joints[i / 3].columns[i % 3];
        rows[0] = vec3_add(rows[0], vec3_scale(column, column.x));
        rows[1] = vec3_add(rows[1], vec3_scale(column, column.y));
        rows[2] = vec3_add(rows[2], vec3_scale(column, column.z));
    }
    const sn_vec3 first = vec3_cross(rows[1], rows[2]);
    const sn_vec3 scaled = {vec3_dot(first, error), vec3_dot(vec3_cross(rows[2], rows[0]), error),
                            vec3_dot(vec3_cross(rows[0], rows[1]), error)};
    return vec3_scale(scaled, lanes_reciprocal(vec3_dot(rows[0], first)));
}

static bool drop_blocked_axes(const solver *ik, sn_vec3 pull) {
    bool dropped = false;
    for (int32_t i = 0; i < ik->count; i++) {
        joint_state *joint = &ik->joints[i];
        for (int axis = 0; axis < 3 && ik->limits[i].limited; axis++) {
            const float change = vec3_dot(joint->columns[axis], pull);
            const bool at_low = joint->degrees[axis] <= ik->limits[i].low[axis];
            const bool at_high = joint->degrees[axis] >= ik->limits[i].high[axis];
            if (change != 0 && ((at_low && at_high) || (change < 0 ? at_low : at_high))) {
                joint->columns[axis] = (sn_vec3){0, 0, 0};
                dropped = true;
            }
        }
    }
    return dropped;
}

static void move_joint(const solver *ik, int32_t i, sn_vec3 pull) {
    joint_state *joint = &ik->joints[i];
    const sn_joint_limits *limits = &ik->limits[i];
    float radians[3];
    for (int axis = 0; axis < 3; axis++) {
        radians[axis] = lanes_clamp(vec3_dot(joint->columns[axis], pull), -1, 1);
    }
    joint->kept_rotation = ik->chain[i].rotation;
    memcpy(joint->kept_degrees, joint->degrees, sizeof joint->degrees);
    if (!limits->limited) {
        turn_joint(ik, i, quat_from_parts(vec3_scale(vec3_all(radians), 0.5F), 1));
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        joint->degrees[axis] = lanes_clamp(joint->degrees[axis] + radians[axis] * (float)(180 / SN_PI),
                                           limits->low[axis], limits->high[axis]);
    }
    ik->chain[i].rotation = sn_rotation_from_rest(ik->reach->joints[i].rest, joint->degrees);
}

static void take_step(const solver *ik, float damping) {
    const sn_vec3 error = vec3_scale(vec3_sub(ik->goals.point, ik->effector), 1 / ik->length);
    for (int32_t i = 0; i < ik->count; i++) {
        find_columns(ik, i);
    }
    sn_vec3 pull = solve_pull(ik, error, damping);
    for (int pass = 0; pass < BOUND_PASSES && drop_blocked_axes(ik, pull); pass++) {
        pull = solve_pull(ik, error, damping);
    }
    for (int32_t i = 0; i < ik->count; i++) {
        move_joint(ik, i, pull);
    }
}

static void undo_step(solver *ik) {
    for (int32_t i = 0; i < ik->count; i++) {
        ik->chain[i].rotation = ik->joints[i].kept_rotation;
        memcpy(ik->joints[i].degrees, ik->joints[i].kept_degrees, sizeof ik->joints[i].degrees);
    }
    place_joints(ik);
}

/* Damping in step with the miss keeps the first steps short, so that near goals give near poses. */
static float descend(solver *ik, float miss) {
    float caution = 1;
    for (int step = 0; step < MOST_STEPS && miss > CLOSE_ENOUGH * ik->length && caution < 1e4F; step++) {
        take_step(ik, caution * miss / ik->length + 1e-6F);
        const float after = place_joints(ik);
        if (after < miss) {
            miss = after;
            caution *= caution > 0.1F ? 0.7F : 1;
        } else {
            undo_step(ik);
            caution *= 4;
        }
    }
    return miss;
}

static float settle(solver *ik) {
    const float miss = descend(ik, orient(ik));
    return ik->reach->has_pole || miss > CLOSE_ENOUGH * ik->length ? descend(ik, orient(ik)) : miss;
}

/* Limits can trap the descent, so where it falls short it starts again from points within them. */
static void try_other_starts(solver *ik, float best) {
    static const float shares[] = {0.5F, 0.15F, 0.85F};
    for (int32_t i = 0; i < ik->count; i++) {
        ik->joints[i].best_rotation = ik->chain[i].rotation;
    }
    for (size_t start = 0; start < sizeof shares / sizeof *shares && best > CLEARLY_BETTER * ik->length;
         start++) {
        for (int32_t i = 0; i < ik->count; i++) {
            const sn_joint_limits *limits = &ik->limits[i];
            float degrees[3] = {0};
            for (int axis = 0; axis < 3 && limits->limited; axis++) {
                const float range = limits->high[axis] - limits->low[axis];
                degrees[axis] = isinf(range) ? 0 : limits->low[axis] + shares[start] * range;
            }
            ik->chain[i].rotation = limits->limited
                                        ? sn_rotation_from_rest(ik->reach->joints[i].rest, degrees)
                                        : ik->joints[i].first_rotation;
        }
        place_joints(ik);
        const float miss = settle(ik);
        if (miss < best - CLEARLY_BETTER * ik->length || miss <= CLOSE_ENOUGH * ik->length) {
            best = miss;
            for (int32_t i = 0; i < ik->count; i++) {
                ik->joints[i].best_rotation = ik->chain[i].rotation;
            }
        }
    }
    for (int32_t i = 0; i < ik->count; i++) {
        ik->chain[i].rotation = ik->joints[i].best_rotation;
    }
}

static void solve(solver *ik) {
    bool limited = false;
    place_joints(ik);
    for (int32_t i = 0; i < ik->count; i++) {
        ik->joints[i].first_rotation = ik->chain[i].rotation;
        ik->length += vec3_length(segment(ik, i));
        limited |= ik->limits[i].limited;
    }
    if (!(ik->length > 1e-15F && ik->length < 1e15F)) {
        return;
    }
    const float distance = vec3_length(ik->goals.point);
    const float span = vec3_length(ik->effector);
    if (ik->count == 2) {
        reach_two_bones(ik->reach, &ik->goals, ik->chain);
        place_joints(ik);
    } else if (distance >= ik->length) {
        straighten(ik);
    } else if (span > 0.99999F * ik->length && span - distance > CLOSE_ENOUGH * ik->length) {
        curl(ik);
    }
    if (limited) {
        hold_limits(ik);
        try_other_starts(ik, settle(ik));
    } else if (distance < ik->length || ik->count == 2) {
        settle(ik);
    }
}

void sn_chain_apply(const sn_view *view, const sn_reach *reach, const sn_joint_limits *limits, float weight,
                    void *work) {
    const int32_t tip = reach->count - 1;
    solver ik = {.reach = reach, .limits = limits, .count = tip, .chain = work};
    ik.joints = (void *)(ik.chain + reach->count);
    memset(ik.joints, 0, (size_t)reach->count * sizeof *ik.joints);
    for (int32_t i = 0; i <= tip; i++) {
        ik.chain[i] = view_trs(view, reach->joints[i].joint.bone);
    }
    ik.goals = reach_goals(view, reach, ik.chain);
    solve(&ik);
    if (reach->has_rotation) {
        reach_turn_tip(reach, &ik.goals, ik.chain);
    }
    if (reach->has_rotation && limits[tip].limited) {
        ik.chain[tip].rotation = sn_limit_rotation(&limits[tip], reach->joints[tip].rest,
                                                   ik.chain[tip].rotation, ik.joints[tip].degrees);
    }
    for (int32_t i = 0; i < tip + reach->has_rotation; i++) {
        view_turn(view, &reach->joints[i], ik.chain[i].rotation, weight);
    }
}
