/* Holds a joint's rotation within angles from its rest pose. */
#ifndef SN_JOINT_LIMITS_H
#define SN_JOINT_LIMITS_H

#include "math/quaternion.h"

/* Degrees about X, Y and Z, composed as Ry·Rx·Rz. A free axis has infinite bounds. */
typedef struct sn_joint_limits {
    bool limited;
    float low[3], high[3];
} sn_joint_limits;

sn_quat sn_rotation_from_rest(const float rest[4], const float degrees[3]);

/* Returns the rotation, or one near it that is allowed, and gives the angles of that. */
sn_quat sn_limit_rotation(const sn_joint_limits *limits, const float rest[4], sn_quat rotation,
                          float degrees[3]);

#endif
