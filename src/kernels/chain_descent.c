/* Damped least squares (Levenberg-Marquardt) over the joints' axes. A limited joint moves by its three
 * angles, and an angle that presses against its bound sits the step out. Resistance weighs each of a bone's
 * own axes. */
#include "kernels/chain_descent.h"

#include "math/functions.h"

enum { MOST_STEPS = 48, BOUND_PASSES = 3 };

float sn_chain_place(sn_chain *ik) {
    const sn_vec3 zero = {0, 0, 0};
    sn_matrix frame = matrix_from_parts(zero, quat_identity());
    sn_facing facing = {quat_identity(), 1};
    for (int32_t i = 0; i <= ik->count; i++) {
        const sn_trs *local = &ik->locals[i];
        sn_matrix own = matrix_from_parts(i == 0 ? zero : local->position, local->rotation);
        matrix_scale(&own, local->scale);
        ik->joints[i].parent_frame = frame;
        frame = matrix_mul(&frame, &own);
        ik->joints[i].origin = matrix_point(&frame, zero);
        ik->joints[i].parent_facing = facing.rotation;
        facing = facing_of_child(facing, local->rotation, local->scale, ik->reach->joints[i].joint.scaled);
    }
    ik->effector = matrix_point(&frame, ik->goals.effector);
    return vec3_length(vec3_sub(ik->goals.point, ik->effector));
}

void sn_chain_turn(const sn_chain *ik, int32_t joint, sn_quat turn) {
    const sn_vec3 axis = quat_unrotate(ik->joints[joint].parent_facing, quat_vector(turn));
    ik->locals[joint].rotation =
        quat_normalize(quat_mul(quat_from_parts(axis, turn.w), ik->locals[joint].rotation));
}

void sn_chain_keep(const sn_chain *ik, sn_kept_pose pose) {
    for (int32_t i = 0; i < ik->count; i++) {
        sn_chain_joint *joint = &ik->joints[i];
        joint->kept[pose].rotation = ik->locals[i].rotation;
        memcpy(joint->kept[pose].degrees, joint->degrees, sizeof joint->degrees);
    }
}

void sn_chain_restore(sn_chain *ik, sn_kept_pose pose) {
    for (int32_t i = 0; i < ik->count; i++) {
        sn_chain_joint *joint = &ik->joints[i];
        ik->locals[i].rotation = joint->kept[pose].rotation;
        memcpy(joint->degrees, joint->kept[pose].degrees, sizeof joint->degrees);
    }
    sn_chain_place(ik);
}

/* The axes and `arm`, from the joint to the effector, are in its parent's frame, so uneven scales count. */
static void find_columns(const sn_chain *ik, int32_t i, sn_vec3 arm) {
    sn_chain_joint *joint = &ik->joints[i];
    sn_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (ik->limits[i].limited) {
        /* Y turns in the rest pose's frame, X after Y, and Z after both. */
        const sn_quat rest = ik->limits[i].zero;
        double sine = 0;
        double cosine = 1;
        sn_sin_cos_degrees(joint->degrees[1], &sine, &cosine);
        axes[0] = quat_rotate(rest, (sn_vec3){(float)cosine, 0, (float)-sine});
        axes[1] = quat_rotate(rest, axes[1]);
        axes[2] = quat_rotate(ik->locals[i].rotation, axes[2]);
    }
    for (int axis = 0; axis < 3 && ik->resisting; axis++) {
        const sn_vec3 own =
            ik->limits[i].limited ? axes[axis] : quat_rotate(ik->locals[i].rotation, axes[axis]);
        axes[axis] = vec3_scale(own, joint->gains[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        const sn_vec3 motion = vec3_cross(axes[axis], vec3_scale(arm, 1 / ik->length));
        joint->columns[axis] = (sn_vec3){vec3_dot(matrix_row(&joint->parent_frame, 0), motion),
                                         vec3_dot(matrix_row(&joint->parent_frame, 1), motion),
                                         vec3_dot(matrix_row(&joint->parent_frame, 2), motion)};
    }
}

/* Solves (J·Jᵀ + damping) pull = error. An axis then turns by its column's part of the pull, in radians. */
static sn_vec3 solve_pull(const sn_chain *ik, sn_vec3 error, float damping) {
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

static bool drop_blocked_axes(const sn_chain *ik, sn_vec3 pull) {
    bool dropped = false;
    for (int32_t i = 0; i < ik->count; i++) {
        sn_chain_joint *joint = &ik->joints[i];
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

static void move_joint(const sn_chain *ik, int32_t i, sn_vec3 pull) {
    sn_chain_joint *joint = &ik->joints[i];
    const sn_joint_limits *limits = &ik->limits[i];
    float radians[3];
    for (int axis = 0; axis < 3; axis++) {
        const float gain = ik->resisting ? joint->gains[axis] : 1;
        radians[axis] = lanes_clamp(vec3_dot(joint->columns[axis], pull) * gain, -1, 1);
    }
    if (!limits->limited) {
        const sn_quat turn = quat_from_parts(vec3_scale(vec3_all(radians), 0.5F), 1);
        const sn_quat old = ik->locals[i].rotation;
        ik->locals[i].rotation = quat_normalize(ik->resisting ? quat_mul(old, turn) : quat_mul(turn, old));
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        joint->degrees[axis] = lanes_clamp(joint->degrees[axis] + radians[axis] * (float)(180 / SN_PI),
                                           limits->low[axis], limits->high[axis]);
    }
    ik->locals[i].rotation = sn_rotation_at_angles(limits, joint->degrees);
}

static void take_step(const sn_chain *ik, float damping) {
    const sn_vec3 error = vec3_scale(vec3_sub(ik->goals.point, ik->effector), 1 / ik->length);
    sn_vec3 arm = ik->goals.effector;
    for (int32_t i = ik->count; i >= 0; i--) {
        const sn_trs *local = &ik->locals[i];
        arm = quat_rotate(local->rotation, vec3_mul(local->scale, arm));
        find_columns(ik, i, arm);
        arm = vec3_add(arm, local->position);
    }
    sn_vec3 pull = solve_pull(ik, error, damping);
    for (int pass = 0; pass < BOUND_PASSES && drop_blocked_axes(ik, pull); pass++) {
        pull = solve_pull(ik, error, damping);
    }
    for (int32_t i = 0; i < ik->count; i++) {
        move_joint(ik, i, pull);
    }
}

/* Damping in step with the miss keeps the first steps short, so that near goals give near poses. */
float sn_chain_descend(sn_chain *ik, float miss) {
    const float close = SN_CLOSE_ENOUGH * ik->length;
    float caution = 1;
    for (int step = 0; step < MOST_STEPS && miss > close && caution < 1e4F; step++) {
        sn_chain_keep(ik, SN_BEFORE_STEP);
        take_step(ik, caution * miss / ik->length + 1e-6F);
        const float after = sn_chain_place(ik);
        const float change = fabsf(after - miss);
        if (after < miss) {
            miss = after;
            caution *= caution > 0.01F ? 0.6F : 1;
        } else {
            sn_chain_restore(ik, SN_BEFORE_STEP);
            caution *= 4;
        }
        if (change < close && change < 1e-4F * miss) {
            break;
        }
    }
    return miss;
}
