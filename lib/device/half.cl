// Arithmetic on halves and bfloats, held as their bits; a pair is one word. NVIDIA has
// instructions for it. Elsewhere it is done in floats, which have more than twice the digits, so
// that rounding their sum or product again gives the correctly rounded result.

#define cocl_half_from_float(x) cocl_f32_to_f16(x)

// A PTX instruction on bfloats, on the devices that have it.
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

// a + b, rounded to the neighbouring float whose last bit is set if it is inexact. Rounding that
// again can't mistake it for a tie.
COCL_MATH float cocl_add_to_odd(float a, float b) {
    float sum = cocl_add_f32(a, b), part = cocl_sub_f32(sum, a);
    float error = cocl_add_f32(cocl_sub_f32(a, cocl_sub_f32(sum, part)), cocl_sub_f32(b, part));
    uint toward_zero = as_uint(sum) - ((as_uint(sum) ^ as_uint(error)) >> 31);
    return cocl_lt_f32(0.0f, cocl_fabsf(error)) ? as_float(toward_zero | 1) : sum;
}

// Applies a function of one element to both elements of pairs.
#define COCL_BOTH_2(function, a, b)                                                                \
    (function((ushort)(a), (ushort)(b)) | (uint)function((ushort)((a) >> 16), (ushort)((b) >> 16)) \
                                              << 16)

#define COCL_BOTH_3(function, a, b, c)                                                             \
    (function((ushort)(a), (ushort)(b), (ushort)(c)) |                                             \
     (uint)function((ushort)((a) >> 16), (ushort)((b) >> 16), (ushort)((c) >> 16)) << 16)

#define COCL_HALF_ARITHMETIC(name, operator)                                                       \
    COCL_MATH ushort cocl_half_##name(ushort a, ushort b) {                                        \
        return COCL_PTX_2(ushort, h, #name ".f16", a, b,                                           \
                          cocl_f32_to_f16(cocl_f16_to_f32(a) operator cocl_f16_to_f32(b)));        \
    }                                                                                              \
    COCL_MATH uint cocl_half2_##name(uint a, uint b) {                                             \
        return COCL_PTX_2(uint, r, #name ".f16x2", a, b, COCL_BOTH_2(cocl_half_##name, a, b));     \
    }

// provides: cocl_half_add cocl_half2_add
COCL_HALF_ARITHMETIC(add, +)

// provides: cocl_half_sub cocl_half2_sub
COCL_HALF_ARITHMETIC(sub, -)

// provides: cocl_half_mul cocl_half2_mul
COCL_HALF_ARITHMETIC(mul, *)

COCL_MATH ushort cocl_half_fma(ushort a, ushort b, ushort c) {
    return COCL_PTX_3(ushort, h, "fma.rn.f16", a, b, c,
                      cocl_f32_to_f16(cocl_add_to_odd(cocl_f16_to_f32(a) * cocl_f16_to_f32(b),
                                                      cocl_f16_to_f32(c))));
}

COCL_MATH uint cocl_half2_fma(uint a, uint b, uint c) {
    return COCL_PTX_3(uint, r, "fma.rn.f16x2", a, b, c, COCL_BOTH_3(cocl_half_fma, a, b, c));
}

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
