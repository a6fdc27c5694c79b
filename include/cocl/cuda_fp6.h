// The 6-bit floating-point storage types E2M3 and E3M2, alone and in twos and fours, on host and
// device. Each element takes a byte. All values are finite, and a NaN converts to the largest.
#pragma once

#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__

#include "cuda_fp8.h"

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;
typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus
extern "C++" {
namespace __cocl {
typedef SignedMinifloat<2, 3> E2m3;
typedef SignedMinifloat<3, 2> E3m2;
} // namespace __cocl

__COCL_HD_INLINE __nv_fp6_storage_t __nv_cvt_float_to_fp6(float value,
                                                          __nv_fp6_interpretation_t format,
                                                          cudaRoundMode mode) {
    return (__nv_fp6_storage_t)(format == __NV_E2M3 ? __cocl::E2m3::narrow(value, mode)
                                                    : __cocl::E3m2::narrow(value, mode));
}

__COCL_HD_INLINE __half_raw __nv_cvt_fp6_to_halfraw(__nv_fp6_storage_t bits,
                                                    __nv_fp6_interpretation_t format) {
    return format == __NV_E2M3 ? __cocl::E2m3::to_half(bits) : __cocl::E3m2::to_half(bits);
}

__COCL_MINIFLOAT_CONVERSIONS(fp6, 8, __nv_fp6_interpretation_t, cudaRoundMode)
__COCL_MINIFLOAT_TYPES(fp6, e2m3, __cocl::E2m3, 8)
__COCL_MINIFLOAT_TYPES(fp6, e3m2, __cocl::E3m2, 8)
}
#endif
