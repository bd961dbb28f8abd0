#include "animator/footing.h"

#include "math/functions.h"

static const sn_vec3 up = {0, 1, 0};

float sn_follow_share(float dt, float seconds) {
    return (float)sn_approach((double)dt / seconds);
}

sn_quat sn_footing_turn(const sn_foot *foot, const sn_footing *footing) {
    return quat_mul(quat_between(up, footing->patch.normal, foot->heading),
                    quat_between_about(up, foot->heading, footing->heading));
}

sn_vec3 sn_footing_point(const sn_foot *foot, const sn_footing *footing, sn_quat turn, sn_vec3 point) {
    const sn_vec3 own = vec3_sub(point, (sn_vec3){foot->spot.x, footing->sink, foot->spot.z});
    return vec3_add(footing->patch.point, quat_rotate(turn, own));
}

sn_vec3 sn_sole_point(const sn_foot *foot, const sn_footing *footing, sn_quat turn, int which) {
    /* What the pose has under its own floor is not the ground's doing. */
    sn_vec3 point = foot->points[which];
    point.y = fmaxf(point.y, footing->sink);
    return sn_footing_point(foot, footing, turn, point);
}
