/* Vectors of three, one per lane. */
#ifndef SN_VECTOR_H
#define SN_VECTOR_H

#include "math/lanes.h"

typedef struct sn_vec3 {
    lanes x, y, z;
#ifdef __TINYC__
    float padding; /* it stores 16 bytes of a returned struct of 12, over whatever lies next to it */
#endif
} sn_vec3;

SN_INLINE sn_vec3 vec3_all(const float v[3]) {
    return (sn_vec3){lanes_all(v[0]), lanes_all(v[1]), lanes_all(v[2])};
}

#if LANE_COUNT == 1
SN_INLINE void vec3_put(float to[3], sn_vec3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}
#endif

SN_INLINE sn_vec3 vec3_add(sn_vec3 a, sn_vec3 b) {
    return (sn_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

SN_INLINE sn_vec3 vec3_sub(sn_vec3 a, sn_vec3 b) {
    return (sn_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SN_INLINE sn_vec3 vec3_mul(sn_vec3 a, sn_vec3 b) {
    return (sn_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

SN_INLINE sn_vec3 vec3_scale(sn_vec3 v, lanes factor) {
    return (sn_vec3){v.x * factor, v.y * factor, v.z * factor};
}

SN_INLINE lanes vec3_dot(sn_vec3 a, sn_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SN_INLINE sn_vec3 vec3_cross(sn_vec3 a, sn_vec3 b) {
    return (sn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SN_INLINE lanes vec3_length(sn_vec3 v) {
    return lanes_sqrt(vec3_dot(v, v));
}

SN_INLINE sn_vec3 vec3_select(lane_mask mask, sn_vec3 if_set, sn_vec3 if_clear) {
    return (sn_vec3){lanes_select(mask, if_set.x, if_clear.x), lanes_select(mask, if_set.y, if_clear.y),
                     lanes_select(mask, if_set.z, if_clear.z)};
}

SN_INLINE sn_vec3 vec3_reciprocal(sn_vec3 v) {
    return (sn_vec3){lanes_reciprocal(v.x), lanes_reciprocal(v.y), lanes_reciprocal(v.z)};
}

/* Small enough to square, and never NaN. */
SN_INLINE sn_vec3 vec3_bounded(sn_vec3 v) {
    const float far = 1e15F;
    return (sn_vec3){lanes_clamp(v.x, -far, far), lanes_clamp(v.y, -far, far), lanes_clamp(v.z, -far, far)};
}

/* `v` at length 1, or `fallback` if its squared length is no more than `least`. */
SN_INLINE sn_vec3 vec3_direction_over(sn_vec3 v, lanes least, sn_vec3 fallback) {
    lanes squared = vec3_dot(v, v);
    lane_mask usable = squared > least;
    return vec3_select(usable, vec3_scale(v, 1.0F / lanes_sqrt(lanes_select(usable, squared, lanes_all(1)))),
                       fallback);
}

SN_INLINE sn_vec3 vec3_direction(sn_vec3 v, sn_vec3 fallback) {
    return vec3_direction_over(v, lanes_all(1e-30F), fallback);
}

/* The same where the length is at hand. */
SN_INLINE sn_vec3 vec3_over_length(sn_vec3 v, lanes length, sn_vec3 fallback) {
    lane_mask usable = length > 1e-15F;
    return vec3_select(usable, vec3_scale(v, 1.0F / lanes_select(usable, length, lanes_all(1))), fallback);
}

SN_INLINE sn_vec3 vec3_signs(sn_vec3 v) {
    const lanes one = lanes_all(1);
    return (sn_vec3){lanes_flip(one, v.x), lanes_flip(one, v.y), lanes_flip(one, v.z)};
}

/* The part of `v` that is square to a direction. */
SN_INLINE sn_vec3 vec3_across(sn_vec3 v, sn_vec3 direction) {
    return vec3_sub(v, vec3_scale(direction, vec3_dot(v, direction)));
}

/* Some direction that is square to the given one. */
SN_INLINE sn_vec3 vec3_any_across(sn_vec3 direction) {
    const lanes zero = lanes_all(0);
    sn_vec3 across =
        vec3_select(lanes_abs(direction.x) > lanes_abs(direction.z),
                    (sn_vec3){-direction.y, direction.x, zero}, (sn_vec3){zero, -direction.z, direction.y});
    return vec3_direction(across, (sn_vec3){lanes_all(1), zero, zero});
}

#endif
