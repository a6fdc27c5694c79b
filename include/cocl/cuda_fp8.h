// The 8-bit floating-point storage types E4M3, E5M2 and E8M0, alone and in twos and fours, on host
// and device. They only convert. E4M3 has no infinity, and its largest magnitude is its NaN. E8M0
// is a bare exponent: a power of two, for scaling a block of other numbers.
#pragma once

#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
extern "C++" {
#include "detail/minifloat.h"

namespace __cocl {
// The magnitude after `Largest` is an infinity if there is room for NaNs above it.
template <unsigned ExponentBits, unsigned Largest> struct Fp8 {
    typedef SignedMinifloat<ExponentBits, 7 - ExponentBits> Finite;
    enum { nan = 0x7f, least_nan = Largest + 2 < 0x7f ? Largest + 2 : 0x7f };

    static __COCL_HD_INLINE unsigned narrow(float value,
                                            __nv_saturation_t saturation = __NV_SATFINITE) {
        unsigned limit = Largest + (saturation == __NV_NOSAT);
        return value != value ? (unsigned)nan
                              : Finite::round(same_bits<unsigned>(value), cudaRoundNearest, limit);
    }
    static __COCL_HD_INLINE __half_raw to_half(unsigned bits) {
        if ((bits & nan) >= least_nan) return {float16_nan};
        if (ExponentBits == 5) return {(unsigned short)(bits << 8)};
        return Finite::to_half(bits);
    }
    static __COCL_HD_INLINE float widen(unsigned bits) { return Half::widen(to_half(bits).x); }
};
typedef Fp8<4, 0x7e> E4m3;
typedef Fp8<5, 0x7b> E5m2;

// A float's exponent field. Only 0 means something else there: here it is 2^-127.
struct E8m0 {
    enum { nan = 0xff };

    static __COCL_HD_INLINE unsigned narrow(float value,
                                            __nv_saturation_t saturation = __NV_SATFINITE,
                                            cudaRoundMode mode = cudaRoundPosInf) {
        unsigned magnitude = same_bits<unsigned>(value) & 0x7fffffffu;
        if (magnitude > 0x7f800000u) return nan;
        if (mode == cudaRoundPosInf && magnitude > 0x400000u) magnitude += 0x7fffffu;
        return magnitude >> 23 == nan && saturation == __NV_SATFINITE ? nan - 1 : magnitude >> 23;
    }
    static __COCL_HD_INLINE unsigned short to_bfloat(unsigned bits) {
        return (unsigned short)(bits == nan ? (unsigned)float16_nan : bits ? bits << 7 : 0x40);
    }
    static __COCL_HD_INLINE float widen(unsigned bits) { return Bfloat::widen(to_bfloat(bits)); }
    static __COCL_HD_INLINE __half_raw to_half(unsigned bits) { return __float2half(widen(bits)); }
};
} // namespace __cocl

__COCL_HD_INLINE __nv_fp8_storage_t __nv_cvt_float_to_fp8(float value, __nv_saturation_t saturation,
                                                          __nv_fp8_interpretation_t format) {
    return (__nv_fp8_storage_t)(format == __NV_E4M3 ? __cocl::E4m3::narrow(value, saturation)
                                                    : __cocl::E5m2::narrow(value, saturation));
}

__COCL_HD_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits,
                                                    __nv_fp8_interpretation_t format) {
    return format == __NV_E4M3 ? __cocl::E4m3::to_half(bits) : __cocl::E5m2::to_half(bits);
}

__COCL_HD_INLINE __nv_fp8_storage_t __nv_cvt_float_to_e8m0(float value,
                                                           __nv_saturation_t saturation,
                                                           cudaRoundMode mode) {
    return (__nv_fp8_storage_t)__cocl::E8m0::narrow(value, saturation, mode);
}

__COCL_HD_INLINE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t bits) {
    return {__cocl::E8m0::to_bfloat(bits)};
}

__COCL_HD_INLINE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t bits) {
    return {__cocl::E8m0::to_bfloat(bits & 0xffu), __cocl::E8m0::to_bfloat(bits >> 8u)};
}

__COCL_MINIFLOAT_CONVERSIONS(fp8, 8, __nv_saturation_t, __nv_fp8_interpretation_t)
__COCL_MINIFLOAT_FROM_WIDE(bfloat162raw, e8m0, fp8, 8, __nv_saturation_t, cudaRoundMode)
__COCL_MINIFLOAT_TYPES(fp8, e4m3, __cocl::E4m3, 8)
__COCL_MINIFLOAT_TYPES(fp8, e5m2, __cocl::E5m2, 8)
__COCL_MINIFLOAT_TYPES(fp8, e8m0, __cocl::E8m0, 8)
}
#endif
