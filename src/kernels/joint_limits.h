/* Holds a joint's rotation within angles from its rest pose, or from another. */
#ifndef SN_JOINT_LIMITS_H
#define SN_JOINT_LIMITS_H

#include "math/quaternion.h"

/* Degrees about X, Y and Z, composed as Ry·Rx·Rz. A free axis has infinite bounds. */
typedef struct sn_joint_limits {
    bool limited, resists;
    bool locked[3];
    sn_quat zero; /* the local rotation at angles of 0 */
    float low[3], high[3];
    float resistance[3]; /* below 1 */
} sn_joint_limits;

sn_quat sn_rotation_at_angles(const sn_joint_limits *limits, const float degrees[3]);

/* Returns the rotation, or one near it that is allowed, and gives the angles of that. */
sn_quat sn_limit_rotation(const sn_joint_limits *limits, sn_quat rotation, float degrees[3]);

/* Turns locks into bounds that hold those axes as they are in `rotation`. */
void sn_close_locks(sn_joint_limits *limits, sn_quat rotation);

#endif
