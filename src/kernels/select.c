/* Chooses the kernels at run time. */
#include "kernels/kernels.h"

static bool processor_has_avx2(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    /* A game may load animators from a constructor, before the compiler's own has looked at the processor. */
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

const sn_kernels *sn_kernels_for(sinew_simd simd) {
    switch (simd) {
    case SINEW_SIMD_SCALAR:
        return sn_scalar_kernels;
    case SINEW_SIMD_SSE2:
        return sn_sse2_kernels;
    case SINEW_SIMD_AVX2:
        return processor_has_avx2() ? sn_avx2_kernels : NULL;
    case SINEW_SIMD_NEON:
        return sn_neon_kernels;
    case SINEW_SIMD_BEST:
        for (int wider = SINEW_SIMD_NEON; wider > SINEW_SIMD_SCALAR; wider--) {
            if (sn_kernels_for((sinew_simd)wider)) {
                return sn_kernels_for((sinew_simd)wider);
            }
        }
        return sn_scalar_kernels;
    default:
        return NULL;
    }
}

bool sinew_simd_available(sinew_simd simd) {
    return sn_kernels_for(simd) != NULL;
}
