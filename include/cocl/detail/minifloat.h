// What cuda_fp8.h, cuda_fp6.h and cuda_fp4.h share. A minifloat is a floating-point number of at
// most 8 bits, which is only stored and converted. Every conversion to one starts from a float:
// odd_float (float16_format.h) first cuts a wider number in a way that keeps its rounding right.
#pragma once

#include "../cuda_bf16.h"

namespace __cocl {
__COCL_HD_INLINE float odd_float(float value) { return value; }
__COCL_HD_INLINE float odd_float(__half value) { return __half2float(value); }
__COCL_HD_INLINE float odd_float(__nv_bfloat16 value) { return __bfloat162float(value); }

// A format with a sign, an exponent and a fraction, as in IEEE 754.
template <unsigned ExponentBits, unsigned FractionBits> struct SignedMinifloat {
    static constexpr unsigned sign = 1u << (ExponentBits + FractionBits);
    static constexpr unsigned bias = (1u << (ExponentBits - 1)) - 1;

    // Takes a float's bits. A magnitude that is too large, or a NaN's, becomes `limit`.
    static __COCL_HD_INLINE unsigned round(unsigned bits, cudaRoundMode mode, unsigned limit) {
        const unsigned least_normal = 128 - bias; // as a float's exponent field
        unsigned magnitude = bits & 0x7fffffffu, exponent = magnitude >> 23;
        unsigned lack = exponent < least_normal ? least_normal - exponent : 0;
        unsigned digits = lack ? (magnitude & 0x7fffffu) | (exponent ? 0x800000u : 0)
                               : magnitude - ((least_normal - 1) << 23);
        unsigned dropped = 23 - FractionBits + (lack < 8 ? lack : 8);
        if (mode == cudaRoundNearest)
            digits += (1u << (dropped - 1)) - 1 + (digits >> dropped & 1);
        else if (mode == (bits >> 31 ? cudaRoundMinInf : cudaRoundPosInf))
            digits += (1u << dropped) - 1;
        digits >>= dropped;
        return (digits < limit ? digits : limit) | (bits >> 31 ? sign : 0);
    }

    // These three are right as they stand for a format whose values are all finite.
    static __COCL_HD_INLINE unsigned narrow(float value, cudaRoundMode mode = cudaRoundNearest) {
        return round(value != value ? 0x7fffffffu : same_bits<unsigned>(value), mode, sign - 1);
    }
    static __COCL_HD_INLINE float widen(unsigned bits) {
        unsigned half = (bits & sign ? 0x8000u : 0) | (bits & (sign - 1)) << (10 - FractionBits);
        return (1 << (15 - bias)) * Half::widen((unsigned short)half);
    }
    static __COCL_HD_INLINE __half_raw to_half(unsigned bits) { return __float2half(widen(bits)); }
};

// `Storage` holds elements of `Stride` bits, the first of them lowest.
template <class Storage, class Format, int Stride> struct Minifloats {
    Storage __x;

  protected:
    template <class Number> static __COCL_HD_INLINE unsigned pack(Number value) {
        return Format::narrow(odd_float(value));
    }
    template <class First, class Second>
    static __COCL_HD_INLINE unsigned pack(First first, Second second) {
        return pack(first) | pack(second) << Stride;
    }
    __COCL_HD_INLINE unsigned bits_at(int index) const {
        return (unsigned)__x >> Stride * index & ((1u << Stride) - 1);
    }
    __COCL_HD_INLINE float at(int index) const { return Format::widen(bits_at(index)); }
    __COCL_HD_INLINE __half half_at(int index) const { return Format::to_half(bits_at(index)); }
};
} // namespace __cocl

#define __COCL_MINIFLOAT_TO(Type, value)                                                           \
    explicit __COCL_HD_INLINE operator Type() const { return value; }
#define __COCL_MINIFLOAT_TO_INTEGER(Integer)                                                       \
    __COCL_MINIFLOAT_TO(Integer, __cocl::to_integer<Integer>(at(0), cudaRoundZero))
#define __COCL_MINIFLOAT_TO_INTEGERS(Size)                                                         \
    __COCL_MINIFLOAT_TO_INTEGER(signed Size) __COCL_MINIFLOAT_TO_INTEGER(unsigned Size)

