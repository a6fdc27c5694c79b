// Arithmetic on halves and bfloats, held as their bits; a pair is one word. PTX has
// instructions for it, and cl_khr_fp16 has them for halves. Elsewhere it is done in floats, which
// have more than twice the digits, so that rounding their sum or product again gives the correctly
// rounded result.

#define cocl_half_from_float(x) cocl_f32_to_f16(x)

// A PTX instruction that came with sm_80, on the devices that have it.
#if defined(COCL_PTX) && COCL_PTX >= 80
#define COCL_SINCE_80(native, otherwise) (native)
#else
#define COCL_SINCE_80(native, otherwise) (otherwise)
#endif

COCL_MATH ushort cocl_bfloat_from_float(float x) {
    uint bits = as_uint(x);
    ushort rounded = (ushort)(x != x ? 0x7fffu : (bits + 0x7fffu + (bits >> 16 & 1)) >> 16);
    return COCL_SINCE_80(COCL_PTX_1(ushort, h, "cvt.rn.bf16.f32", f, x, rounded), rounded);
}

#define cocl_bfloat_to_float(x) as_float((uint)(x) << 16)

// Of the two floats around an inexact sum, the one whose last bit is set. Rounding that again can't
// mistake it for a tie.
#define cocl_to_odd(sum, error) as_float(as_uint(sum) - ((as_uint(sum) ^ as_uint(error)) >> 31) | 1)

COCL_MATH float cocl_add_to_odd(float a, float b) {
    float sum = cocl_add_f32(a, b), part = cocl_sub_f32(sum, a);
    float error = cocl_add_f32(cocl_sub_f32(a, cocl_sub_f32(sum, part)), cocl_sub_f32(b, part));
    return cocl_lt_f32(0.0f, cocl_fabsf(error)) ? cocl_to_odd(sum, error) : sum;
}

// Applies a function of one element to both elements of pairs.
#define COCL_BOTH_2(function, a, b)                                                                \
    (function((ushort)(a), (ushort)(b)) | (uint)function((ushort)((a) >> 16), (ushort)((b) >> 16)) \
                                              << 16)

#define COCL_BOTH_3(function, a, b, c)                                                             \
    (function((ushort)(a), (ushort)(b), (ushort)(c)) |                                             \
     (uint)function((ushort)((a) >> 16), (ushort)((b) >> 16), (ushort)((c) >> 16)) << 16)

#ifdef COCL_NATIVE_HALVES
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define COCL_HALF_ARITHMETIC(name, operator)                                                       \
    COCL_MATH ushort cocl_half_##name(ushort a, ushort b) {                                        \
        return as_ushort((half)(as_half(a) operator as_half(b)));                                  \
    }                                                                                              \
    COCL_MATH uint cocl_half2_##name(uint a, uint b) {                                             \
        return as_uint(as_half2(a) operator as_half2(b));                                          \
    }
#else
#define COCL_HALF_ARITHMETIC(name, operator)                                                       \
    COCL_MATH ushort cocl_half_##name(ushort a, ushort b) {                                        \
        return COCL_PTX_2(ushort, h, #name ".f16", a, b,                                           \
                          cocl_f32_to_f16(cocl_f16_to_f32(a) operator cocl_f16_to_f32(b)));        \
    }                                                                                              \
    COCL_MATH uint cocl_half2_##name(uint a, uint b) {                                             \
        return COCL_PTX_2(uint, r, #name ".f16x2", a, b, COCL_BOTH_2(cocl_half_##name, a, b));     \
    }
#endif

// provides: cocl_half_add cocl_half2_add
COCL_HALF_ARITHMETIC(add, +)

// provides: cocl_half_sub cocl_half2_sub
COCL_HALF_ARITHMETIC(sub, -)

// provides: cocl_half_mul cocl_half2_mul
COCL_HALF_ARITHMETIC(mul, *)

// A product of halves is exact as a float, and nothing made from them is denormal.
COCL_MATH ushort cocl_half_fma_in_floats(ushort a, ushort b, ushort c) {
    float product = cocl_f16_to_f32(a) * cocl_f16_to_f32(b), addend = cocl_f16_to_f32(c);
    float sum = product + addend, part = sum - product;
    float error = (product - (sum - part)) + (addend - part);
    return cocl_f32_to_f16(fabs(error) > 0.0f ? cocl_to_odd(sum, error) : sum);
}

#ifdef COCL_FUSED_HALVES
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define cocl_half_fma(a, b, c)                                                                     \
    as_ushort(mad(as_half((ushort)(a)), as_half((ushort)(b)), as_half((ushort)(c))))
#define cocl_half2_fma(a, b, c)                                                                    \
    as_uint(mad(as_half2((uint)(a)), as_half2((uint)(b)), as_half2((uint)(c))))
#else
COCL_MATH ushort cocl_half_fma(ushort a, ushort b, ushort c) {
    return COCL_PTX_3(ushort, h, "fma.rn.f16", a, b, c, cocl_half_fma_in_floats(a, b, c));
}
COCL_MATH uint cocl_half2_fma(uint a, uint b, uint c) {
    return COCL_PTX_3(uint, r, "fma.rn.f16x2", a, b, c, COCL_BOTH_3(cocl_half_fma, a, b, c));
}
#endif

