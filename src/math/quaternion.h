/* Rotations, one per lane. */
#ifndef SN_QUATERNION_H
#define SN_QUATERNION_H

#include "math/vector.h"

typedef struct sn_quat {
    lanes x, y, z, w;
} sn_quat;

SN_INLINE sn_quat quat_all(const float q[4]) {
    return (sn_quat){lanes_all(q[0]), lanes_all(q[1]), lanes_all(q[2]), lanes_all(q[3])};
}

SN_INLINE sn_quat quat_identity(void) {
    return (sn_quat){lanes_all(0), lanes_all(0), lanes_all(0), lanes_all(1)};
}

SN_INLINE sn_quat quat_from_parts(sn_vec3 vector, lanes w) {
    return (sn_quat){vector.x, vector.y, vector.z, w};
}

SN_INLINE sn_vec3 quat_vector(sn_quat q) {
    return (sn_vec3){q.x, q.y, q.z};
}

SN_INLINE sn_quat quat_inverse(sn_quat q) {
    return (sn_quat){-q.x, -q.y, -q.z, q.w};
}

SN_INLINE lanes quat_dot(sn_quat a, sn_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

SN_INLINE sn_quat quat_add(sn_quat a, sn_quat b) {
    return (sn_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

SN_INLINE sn_quat quat_scale(sn_quat q, lanes factor) {
    return (sn_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

SN_INLINE sn_quat quat_normalize(sn_quat q) {
    return quat_scale(q, 1.0F / lanes_sqrt(quat_dot(q, q)));
}

SN_INLINE sn_quat quat_select(lane_mask mask, sn_quat if_set, sn_quat if_clear) {
    return quat_from_parts(vec3_select(mask, quat_vector(if_set), quat_vector(if_clear)),
                           lanes_select(mask, if_set.w, if_clear.w));
}

/* `b` first, then `a`. */
SN_INLINE sn_quat quat_mul(sn_quat a, sn_quat b) {
    return (sn_quat){
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

SN_INLINE sn_vec3 quat_rotate(sn_quat q, sn_vec3 v) {
    sn_vec3 twice = vec3_cross(vec3_add(quat_vector(q), quat_vector(q)), v);
    return vec3_add(vec3_add(v, vec3_scale(twice, q.w)), vec3_cross(quat_vector(q), twice));
}

SN_INLINE sn_vec3 quat_unrotate(sn_quat q, sn_vec3 v) {
    return quat_rotate((sn_quat){q.x, q.y, q.z, -q.w}, v);
}

/* The shortest turn between two directions; if they are opposite, half a turn about `fallback_axis`.
 * Going by the vector halfway between them stays accurate right up to that point. */
SN_INLINE sn_quat quat_between(sn_vec3 from, sn_vec3 to, sn_vec3 fallback_axis) {
    sn_vec3 halfway = vec3_add(from, to);
    lanes squared = vec3_dot(halfway, halfway);
    return quat_normalize(quat_select(squared > 1e-10F,
                                      quat_from_parts(vec3_cross(from, halfway), squared * 0.5F),
                                      quat_from_parts(fallback_axis, lanes_all(0))));
}

/* The turn about `axis` between two directions that are square to it. It still has to be normalised. */
SN_INLINE sn_quat quat_direction_about(sn_vec3 axis, sn_vec3 from, sn_vec3 to) {
    sn_vec3 halfway = vec3_add(from, to);
    lanes squared = vec3_dot(halfway, halfway);
    lanes sine = lanes_select(squared > 1e-10F, vec3_dot(axis, vec3_cross(from, halfway)), lanes_all(1));
    return quat_from_parts(vec3_scale(axis, sine), squared * 0.5F);
}

SN_INLINE sn_quat quat_between_about(sn_vec3 axis, sn_vec3 from, sn_vec3 to) {
    return quat_normalize(quat_direction_about(axis, from, to));
}

/* Slerp is nlerp with another factor: t, plus a polynomial in one minus the cosine between the ends. These
 * are its coefficients for one t from 0 to 1. They are a minimax fit, and leave under 0.001 degrees. */
typedef struct sn_slerp_factor {
    lanes t, terms[4];
} sn_slerp_factor;

SN_INLINE sn_slerp_factor slerp_factor(lanes t) {
    lanes v = t * (t - 1.0F);
    lanes odd = v * (t - 0.5F);
    return (sn_slerp_factor){t,
                             {odd * 0.6639121F, odd * (0.3032029F + v * 0.6231696F),
                              odd * (-0.0065784F + v * (-0.0870405F + v * -0.1290637F)),
                              odd * (0.1801967F + v * (0.954281F + v * (1.9197457F + v * 1.3998003F)))}};
}

SN_INLINE lanes slerp_correction(const sn_slerp_factor *factor, lanes gap) {
    const lanes *terms = factor->terms;
    return gap * terms[0] + (gap * gap) * ((terms[1] + gap * terms[2]) + (gap * gap) * terms[3]);
}

SN_INLINE lanes slerp_corrected(const sn_slerp_factor *factor, lanes cosine) {
    lanes gap = 1.0F - lanes_abs(cosine);
    const lanes *terms = factor->terms;
    return (factor->t + gap * terms[0]) +
           (gap * gap) * ((terms[1] + gap * terms[2]) + (gap * gap) * terms[3]);
}

/* Goes the short way round. The result still has to be normalised. */
SN_INLINE sn_quat quat_slerp_direction(sn_quat from, sn_quat to, const sn_slerp_factor *factor) {
    lanes cosine = quat_dot(from, to);
    lanes t = slerp_corrected(factor, cosine);
    return quat_add(quat_scale(from, 1.0F - t), quat_scale(to, lanes_flip(t, cosine)));
}

/* The same from no rotation, for less. */
SN_INLINE sn_quat quat_part_direction(sn_quat q, const sn_slerp_factor *factor) {
    lanes t = slerp_corrected(factor, q.w);
    sn_quat part = quat_scale(q, lanes_flip(t, q.w));
    part.w += 1.0F - t;
    return part;
}

/* Slerp that keeps the bits of `from` at 0 and below, and gives those of `to` at 1 and above. */
SN_INLINE sn_quat quat_slerp(sn_quat from, sn_quat to, lanes t) {
    sn_quat result = to;
    if (lanes_any((t > 0.0F) & (t < 1.0F))) {
        sn_slerp_factor factor = slerp_factor(t);
        result = quat_select(t < 1.0F, quat_normalize(quat_slerp_direction(from, to, &factor)), to);
    }
    return quat_select(t > 0.0F, result, from);
}

/* A rotation done `times` over, from 0 up. The slerp polynomial only holds up to 1, so a larger power is
 * halved until it fits and the result squared as often. */
SN_INLINE sn_quat quat_power(sn_quat q, lanes times) {
    lanes halvings = lanes_all(0);
    for (lane_mask over = times > 1.0F; lanes_any(over); over = times > 1.0F) {
        times = lanes_select(over, times * 0.5F, times);
        halvings = lanes_select(over, halvings + 1.0F, halvings);
    }
    sn_slerp_factor factor = slerp_factor(times);
    sn_quat result = quat_normalize(quat_part_direction(q, &factor));
    while (lanes_any(halvings > 0.0F)) {
        result = quat_select(halvings > 0.0F, quat_normalize(quat_mul(result, result)), result);
        halvings -= 1.0F;
    }
    return result;
}

#endif