// Defines the types for one, two and four elements, such as __nv_fp8x2_e4m3 from (fp8, e4m3).
#define __COCL_MINIFLOAT_TYPES(family, name, Format, stride)                                       \
    struct __nv_##family##_##name                                                                  \
        : __cocl::Minifloats<__nv_##family##_storage_t, Format, stride> {                          \
        __nv_##family##_##name() = default;                                                        \
        template <class Number> explicit __COCL_HD_INLINE __nv_##family##_##name(Number value) {   \
            __x = (decltype(__x))pack(value);                                                      \
        }                                                                                          \
        __COCL_MINIFLOAT_TO(__half, half_at(0))                                                    \
        __COCL_MINIFLOAT_TO(__nv_bfloat16, __float2bfloat16(at(0)))                                \
        __COCL_MINIFLOAT_TO(float, at(0))                                                          \
        __COCL_MINIFLOAT_TO(double, at(0))                                                         \
        __COCL_MINIFLOAT_TO(bool, __cocl::same_bits<unsigned>(at(0)) << 1 != 0)                    \
        __COCL_MINIFLOAT_TO_INTEGER(char)                                                          \
        __COCL_MINIFLOAT_TO_INTEGERS(char)                                                         \
        __COCL_MINIFLOAT_TO_INTEGERS(short)                                                        \
        __COCL_MINIFLOAT_TO_INTEGERS(int)                                                          \
        __COCL_MINIFLOAT_TO_INTEGERS(long)                                                         \
        __COCL_MINIFLOAT_TO_INTEGERS(long long)                                                    \
    };                                                                                             \
    struct __nv_##family##x2_##name                                                                \
        : __cocl::Minifloats<__nv_##family##x2_storage_t, Format, stride> {                        \
        __nv_##family##x2_##name() = default;                                                      \
        template <class Pair> explicit __COCL_HD_INLINE __nv_##family##x2_##name(Pair pair) {      \
            __x = (decltype(__x))pack(pair.x, pair.y);                                             \
        }                                                                                          \
        __COCL_MINIFLOAT_TO(__half2, __half2(half_at(0), half_at(1)))                              \
        __COCL_MINIFLOAT_TO(__nv_bfloat162, __floats2bfloat162_rn(at(0), at(1)))                   \
        __COCL_MINIFLOAT_TO(float2, make_float2(at(0), at(1)))                                     \
    };                                                                                             \
    struct __nv_##family##x4_##name                                                                \
        : __cocl::Minifloats<__nv_##family##x4_storage_t, Format, stride> {                        \
        __nv_##family##x4_##name() = default;                                                      \
        template <class Vector> explicit __COCL_HD_INLINE __nv_##family##x4_##name(Vector four) {  \
            __x = (decltype(__x))(pack(four.x, four.y) | pack(four.z, four.w) << 2 * (stride));    \
        }                                                                                          \
        template <class Pair>                                                                      \
        explicit __COCL_HD_INLINE __nv_##family##x4_##name(Pair low, Pair high) {                  \
            __x = (decltype(__x))(pack(low.x, low.y) | pack(high.x, high.y) << 2 * (stride));      \
        }                                                                                          \
        __COCL_MINIFLOAT_TO(float4, make_float4(at(0), at(1), at(2), at(3)))                       \
    };

// Given __nv_cvt_float_to_TO, whose further parameters have the types A and B, these define the
// same conversion from other numbers, and from pairs.
#define __COCL_MINIFLOAT_FROM_ONE(from, Type, as_float, to, family, A, B)                          \
    __COCL_HD_INLINE __nv_##family##_storage_t __nv_cvt_##from##_to_##to(Type value, A a, B b) {   \
        return __nv_cvt_float_to_##to(as_float, a, b);                                             \
    }
#define __COCL_MINIFLOAT_FROM_TWO(from, Pair, widen, to, family, stride, A, B)                     \
    __COCL_HD_INLINE __nv_##family##x2_storage_t __nv_cvt_##from##_to_##to##x2(Pair pair, A a,     \
                                                                               B b) {              \
        return (__nv_##family##x2_storage_t)(__nv_cvt_float_to_##to(widen(pair.x), a, b) |         \
                                             __nv_cvt_float_to_##to(widen(pair.y), a, b)           \
                                                 << (stride));                                     \
    }
#define __COCL_MINIFLOAT_FROM_WIDE(bfloat_pair, to, family, stride, A, B)                          \
    __COCL_MINIFLOAT_FROM_ONE(double, double, __cocl::odd_float(value), to, family, A, B)          \
    __COCL_MINIFLOAT_FROM_ONE(bfloat16raw, __nv_bfloat16_raw, __cocl::Bfloat::widen(value.x), to,  \
                              family, A, B)                                                        \
    __COCL_MINIFLOAT_FROM_TWO(float2, float2, , to, family, stride, A, B)                          \
    __COCL_MINIFLOAT_FROM_TWO(double2, double2, __cocl::odd_float, to, family, stride, A, B)       \
    __COCL_MINIFLOAT_FROM_TWO(bfloat_pair, __nv_bfloat162_raw, __cocl::Bfloat::widen, to, family,  \
                              stride, A, B)

// All of those, and the conversion of a pair to halves, given that of one element.
#define __COCL_MINIFLOAT_CONVERSIONS(family, stride, A, B)                                         \
    __COCL_MINIFLOAT_FROM_WIDE(bfloat16raw2, family, family, stride, A, B)                         \
    __COCL_MINIFLOAT_FROM_ONE(halfraw, __half_raw, __cocl::Half::widen(value.x), family, family,   \
                              A, B)                                                                \
    __COCL_MINIFLOAT_FROM_TWO(halfraw2, __half2_raw, __cocl::Half::widen, family, family, stride,  \
                              A, B)                                                                \
    __COCL_HD_INLINE __half2_raw __nv_cvt_##family##x2_to_halfraw2(                                \
        __nv_##family##x2_storage_t bits, __nv_##family##_interpretation_t format) {               \
        return {__nv_cvt_##family##_to_halfraw((unsigned char)bits, format).x,                     \
                __nv_cvt_##family##_to_halfraw((unsigned char)(bits >> (stride)), format).x};      \
    }
