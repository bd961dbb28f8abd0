/* One rotation in one register, for chains of products that each wait for the last, where lanes across bones
 * are of no use. Both forms do the same operations on each part, so they give the same bits. */
#ifndef SN_PACKED_QUAT_H
#define SN_PACKED_QUAT_H

#include "math/quaternion.h"

#if defined(__GNUC__)

typedef float sn_packed __attribute__((vector_size(16)));

#define PACKED(x, y, z, w) ((sn_packed){x, y, z, w})
#define PACKED_PART(q, i) ((q)[i])

SN_INLINE sn_packed packed_add(sn_packed a, sn_packed b) {
    return a + b;
}

SN_INLINE sn_packed packed_times(sn_packed a, sn_packed b) {
    return a * b;
}

#else

typedef struct sn_packed {
    float parts[4];
} sn_packed;

#define PACKED(x, y, z, w) ((sn_packed){{x, y, z, w}})
#define PACKED_PART(q, i) ((q).parts[i])

SN_INLINE sn_packed packed_add(sn_packed a, sn_packed b) {
    return PACKED(a.parts[0] + b.parts[0], a.parts[1] + b.parts[1], a.parts[2] + b.parts[2],
                  a.parts[3] + b.parts[3]);
}

SN_INLINE sn_packed packed_times(sn_packed a, sn_packed b) {
    return PACKED(a.parts[0] * b.parts[0], a.parts[1] * b.parts[1], a.parts[2] * b.parts[2],
                  a.parts[3] * b.parts[3]);
}

#endif

#define PACKED_ORDER(q, a, b, c, d)                                                                          \
    PACKED(PACKED_PART(q, a), PACKED_PART(q, b), PACKED_PART(q, c), PACKED_PART(q, d))

SN_INLINE sn_packed packed_of(sn_quat q) {
    return PACKED(q.x, q.y, q.z, q.w);
}

SN_INLINE sn_quat quat_of_packed(sn_packed q) {
    return (sn_quat){PACKED_PART(q, 0), PACKED_PART(q, 1), PACKED_PART(q, 2), PACKED_PART(q, 3)};
}

SN_INLINE sn_packed packed_scale(sn_packed q, float factor) {
    return packed_times(q, PACKED(factor, factor, factor, factor));
}

SN_INLINE sn_packed packed_inverse(sn_packed q) {
    return packed_times(q, PACKED(-1, -1, -1, 1));
}

/* `b` first, then `a`. */
SN_INLINE sn_packed packed_mul(sn_packed a, sn_packed b) {
    const sn_packed by_w = packed_times(PACKED_ORDER(a, 3, 3, 3, 3), b);
    const sn_packed by_b = packed_times(PACKED_ORDER(a, 0, 1, 2, 0), PACKED_ORDER(b, 3, 3, 3, 0));
    const sn_packed ahead = packed_times(PACKED_ORDER(a, 1, 2, 0, 1), PACKED_ORDER(b, 2, 0, 1, 1));
    const sn_packed back = packed_times(PACKED_ORDER(a, 2, 0, 1, 2), PACKED_ORDER(b, 1, 2, 0, 2));
    return packed_add(packed_add(by_w, packed_scale(back, -1)),
                      packed_times(packed_add(by_b, ahead), PACKED(1, 1, 1, -1)));
}

SN_INLINE sn_packed packed_normalize(sn_packed q) {
    const sn_packed squares = packed_times(q, q);
    const sn_packed pairs = packed_add(squares, PACKED_ORDER(squares, 1, 0, 3, 2));
    return packed_scale(q, 1.0F / lanes_sqrt(PACKED_PART(pairs, 0) + PACKED_PART(pairs, 2)));
}

#endif
