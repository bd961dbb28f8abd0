#if defined(__GNUC__) && defined(__SSE2__)
#define SN_LANES_SSE2
#define SN_THIS_SIMD SINEW_SIMD_SSE2
#include "kernels/table.h"

const sn_kernels *const sn_sse2_kernels = &kernels;
#else
#include "kernels/kernels.h"

const sn_kernels *const sn_sse2_kernels = NULL;
#endif
