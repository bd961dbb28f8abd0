/* One lane: plain C, with no extensions. Include math/lanes.h rather than this. */
#ifndef SN_LANES_SCALAR_H
#define SN_LANES_SCALAR_H

#define LANE_COUNT 1
typedef float lanes;
typedef int lane_mask;

SN_INLINE lanes lanes_all(float value) {
    return value;
}

SN_INLINE lanes lanes_load(const float *from) {
    return *from;
}

SN_INLINE void lanes_store(float *to, lanes value) {
    *to = value;
}

SN_INLINE lanes lanes_sqrt(lanes value) {
    return sqrtf(value);
}

SN_INLINE lanes lanes_abs(lanes value) {
    return fabsf(value);
}

/* `value`, negated where the sign bit of `sign` is set. */
SN_INLINE lanes lanes_flip(lanes value, lanes sign) {
    return signbit(sign) ? -value : value;
}

SN_INLINE lanes lanes_select(lane_mask mask, lanes if_set, lanes if_clear) {
    return mask ? if_set : if_clear;
}

SN_INLINE bool lanes_any(lane_mask mask) {
    return mask != 0;
}

SN_INLINE lanes lanes_from_int16(const int16_t *from) {
    return *from;
}

/* Weighs the integers of two keys exactly. Each key holds two rows, four lanes of the one, then four of the
 * other; `before` and `after` point at the first row's first lane. */
SN_INLINE void lanes_weigh_keys(const int16_t *before, const int16_t *after, int32_t before_weight,
                                int32_t after_weight, lanes *first, lanes *second) {
    *first = (float)(before[0] * before_weight + after[0] * after_weight);
    *second = (float)(before[4] * before_weight + after[4] * after_weight);
}

/* Four neighbouring floats at each lane's own address, to and from four values. */
SN_INLINE void lanes_gather4(const float *const from[LANE_COUNT], int offset, lanes values[4]) {
    memcpy(values, from[0] + offset, 4 * sizeof(float));
}

SN_INLINE void lanes_scatter4(float *const to[LANE_COUNT], size_t offset, const lanes values[4]) {
    memcpy(to[0] + offset, values, 4 * sizeof(float));
}

#endif
