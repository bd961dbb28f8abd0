/* Four or eight lanes: GCC's and Clang's vector types, and the few intrinsics that they lack.
 * math/lanes_scalar.h says what each function means. Include math/lanes.h rather than this. */
#ifndef SN_LANES_VECTOR_H
#define SN_LANES_VECTOR_H

#if defined(SN_LANES_AVX2)
#include <immintrin.h>
#define LANE_COUNT 8
#elif defined(SN_LANES_SSE2)
#include <emmintrin.h>
#define LANE_COUNT 4
#else
#include <arm_neon.h>
#define LANE_COUNT 4
#endif

typedef float lanes __attribute__((vector_size(4 * LANE_COUNT)));
typedef int32_t lane_mask __attribute__((vector_size(4 * LANE_COUNT)));

/* Four floats, whatever the number of lanes: a row of a matrix. */
typedef float quad __attribute__((vector_size(16)));

/* Memory is reached through these, which may be unaligned and alias floats alone. */
typedef float stored_lanes __attribute__((vector_size(4 * LANE_COUNT), aligned(4)));
typedef float stored_quad __attribute__((vector_size(16), aligned(4)));

SN_INLINE lanes lanes_all(float value) {
    return value - (lanes){0};
}

SN_INLINE lanes lanes_load(const float *from) {
    return *(const stored_lanes *)from;
}

SN_INLINE void lanes_store(float *to, lanes value) {
    *(stored_lanes *)to = value;
}

SN_INLINE quad quad_load(const float *from) {
    return *(const stored_quad *)from;
}

SN_INLINE void quad_store(float *to, quad value) {
    *(stored_quad *)to = value;
}

SN_INLINE lanes lanes_abs(lanes value) {
    return (lanes)((lane_mask)value & INT32_MAX);
}

SN_INLINE lanes lanes_flip(lanes value, lanes sign) {
    return (lanes)((lane_mask)value ^ ((lane_mask)sign & INT32_MIN));
}

SN_INLINE lanes lanes_select(lane_mask mask, lanes if_set, lanes if_clear) {
#if defined(SN_LANES_AVX2)
    return _mm256_blendv_ps(if_clear, if_set, (lanes)mask);
#else
    return (lanes)((mask & (lane_mask)if_set) | (~mask & (lane_mask)if_clear));
#endif
}

#if defined(SN_LANES_AVX2)

SN_INLINE lanes lanes_sqrt(lanes value) {
    return _mm256_sqrt_ps(value);
}

SN_INLINE bool lanes_any(lane_mask mask) {
    return _mm256_movemask_ps((lanes)mask) != 0;
}

SN_INLINE lanes lanes_from_int16(const int16_t *from) {
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)from)));
}

SN_INLINE void lanes_weigh_keys(const int16_t *before, const int16_t *after, int32_t before_weight,
                                int32_t after_weight, lanes *first, lanes *second) {
    __m256i weights = _mm256_set1_epi32(after_weight << 16 | (before_weight & 0xFFFF));
    __m256i a = _mm256_loadu_si256((const __m256i *)before);
    __m256i b = _mm256_loadu_si256((const __m256i *)after);
    *first = _mm256_cvtepi32_ps(_mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), weights));
    *second = _mm256_cvtepi32_ps(_mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), weights));
}

/* Transposes each half of four vectors as a 4x4 matrix. Intel has two units for these shuffles, but one for
 * unpacking. */
SN_INLINE void lanes_transpose4(lanes v[4]) {
    lanes low01 = _mm256_shuffle_ps(v[0], v[1], 0x44);
    lanes high01 = _mm256_shuffle_ps(v[0], v[1], 0xEE);
    lanes low23 = _mm256_shuffle_ps(v[2], v[3], 0x44);
    lanes high23 = _mm256_shuffle_ps(v[2], v[3], 0xEE);
    v[0] = _mm256_shuffle_ps(low01, low23, 0x88);
    v[1] = _mm256_shuffle_ps(low01, low23, 0xDD);
    v[2] = _mm256_shuffle_ps(high01, high23, 0x88);
    v[3] = _mm256_shuffle_ps(high01, high23, 0xDD);
}

#elif defined(SN_LANES_SSE2)

SN_INLINE lanes lanes_sqrt(lanes value) {
    return _mm_sqrt_ps(value);
}

SN_INLINE bool lanes_any(lane_mask mask) {
    return _mm_movemask_ps((lanes)mask) != 0;
}

