#if defined(__GNUC__) && defined(__aarch64__)
#define SN_LANES_NEON
#define SN_THIS_SIMD SINEW_SIMD_NEON
#include "kernels/table.h"

const sn_kernels *const sn_neon_kernels = &kernels;
#else
#include "kernels/kernels.h"

const sn_kernels *const sn_neon_kernels = NULL;
#endif
