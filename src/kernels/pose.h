/* How a pose lies in memory.
 *
 * A pose is an array of rows, each SN_ROW floats. Bones go in groups of that many, one to a lane, and a group
 * has ten rows: rotation, position and scale. The morph weights follow the last group.
 *
 * Code on one lane reaches a bone by its address, sn_bone_at. Code that works across a crowd's instances sees
 * a pose in which each bone is a group of its own, with an instance in each lane. Either way a bone's values
 * are one row apart, so the functions below serve both. */
#ifndef SN_POSE_H
#define SN_POSE_H

#include "math/quaternion.h"

enum {
    SN_ROW = 8,
    SN_ROTATION_AT = 0,
    SN_POSITION_AT = 4 * SN_ROW,
    SN_SCALE_AT = 7 * SN_ROW,
    SN_GROUP = 10 * SN_ROW
};

/* Steps through a row as wide as the lanes allow. */
#define SN_EACH_LANE_RUN(lane) for (int(lane) = 0; (lane) < SN_ROW; (lane) += LANE_COUNT)

SN_INLINE uint32_t sn_bone_at(int32_t bone) {
    return (uint32_t)bone / SN_ROW * SN_GROUP + (uint32_t)bone % SN_ROW;
}

/* The bone that has a place in any of its rows. */
SN_INLINE int32_t sn_bone_of(uint32_t at) {
    return (int32_t)(at / SN_GROUP * SN_ROW + at % SN_ROW);
}

SN_INLINE sn_vec3 vec3_load(const float *rows) {
    return (sn_vec3){lanes_load(rows), lanes_load(rows + SN_ROW), lanes_load(rows + 2 * SN_ROW)};
}

SN_INLINE void vec3_store(float *rows, sn_vec3 v) {
    lanes_store(rows, v.x);
    lanes_store(rows + SN_ROW, v.y);
    lanes_store(rows + 2 * SN_ROW, v.z);
}

SN_INLINE sn_quat quat_load(const float *rows) {
    return quat_from_parts(vec3_load(rows), lanes_load(rows + 3 * SN_ROW));
}

SN_INLINE void quat_store(float *rows, sn_quat q) {
    vec3_store(rows, quat_vector(q));
    lanes_store(rows + 3 * SN_ROW, q.w);
}

#endif