SN_INLINE lanes lanes_from_int16(const int16_t *from) {
    __m128i packed = _mm_loadl_epi64((const __m128i *)from);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(packed, packed), 16));
}

SN_INLINE void lanes_weigh_keys(const int16_t *before, const int16_t *after, int32_t before_weight,
                                int32_t after_weight, lanes *first, lanes *second) {
    __m128i weights = _mm_set1_epi32(after_weight << 16 | (before_weight & 0xFFFF));
    __m128i a = _mm_loadu_si128((const __m128i *)before);
    __m128i b = _mm_loadu_si128((const __m128i *)after);
    *first = _mm_cvtepi32_ps(_mm_madd_epi16(_mm_unpacklo_epi16(a, b), weights));
    *second = _mm_cvtepi32_ps(_mm_madd_epi16(_mm_unpackhi_epi16(a, b), weights));
}

SN_INLINE void lanes_transpose4(lanes v[4]) {
    lanes low01 = _mm_shuffle_ps(v[0], v[1], 0x44);
    lanes high01 = _mm_shuffle_ps(v[0], v[1], 0xEE);
    lanes low23 = _mm_shuffle_ps(v[2], v[3], 0x44);
    lanes high23 = _mm_shuffle_ps(v[2], v[3], 0xEE);
    v[0] = _mm_shuffle_ps(low01, low23, 0x88);
    v[1] = _mm_shuffle_ps(low01, low23, 0xDD);
    v[2] = _mm_shuffle_ps(high01, high23, 0x88);
    v[3] = _mm_shuffle_ps(high01, high23, 0xDD);
}

#else

SN_INLINE lanes lanes_sqrt(lanes value) {
    return (lanes)vsqrtq_f32((float32x4_t)value);
}

SN_INLINE bool lanes_any(lane_mask mask) {
    return vmaxvq_u32((uint32x4_t)mask) != 0;
}

SN_INLINE lanes lanes_from_int16(const int16_t *from) {
    return (lanes)vcvtq_f32_s32(vmovl_s16(vld1_s16(from)));
}

SN_INLINE void lanes_weigh_keys(const int16_t *before, const int16_t *after, int32_t before_weight,
                                int32_t after_weight, lanes *first, lanes *second) {
    int16x8_t a = vld1q_s16(before);
    int16x8_t b = vld1q_s16(after);
    int32x4_t low = vmull_n_s16(vget_low_s16(a), (int16_t)before_weight);
    int32x4_t high = vmull_high_n_s16(a, (int16_t)before_weight);
    *first = (lanes)vcvtq_f32_s32(vmlal_n_s16(low, vget_low_s16(b), (int16_t)after_weight));
    *second = (lanes)vcvtq_f32_s32(vmlal_high_n_s16(high, b, (int16_t)after_weight));
}

SN_INLINE void lanes_transpose4(lanes v[4]) {
    float32x4x2_t even = vzipq_f32((float32x4_t)v[0], (float32x4_t)v[2]);
    float32x4x2_t odd = vzipq_f32((float32x4_t)v[1], (float32x4_t)v[3]);
    v[0] = (lanes)vzip1q_f32(even.val[0], odd.val[0]);
    v[1] = (lanes)vzip2q_f32(even.val[0], odd.val[0]);
    v[2] = (lanes)vzip1q_f32(even.val[1], odd.val[1]);
    v[3] = (lanes)vzip2q_f32(even.val[1], odd.val[1]);
}

#endif

SN_INLINE void lanes_gather4(const float *const from[LANE_COUNT], int offset, lanes values[4]) {
    SN_UNROLL
    for (int i = 0; i < 4; i++) {
#if LANE_COUNT == 8
        values[i] = _mm256_set_m128(quad_load(from[i + 4] + offset), quad_load(from[i] + offset));
#else
        values[i] = quad_load(from[i] + offset);
#endif
    }
    lanes_transpose4(values);
}

/* Stores lane by lane in order, so the addresses may overlap. */
SN_INLINE void lanes_scatter4(float *const to[LANE_COUNT], size_t offset, const lanes values[4]) {
    lanes turned[4] = {values[0], values[1], values[2], values[3]};
    lanes_transpose4(turned);
    SN_UNROLL
    for (int i = 0; i < LANE_COUNT; i++) {
#if LANE_COUNT == 8
        quad_store(to[i] + offset,
                   i < 4 ? _mm256_castps256_ps128(turned[i & 3]) : _mm256_extractf128_ps(turned[i & 3], 1));
#else
        quad_store(to[i] + offset, turned[i]);
#endif
    }
}

#endif
