// Conversions and arithmetic on the bits of a 16-bit float: a half or a bfloat. Each format rounds
// floats to nearest, by lib/device on the device and in software on the host. Every other
// conversion is built on that one, the same way for both formats and both sides.
#pragma once

#include "../device_types.h"
#include "../vector_functions.h"

#ifdef __CUDACC__
#include "../device_functions.h"

#define __COCL_FLOAT16_ARITHMETIC(name, Bits)                                                      \
    __COCL_PURE Bits __cocl_##name##_add(Bits a, Bits b);                                          \
    __COCL_PURE Bits __cocl_##name##_sub(Bits a, Bits b);                                          \
    __COCL_PURE Bits __cocl_##name##_mul(Bits a, Bits b);                                          \
    __COCL_PURE Bits __cocl_##name##_max(Bits a, Bits b);                                          \
    __COCL_PURE Bits __cocl_##name##_min(Bits a, Bits b);                                          \
    __COCL_PURE Bits __cocl_##name##_max_nan(Bits a, Bits b);                                      \
    __COCL_PURE Bits __cocl_##name##_min_nan(Bits a, Bits b);                                      \
    __COCL_PURE Bits __cocl_##name##_fma(Bits a, Bits b, Bits c);
extern "C" {
__COCL_FLOAT16_ARITHMETIC(half, unsigned short)
__COCL_FLOAT16_ARITHMETIC(half2, unsigned)
__COCL_FLOAT16_ARITHMETIC(bfloat, unsigned short)
__COCL_FLOAT16_ARITHMETIC(bfloat2, unsigned)
__COCL_PURE unsigned short __cocl_bfloat_from_float(float value);
}
#endif

namespace __cocl {
enum { float16_sign = 0x8000, float16_nan = 0x7fff };

template <class Left, class Right> struct IfSame {};
template <class Type> struct IfSame<Type, Type> { typedef void type; };

template <class To, class From> __COCL_HD_INLINE To same_bits(From from) {
    To to;
    __builtin_memcpy((void *)&to, &from, sizeof to);
    return to;
}

struct Half {
    enum { infinity = 0x7c00, one = 0x3c00 };

    static __COCL_HD_INLINE float widen(unsigned short bits) {
#ifdef __CUDA_ARCH__
        return (float)same_bits<_Float16>(bits);
#else
        unsigned magnitude = bits & 0x7fffu;
        if (magnitude > infinity) return same_bits<float>(0x7fffffffu);
        float value = magnitude == infinity ? __builtin_inff()
                      : magnitude < 0x400   ? (float)magnitude / (1 << 24)
                                            : same_bits<float>((magnitude << 13) + 0x38000000u);
        return bits & float16_sign ? -value : value;
#endif
    }

    static __COCL_HD_INLINE unsigned short nearest(float value) {
#ifdef __CUDA_ARCH__
        return same_bits<unsigned short>((_Float16)value);
#else
        unsigned bits = same_bits<unsigned>(value), magnitude = bits & 0x7fffffffu;
        unsigned exponent = magnitude >> 23, sign = bits >> 16 & float16_sign;
        if (magnitude > 0x7f800000u) return float16_nan;
        if (exponent < 102 || exponent > 142)
            return (unsigned short)(exponent < 102 ? sign : sign | infinity);
        bool denormal = exponent < 113;
        unsigned digits = denormal ? (magnitude & 0x7fffffu) | 0x800000u : magnitude - 0x38000000u;
        unsigned dropped = denormal ? 126 - exponent : 13;
        digits += (1u << (dropped - 1)) - 1 + (digits >> dropped & 1);
        return (unsigned short)(sign | digits >> dropped);
#endif
    }
};

struct Bfloat {
    enum { infinity = 0x7f80, one = 0x3f80 };

    static __COCL_HD_INLINE float widen(unsigned short bits) {
        return same_bits<float>((unsigned)bits << 16);
    }

    static __COCL_HD_INLINE unsigned short nearest(float value) {
#ifdef __CUDA_ARCH__
        if (!__builtin_constant_p(value)) return __cocl_bfloat_from_float(value);
#endif
        unsigned bits = same_bits<unsigned>(value);
        if ((bits & 0x7fffffffu) > 0x7f800000u) return float16_nan;
        return (unsigned short)((bits + 0x7fffu + (bits >> 16 & 1)) >> 16);
    }
};

// Where the nearest value lies on the wrong side, its neighbour is the answer. Bits are compared
// because a device may flush denormal floats.
template <class Format> __COCL_HD_INLINE unsigned short narrow(float value, cudaRoundMode mode) {
    unsigned short bits = Format::nearest(value);
    if (mode == cudaRoundNearest || bits == float16_nan) return bits;
    unsigned wanted = same_bits<unsigned>(value), got = same_bits<unsigned>(Format::widen(bits));
    bool outward = mode == (bits & float16_sign ? cudaRoundMinInf : cudaRoundPosInf);
    return (unsigned short)(outward ? bits + (got < wanted) : bits - (got > wanted));
}

// A wider number is first cut to a float whose last bit is set if anything was lost. That float
// is on the same side of every 16-bit value and every tie as the number was.
__COCL_HD_INLINE float odd_float(double value) {
    float near = (float)value;
    if (!((double)near < value || (double)near > value)) return near;
    bool larger = value < 0 ? (double)near < value : (double)near > value;
    return same_bits<float>((same_bits<unsigned>(near) - larger) | 1);
}

template <class Integer> __COCL_HD_INLINE float odd_float(Integer value) {
    if (sizeof value < 4) return (float)value;
    bool negative = value < 1 && value != 0;
    unsigned long long magnitude =
        negative ? 0 - (unsigned long long)value : (unsigned long long)value;
    unsigned long long lost = (~0ull >> 24) >> __builtin_clzll(magnitude | 1);
    magnitude = (magnitude | ((magnitude & lost) + lost)) & ~lost;
    float cut = sizeof value == 4 ? (float)(unsigned)magnitude : (float)magnitude;
    return negative ? -cut : cut;
}

template <class Format, class Integer>
__COCL_HD_INLINE unsigned short from_integer(Integer value, cudaRoundMode mode) {
    // An integer that a float can't hold is far beyond the largest half.
    bool is_half = Format::infinity == (int)Half::infinity;
    return narrow<Format>(is_half ? (float)value : odd_float(value), mode);
}

// Saturates, and treats a NaN as PTX's cvt does.
template <class Integer> __COCL_HD_INLINE Integer to_integer(float value, cudaRoundMode mode) {
    const unsigned long long top = 1ull << (8 * sizeof(Integer) - 1);
    const bool is_signed = (Integer)-1 < 1;
    if (value != value) return (Integer)(sizeof(Integer) == 8 ? top : 0);
    if (mode == cudaRoundNearest) value = __builtin_rintf(value);
    if (mode == cudaRoundPosInf) value = __builtin_ceilf(value);
    if (mode == cudaRoundMinInf) value = __builtin_floorf(value);
    if (value <= (is_signed ? -(float)top : 0)) return (Integer)(is_signed ? top : 0);
    if (value >= (is_signed ? 1 : 2) * (float)top) return (Integer)(is_signed ? top - 1 : ~0ull);
    return (Integer)value;
}
} // namespace __cocl
