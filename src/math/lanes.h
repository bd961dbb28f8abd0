/* `lanes` is as many floats as the instruction set works on at once, and takes C's own operators.
 *
 * In ordinary code it is one float. A file that defines SN_LANES_AVX2, SN_LANES_SSE2 or SN_LANES_NEON first
 * gets a vector instead, and with it wide versions of all the maths built on this header. Types made of lanes
 * therefore never pass between such files and the others.
 *
 * Only add, subtract, multiply, divide and square root touch a value, so every width gives the same bits.
 * A comparison gives a lane_mask, which takes & and |. */
#ifndef SN_LANES_H
#define SN_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define SN_INLINE static inline __attribute__((always_inline))
#define SN_UNROLL _Pragma("GCC unroll 16")
/* Hides where a pointer points, so that the compiler does not keep every address derived from it at hand. */
#define SN_OPAQUE(pointer) __asm__("" : "+r"(pointer))
#define SN_LIKELY(condition) __builtin_expect(condition, 1)
/* Into the second cache, as the first is full of what is being worked on. */
#define SN_PREFETCH(address) __builtin_prefetch(address, 1, 2)
#define SN_PREFETCH_NEAR(address) __builtin_prefetch(address, 1, 3)
#else
#define SN_INLINE static inline
#define SN_UNROLL
#define SN_OPAQUE(pointer) ((void)(pointer))
#define SN_LIKELY(condition) (condition)
#define SN_PREFETCH(address) ((void)(address))
#define SN_PREFETCH_NEAR(address) ((void)(address))
#endif

#if defined(SN_LANES_AVX2) || defined(SN_LANES_SSE2) || defined(SN_LANES_NEON)
#include "math/lanes_vector.h"
#else
#include "math/lanes_scalar.h"
#endif

/* NaN gives `low`. */
SN_INLINE lanes lanes_clamp(lanes value, float low, float high) {
    value = lanes_select(value > low, value, lanes_all(low));
    return lanes_select(value < high, value, lanes_all(high));
}

/* 0 where the divisor is too small to divide by. */
SN_INLINE lanes lanes_reciprocal(lanes value) {
    lane_mask usable = lanes_abs(value) > 1e-30F;
    return lanes_select(usable, 1.0F / lanes_select(usable, value, lanes_all(1)), lanes_all(0));
}

#endif
