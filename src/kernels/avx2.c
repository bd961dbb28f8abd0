#if defined(__GNUC__) && defined(__AVX2__)
#define SN_LANES_AVX2
#define SN_THIS_SIMD SINEW_SIMD_AVX2
#include "kernels/table.h"

const sn_kernels *const sn_avx2_kernels = &kernels;
#else
#include "kernels/kernels.h"

const sn_kernels *const sn_avx2_kernels = NULL;
#endif
