// The 4-bit floating-point storage type E2M1, alone and in twos and fours, on host and device. Two
// elements share a byte. All values are finite, and a NaN converts to the largest.
#pragma once

#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__

#include "cuda_fp6.h"

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
extern "C++" {
namespace __cocl {
typedef SignedMinifloat<2, 1> E2m1;
} // namespace __cocl

__COCL_HD_INLINE __nv_fp4_storage_t __nv_cvt_float_to_fp4(float value, __nv_fp4_interpretation_t,
                                                          cudaRoundMode mode) {
    return (__nv_fp4_storage_t)__cocl::E2m1::narrow(value, mode);
}

__COCL_HD_INLINE __half_raw __nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t bits,
                                                    __nv_fp4_interpretation_t) {
    return __cocl::E2m1::to_half(bits);
}

__COCL_MINIFLOAT_CONVERSIONS(fp4, 4, __nv_fp4_interpretation_t, cudaRoundMode)
__COCL_MINIFLOAT_TYPES(fp4, e2m1, __cocl::E2m1, 4)
}
#endif
