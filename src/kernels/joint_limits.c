#include "kernels/joint_limits.h"

#include "math/functions.h"

sn_quat sn_rotation_at_angles(const sn_joint_limits *limits, const float degrees[3]) {
    float offset[4];
    sn_rotation_from_degrees(degrees, offset);
    return quat_normalize(quat_mul(limits->zero, quat_all(offset)));
}

/* Goes to the bound that is nearer round the circle. Returns by how much. */
static float clamp_angle(const sn_joint_limits *limits, int axis, float degrees[3]) {
    if (isinf(limits->low[axis])) {
        return 0;
    }
    const double middle = ((double)limits->low[axis] + limits->high[axis]) / 2;
    const float angle = (float)(middle + remainder(degrees[axis] - middle, 360));
    degrees[axis] = lanes_clamp(angle, limits->low[axis], limits->high[axis]);
    return degrees[axis] - angle;
}

/* As X nears 90 degrees the axes of Y and Z come into line, so each makes up for what the other loses.
 * Returns whether any angle had to move. */
static bool clamp_angles(const sn_joint_limits *limits, float degrees[3]) {
    const float x_change = clamp_angle(limits, 0, degrees);
    double sine = 0;
    double cosine = 1;
    sn_sin_cos_degrees(degrees[0], &sine, &cosine);
    const float y_change = clamp_angle(limits, 1, degrees);
    degrees[2] += (float)sine * y_change;
    const float z_change = clamp_angle(limits, 2, degrees);
    degrees[1] += (float)sine * z_change;
    clamp_angle(limits, 1, degrees);
    return x_change != 0 || y_change != 0 || z_change != 0;
}

/* Every rotation has two sets of angles, and a knee that is bent past 90 degrees about X needs the second. */
static void find_angles(const sn_joint_limits *limits, sn_quat rotation, float degrees[3], float other[3]) {
    const sn_quat offset = quat_mul(quat_inverse(limits->zero), rotation);
    sn_degrees_from_rotation((const float[4]){offset.x, offset.y, offset.z, offset.w}, degrees);
    other[0] = 180 - degrees[0];
    other[1] = degrees[1] + 180;
    other[2] = degrees[2] + 180;
}

sn_quat sn_limit_rotation(const sn_joint_limits *limits, sn_quat rotation, float degrees[3]) {
    float other[3];
    find_angles(limits, rotation, degrees, other);
    if (!clamp_angles(limits, degrees)) {
        return rotation;
    }
    clamp_angles(limits, other);
    const sn_quat first = sn_rotation_at_angles(limits, degrees);
    const sn_quat second = sn_rotation_at_angles(limits, other);
    if (fabsf(quat_dot(first, rotation)) >= fabsf(quat_dot(second, rotation))) {
        return first;
    }
    memcpy(degrees, other, sizeof other);
    return second;
}

/* How far a set of angles is outside the bounds, and on the locked axis from 0. */
static float strangeness(const sn_joint_limits *limits, int locked, float degrees[3]) {
    float sum = (float)fabs(remainder(degrees[locked], 360));
    for (int axis = 0; axis < 3; axis++) {
        sum += fabsf(clamp_angle(limits, axis, degrees));
    }
    return sum;
}

static void close_one_lock(sn_joint_limits *limits, int axis, sn_quat rotation) {
    float first[3];
    float second[3];
    find_angles(limits, rotation, first, second);
    const bool is_first = strangeness(limits, axis, first) <= strangeness(limits, axis, second);
    limits->low[axis] = limits->high[axis] = is_first ? first[axis] : second[axis];
}

/* A hinge takes all but the twist about its free axis into its zero. Angles would not do: at 90 degrees about
 * X the other two leap. */
static void close_to_hinge(sn_joint_limits *limits, sn_quat rotation) {
    const sn_quat offset = quat_mul(quat_inverse(limits->zero), rotation);
    const bool *locked = limits->locked;
    const sn_quat twist = {locked[0] ? 0 : offset.x, locked[1] ? 0 : offset.y, locked[2] ? 0 : offset.z,
                           offset.w};
    limits->zero =
        quat_dot(twist, twist) > 1e-12F ? quat_normalize(quat_mul(rotation, quat_inverse(twist))) : rotation;
    for (int axis = 0; axis < 3; axis++) {
        if (locked[axis]) {
            limits->low[axis] = limits->high[axis] = 0;
        }
    }
}

void sn_close_locks(sn_joint_limits *limits, sn_quat rotation) {
    const bool *locked = limits->locked;
    const int count = locked[0] + locked[1] + locked[2];
    if (count == 1) {
        close_one_lock(limits, locked[1] + 2 * locked[2], rotation);
    } else if (count > 1) {
        close_to_hinge(limits, rotation);
    }
}
