// __half, IEEE 754's binary16, and its pair __half2, on host and device. C sees only the raw bits.
#pragma once

// Programs test these to learn whether the types exist.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "vector_types.h"

__COCL_VECTOR(__half_raw, 2, unsigned short x)
__COCL_VECTOR(__half2_raw, 4, unsigned short x, y)

#ifdef __cplusplus
#define __COCL_F16 __half
#define __COCL_F16X2 __half2
#define __COCL_F16_RAW __half_raw
#define __COCL_F16X2_RAW __half2_raw
#define __COCL_F16_OTHER __nv_bfloat16
#define __COCL_F16_FORMAT __cocl::Half
#define __COCL_F16_NAME(before, after) before##half##after
#define __COCL_F16_LIBRARY(suffix) __cocl_half##suffix
#define __COCL_F16_BUILT_IN _Float16
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __COCL_F16_CONVERTS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __COCL_F16_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __COCL_F16X2_OPERATORS
#endif

extern "C++" {
#include "detail/float16_format.h"
#include "detail/float16_type.h"
#include "detail/float16_arithmetic.h"

__COCL_HD_INLINE __half2 __half2half2(__half a) { return {a, a}; }
}

#ifndef CUDA_NO_HALF
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif
