// The 8-bit floating-point storage types E4M3 and E5M2, alone and in twos and fours, on host and
// device. They only convert. E4M3 has no infinity, and its largest magnitude is its NaN.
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
#define __COCL_FP8_MODES __nv_saturation_t saturation, __nv_fp8_interpretation_t format

__COCL_HD_INLINE __nv_fp8_storage_t __nv_cvt_float_to_fp8(float value, __COCL_FP8_MODES) {
    const unsigned fraction = format == __NV_E4M3 ? 3 : 2,
                   largest = format == __NV_E4M3 ? 0x7e : 0x7b;
    const unsigned least_normal = format == __NV_E4M3 ? 121 : 113; // as a float's exponent field
    unsigned bits = __cocl::same_bits<unsigned>(value), magnitude = bits & 0x7fffffffu;
    if (magnitude > 0x7f800000u) return 0x7f;
    unsigned exponent = magnitude >> 23,
             lack = exponent < least_normal ? least_normal - exponent : 0;
    unsigned digits =
        lack ? (magnitude & 0x7fffffu) | 0x800000u : magnitude - ((least_normal - 1) << 23);
    unsigned dropped = 23 - fraction + (lack < 8 ? lack : 8);
    digits = (digits + (1u << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped;
    if (digits > largest) digits = largest + (saturation == __NV_NOSAT);
    return (__nv_fp8_storage_t)(digits | (bits >> 24 & 0x80));
}

__COCL_HD_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits,
                                                    __nv_fp8_interpretation_t format) {
    unsigned sign = (bits & 0x80u) << 8, magnitude = bits & 0x7fu;
    if (magnitude > (format == __NV_E4M3 ? 0x7eu : 0x7cu)) return {__cocl::float16_nan};
    if (format == __NV_E5M2) return {(unsigned short)(bits << 8)};
    return __float2half(256 * __cocl::Half::widen((unsigned short)(sign | magnitude << 7)));
}

__COCL_HD_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t bits,
                                                        __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)bits, format).x,
            __nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)(bits >> 8), format).x};
}

// `widen` makes a float of one element's value or bits.
#define __COCL_FP8_FROM_PAIR(name, Pair, widen)                                                    \
    __COCL_HD_INLINE __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(Pair pair,                   \
                                                                      __COCL_FP8_MODES) {          \
        return (__nv_fp8x2_storage_t)(__nv_cvt_float_to_fp8(widen(pair.x), saturation, format) |   \
                                      __nv_cvt_float_to_fp8(widen(pair.y), saturation, format)     \
                                          << 8);                                                   \
    }
#define __COCL_FP8_FROM(name, Type, Pair, widen, member)                                           \
    __COCL_HD_INLINE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(Type value, __COCL_FP8_MODES) {   \
        return __nv_cvt_float_to_fp8(widen(value member), saturation, format);                     \
    }                                                                                              \
    __COCL_FP8_FROM_PAIR(name, Pair, widen)
__COCL_FP8_FROM_PAIR(float, float2, )
__COCL_FP8_FROM(double, double, double2, __cocl::odd_float, )
__COCL_FP8_FROM(halfraw, __half_raw, __half2_raw, __cocl::Half::widen, .x)
__COCL_FP8_FROM(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __cocl::Bfloat::widen, .x)

namespace __cocl {
__COCL_HD_INLINE float odd_float(float value) { return value; }
__COCL_HD_INLINE float odd_float(__half value) { return __half2float(value); }
__COCL_HD_INLINE float odd_float(__nv_bfloat16 value) { return __bfloat162float(value); }

// What the types share: `Storage` holds one element in each byte. Conversions to them saturate.
template <class Storage, __nv_fp8_interpretation_t Format> struct Fp8 {
    Storage __x;

  protected:
    template <class Number> static __COCL_HD_INLINE unsigned pack(Number value) {
        return __nv_cvt_float_to_fp8(odd_float(value), __NV_SATFINITE, Format);
    }
    template <class Pair> static __COCL_HD_INLINE unsigned pack_two(Pair pair) {
        return pack(pair.x) | pack(pair.y) << 8;
    }
    __COCL_HD_INLINE __half half_at(int index) const {
        return __nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)(__x >> 8 * index), Format);
    }
    __COCL_HD_INLINE float at(int index) const { return __half2float(half_at(index)); }
};
} // namespace __cocl

#define __COCL_FP8_TO(Type, value)                                                                 \
    explicit __COCL_HD_INLINE operator Type() const { return value; }
#define __COCL_FP8_TO_INTEGER(Integer)                                                             \
    __COCL_FP8_TO(Integer, __cocl::to_integer<Integer>(at(0), cudaRoundZero))
#define __COCL_FP8_TO_INTEGERS(Signed)                                                             \
    __COCL_FP8_TO_INTEGER(signed Signed) __COCL_FP8_TO_INTEGER(unsigned Signed)

#define __COCL_FP8_TYPES(One, Two, Four, Format)                                                   \
    struct One : __cocl::Fp8<__nv_fp8_storage_t, Format> {                                         \
        One() = default;                                                                           \
        template <class Number> explicit __COCL_HD_INLINE One(Number value) {                      \
            __x = (__nv_fp8_storage_t)pack(value);                                                 \
        }                                                                                          \
        __COCL_FP8_TO(__half, half_at(0))                                                          \
        __COCL_FP8_TO(__nv_bfloat16, __float2bfloat16(at(0)))                                      \
        __COCL_FP8_TO(float, at(0))                                                                \
        __COCL_FP8_TO(double, at(0))                                                               \
        __COCL_FP8_TO(bool, (__x & 0x7f) != 0)                                                     \
        __COCL_FP8_TO_INTEGER(char)                                                                \
        __COCL_FP8_TO_INTEGERS(char)                                                               \
        __COCL_FP8_TO_INTEGERS(short)                                                              \
        __COCL_FP8_TO_INTEGERS(int)                                                                \
        __COCL_FP8_TO_INTEGERS(long)                                                               \
        __COCL_FP8_TO_INTEGERS(long long)                                                          \
    };                                                                                             \
    struct Two : __cocl::Fp8<__nv_fp8x2_storage_t, Format> {                                       \
        Two() = default;                                                                           \
        template <class Pair> explicit __COCL_HD_INLINE Two(Pair pair) {                           \
            __x = (__nv_fp8x2_storage_t)pack_two(pair);                                            \
        }                                                                                          \
        __COCL_FP8_TO(__half2, __half2(half_at(0), half_at(1)))                                    \
        __COCL_FP8_TO(float2, make_float2(at(0), at(1)))                                           \
    };                                                                                             \
    struct Four : __cocl::Fp8<__nv_fp8x4_storage_t, Format> {                                      \
        Four() = default;                                                                          \
        template <class Vector> explicit __COCL_HD_INLINE Four(Vector four) {                      \
            __x = pack_two(four) | pack(four.z) << 16 | pack(four.w) << 24;                        \
        }                                                                                          \
        template <class Pair> explicit __COCL_HD_INLINE Four(Pair low, Pair high) {                \
            __x = pack_two(low) | pack_two(high) << 16;                                            \
        }                                                                                          \
        __COCL_FP8_TO(float4, make_float4(at(0), at(1), at(2), at(3)))                             \
    };
__COCL_FP8_TYPES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
__COCL_FP8_TYPES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)
#endif
