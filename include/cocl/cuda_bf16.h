// __nv_bfloat16, the top half of a float, and its pair, on host and device. C sees only the raw
// bits.
#pragma once

// Programs test these to learn whether the types exist.
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

__COCL_VECTOR(__nv_bfloat16_raw, 2, unsigned short x)
__COCL_VECTOR(__nv_bfloat162_raw, 4, unsigned short x, y)

#ifdef __cplusplus
#define __COCL_F16 __nv_bfloat16
#define __COCL_F16X2 __nv_bfloat162
#define __COCL_F16_RAW __nv_bfloat16_raw
#define __COCL_F16X2_RAW __nv_bfloat162_raw
#define __COCL_F16_OTHER __half
#define __COCL_F16_FORMAT __cocl::Bfloat
#define __COCL_F16_NAME(before, after) before##bfloat16##after
#define __COCL_F16_LIBRARY(suffix) __cocl_bfloat##suffix
#define __COCL_F16_BUILT_IN __bf16
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __COCL_F16_CONVERTS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __COCL_F16_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __COCL_F16X2_OPERATORS
#endif

extern "C++" {
#include "detail/float16_format.h"
#include "detail/float16_type.h"
#include "detail/float16_arithmetic.h"

__COCL_HD_INLINE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
}

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif
