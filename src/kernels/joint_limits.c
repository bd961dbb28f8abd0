#include "kernels/joint_limits.h"

#include "math/functions.h"

sn_quat sn_rotation_from_rest(const float rest[4], const float degrees[3]) {
    float offset[4];
    sn_rotation_from_degrees(degrees, offset);
    return quat_normalize(quat_mul(quat_all(rest), quat_all(offset)));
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
sn_quat sn_limit_rotation(const sn_joint_limits *limits, const float rest[4], sn_quat rotation,
                          float degrees[3]) {
    const sn_quat offset = quat_mul(quat_inverse(quat_all(rest)), rotation);
    sn_degrees_from_rotation((const float[4]){offset.x, offset.y, offset.z, offset.w}, degrees);
    float other[3] = {180 - degrees[0], degrees[1] + 180, degrees[2] + 180};
    if (!clamp_angles(limits, degrees)) {
        return rotation;
    }
    clamp_angles(limits, other);
    const sn_quat first = sn_rotation_from_rest(rest, degrees);
    const sn_quat second = sn_rotation_from_rest(rest, other);
    if (fabsf(quat_dot(first, rotation)) >= fabsf(quat_dot(second, rotation))) {
        return first;
    }
    memcpy(degrees, other, sizeof other);
    return second;
}
