#define SN_THIS_SIMD SINEW_SIMD_SCALAR
#include "kernels/table.h"

const sn_kernels *const sn_scalar_kernels = &kernels;