// A product of bfloats is exact as a float unless it leaves float's range. Then a float's fused
// result is exact, or too far from a tie to matter.
COCL_MATH ushort cocl_bfloat_fma_in_floats(ushort a, ushort b, ushort c) {
    float x = cocl_bfloat_to_float(a), y = cocl_bfloat_to_float(b), z = cocl_bfloat_to_float(c);
    float product = cocl_mul_f32(x, y);
    bool in_range = !isinf(product) &&
                    (!cocl_eq_f32(product, 0.0f) || cocl_eq_f32(x, 0.0f) || cocl_eq_f32(y, 0.0f));
    return cocl_bfloat_from_float(in_range ? cocl_add_to_odd(product, z) : cocl_fmaf(x, y, z));
}

COCL_MATH ushort cocl_bfloat_fma(ushort a, ushort b, ushort c) {
    return COCL_SINCE_80(
        COCL_PTX_3(ushort, h, "fma.rn.bf16", a, b, c, cocl_bfloat_fma_in_floats(a, b, c)),
        cocl_bfloat_fma_in_floats(a, b, c));
}

COCL_MATH uint cocl_bfloat2_fma(uint a, uint b, uint c) {
    return COCL_SINCE_80(
        COCL_PTX_3(uint, r, "fma.rn.bf16x2", a, b, c, COCL_BOTH_3(cocl_bfloat_fma, a, b, c)),
        COCL_BOTH_3(cocl_bfloat_fma, a, b, c));
}

// `fused` is the operands that make a fused multiply-add do the same, for pairs.
#define COCL_BFLOAT_ARITHMETIC(name, in_floats, fused)                                             \
    COCL_MATH ushort cocl_bfloat_##name(ushort a, ushort b) {                                      \
        return COCL_SINCE_80(                                                                      \
            (ushort)cocl_bfloat2_fma fused,                                                        \
            cocl_bfloat_from_float(in_floats(cocl_bfloat_to_float(a), cocl_bfloat_to_float(b))));  \
    }                                                                                              \
    COCL_MATH uint cocl_bfloat2_##name(uint a, uint b) {                                           \
        return COCL_SINCE_80(cocl_bfloat2_fma fused, COCL_BOTH_2(cocl_bfloat_##name, a, b));       \
    }

// provides: cocl_bfloat_add cocl_bfloat2_add
COCL_BFLOAT_ARITHMETIC(add, cocl_add_f32, (a, 0x3f803f80u, b))

// provides: cocl_bfloat_sub cocl_bfloat2_sub
COCL_BFLOAT_ARITHMETIC(sub, cocl_sub_f32, (b, 0xbf80bf80u, a))

// provides: cocl_bfloat_mul cocl_bfloat2_mul
COCL_BFLOAT_ARITHMETIC(mul, cocl_mul_f32, (a, b, 0x80008000u))

// The greater or the lesser, with -0 below +0. A NaN loses to a number, unless it `spreads`.
COCL_MATH ushort cocl_extreme_16(ushort a, ushort b, uint infinity, bool greater, bool spreads) {
    bool a_is_nan = (a & 0x7fffu) > infinity, b_is_nan = (b & 0x7fffu) > infinity;
    bool a_is_above = (a ^ (a >> 15 ? 0xffffu : 0x8000u)) > (b ^ (b >> 15 ? 0xffffu : 0x8000u));
    ushort chosen = b_is_nan | (!a_is_nan & (a_is_above == greater)) ? a : b;
    return (spreads ? a_is_nan | b_is_nan : a_is_nan & b_is_nan) ? 0x7fffu : chosen;
}

#define COCL_EXTREME_16(type, name, instruction, infinity, greater, spreads)                       \
    COCL_MATH ushort cocl_##type##_##name(ushort a, ushort b) {                                    \
        ushort chosen = cocl_extreme_16(a, b, infinity, greater, spreads);                         \
        return COCL_SINCE_80(COCL_PTX_2(ushort, h, instruction, a, b, chosen), chosen);            \
    }                                                                                              \
    COCL_MATH uint cocl_##type##2_##name(uint a, uint b) {                                         \
        uint both = COCL_BOTH_2(cocl_##type##_##name, a, b);                                       \
        return COCL_SINCE_80(COCL_PTX_2(uint, r, instruction "x2", a, b, both), both);             \
    }

// provides: cocl_half_max cocl_half2_max
COCL_EXTREME_16(half, max, "max.f16", 0x7c00u, true, false)

// provides: cocl_half_max_nan cocl_half2_max_nan
COCL_EXTREME_16(half, max_nan, "max.NaN.f16", 0x7c00u, true, true)

// provides: cocl_half_min cocl_half2_min
COCL_EXTREME_16(half, min, "min.f16", 0x7c00u, false, false)

// provides: cocl_half_min_nan cocl_half2_min_nan
COCL_EXTREME_16(half, min_nan, "min.NaN.f16", 0x7c00u, false, true)

// provides: cocl_bfloat_max cocl_bfloat2_max
COCL_EXTREME_16(bfloat, max, "max.bf16", 0x7f80u, true, false)

// provides: cocl_bfloat_max_nan cocl_bfloat2_max_nan
COCL_EXTREME_16(bfloat, max_nan, "max.NaN.bf16", 0x7f80u, true, true)

// provides: cocl_bfloat_min cocl_bfloat2_min
COCL_EXTREME_16(bfloat, min, "min.bf16", 0x7f80u, false, false)

// provides: cocl_bfloat_min_nan cocl_bfloat2_min_nan
COCL_EXTREME_16(bfloat, min_nan, "min.NaN.bf16", 0x7f80u, false, true)
