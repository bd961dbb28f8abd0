#include "kernels/joint_limits.h"

#include "math/functions.h"

sn_quat sn_rotation_from_rest(const float rest[4], const float degrees[3]) {
    float offset[4];
    sn_rotation_from_degrees(degrees, offset);
    return quat_normalize(quat_mul(quat_all(rest), quat_all(offset)));
}

/* Each angle goes to the bound that is nearer round the circle. Returns whether any had to move. */
static bool clamp_angles(const sn_joint_limits *limits, float degrees[3]) {
    bool moved = false;
    for (int axis = 0; axis < 3; axis++) {
        if (isinf(limits->low[axis])) {
            continue;
        }
        const double middle = ((double)limits->low[axis] + limits->high[axis]) / 2;
        const float angle = (float)(middle + remainder(degrees[axis] - middle, 360));
        degrees[axis] = lanes_clamp(angle, limits->low[axis], limits->high[axis]);
        moved |= degrees[axis] != angle;
    }
    return moved;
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
