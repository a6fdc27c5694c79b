// Conversions as CUDA's casts do them: to the nearest float, or truncated to an integer. An integer
// saturates. A NaN gives 0 from a float to 32 bits, and otherwise the integer with only its top
// bit.

// A float on its way to an integer. Mesa would drop both steps if it had come from one.
#ifdef COCL_DROPS_ROUND_TRIPS
#define cocl_rounded(x) ((x) + cocl_hidden_zero())
#else
#define cocl_rounded(x) (x)
#endif

// Truncates x, which is in range if it lies between `low` and `high`.
#define COCL_SATURATE(type, x, low, high, least, most, not_a_number)                               \
    ((x) > (low) && (x) < (high) ? (type)cocl_rounded(x)                                           \
     : (x) >= (high)             ? (most)                                                          \
     : (x) <= (low)              ? (least)                                                         \
                                 : (not_a_number))

COCL_MATH uint cocl_f32_to_i32(float x) {
#ifdef COCL_SATURATES
    return (uint)convert_int_sat(cocl_rounded(x));
#else
    return COCL_PTX_1(uint, r, "cvt.rzi.s32.f32", f, x,
                      (uint)COCL_SATURATE(int, x, -0x1p31f, 0x1p31f, INT_MIN, INT_MAX, 0));
#endif
}

COCL_MATH uint cocl_f32_to_u32(float x) {
    return COCL_PTX_1(uint, r, "cvt.rzi.u32.f32", f, x,
                      COCL_SATURATE(uint, x, 0.0f, 0x1p32f, 0u, UINT_MAX, 0u));
}

COCL_MATH ulong cocl_f32_to_i64(float x) {
    return COCL_PTX_1(
        ulong, l, "cvt.rzi.s64.f32", f, x,
        (ulong)COCL_SATURATE(long, x, -0x1p63f, 0x1p63f, LONG_MIN, LONG_MAX, LONG_MIN));
}

COCL_MATH ulong cocl_f32_to_u64(float x) {
    return COCL_PTX_1(ulong, l, "cvt.rzi.u64.f32", f, x,
                      COCL_SATURATE(ulong, x, 0.0f, 0x1p64f, 0ul, ULONG_MAX, 1ul << 63));
}

COCL_MATH uint cocl_f64_to_i32(cocl_f64 x) {
    COCL_ON_NVIDIA(COCL_PTX_1(uint, r, "cvt.rzi.s32.f64", d, x, 0));
    return (uint)COCL_HARD_OR_SOFT(
        COCL_SATURATE(int, x, -0x1p31, 0x1p31, INT_MIN, INT_MAX, INT_MIN),
        cocl_ieee_to_integer_f64(x, 32, true));
}

COCL_MATH uint cocl_f64_to_u32(cocl_f64 x) {
    COCL_ON_NVIDIA(COCL_PTX_1(uint, r, "cvt.rzi.u32.f64", d, x, 0));
    return (uint)COCL_HARD_OR_SOFT(COCL_SATURATE(uint, x, 0.0, 0x1p32, 0u, UINT_MAX, 1u << 31),
                                   cocl_ieee_to_integer_f64(x, 32, false));
}

COCL_MATH ulong cocl_f64_to_i64(cocl_f64 x) {
    COCL_ON_NVIDIA(COCL_PTX_1(ulong, l, "cvt.rzi.s64.f64", d, x, 0));
    return (ulong)COCL_HARD_OR_SOFT(
        COCL_SATURATE(long, x, -0x1p63, 0x1p63, LONG_MIN, LONG_MAX, LONG_MIN),
        cocl_ieee_to_integer_f64(x, 64, true));
}

COCL_MATH ulong cocl_f64_to_u64(cocl_f64 x) {
    COCL_ON_NVIDIA(COCL_PTX_1(ulong, l, "cvt.rzi.u64.f64", d, x, 0));
    return COCL_HARD_OR_SOFT(COCL_SATURATE(ulong, x, 0.0, 0x1p64, 0ul, ULONG_MAX, 1ul << 63),
                             cocl_ieee_to_integer_f64(x, 64, false));
}

// Where a float made from a short meets a constant at a join of two paths, Mesa 22.3 takes the
// constant's bits as a half for its value. Adding a zero that it can't see hides the short.
#ifdef COCL_WRONG_WIDENING
#define COCL_WHOLE_WORD(x) ((uint)(x) + cocl_hidden_zero())
#else
#define COCL_WHOLE_WORD(x) (x)
#endif

#define cocl_i32_to_f32(x) ((float)(int)COCL_WHOLE_WORD(x))

#define cocl_u32_to_f32(x) ((float)(uint)COCL_WHOLE_WORD(x))

#define cocl_i64_to_f32(x) ((float)(long)(x))

#define cocl_u64_to_f32(x) ((float)(ulong)(x))

#define COCL_INTEGER_TO_F64(x, soft_from)                                                          \
    COCL_HARD_OR_SOFT((double)(x), cocl_soft_pack(soft_from(x), COCL_BINARY64, COCL_NEAREST))

#define cocl_i32_to_f64(x) COCL_INTEGER_TO_F64((int)(x), cocl_soft_from_signed)
#define cocl_i64_to_f64(x) COCL_INTEGER_TO_F64((long)(x), cocl_soft_from_signed)

#define cocl_u32_to_f64(x) COCL_INTEGER_TO_F64((uint)(x), cocl_soft_from_unsigned)
#define cocl_u64_to_f64(x) COCL_INTEGER_TO_F64((ulong)(x), cocl_soft_from_unsigned)

COCL_MATH cocl_f64 cocl_f32_to_f64(float x) {
#ifdef COCL_NO_FP64
    return cocl_ieee_convert(as_uint(x), COCL_BINARY32, COCL_BINARY64, COCL_NEAREST);
#else
    if (COCL_LOSES_DENORMALS && fabs(x) < 0x1p-126f) return (double)cocl_enlarged_f32(x) * 0x1p-126;
    return (double)x;
#endif
}

COCL_MATH float cocl_f64_to_f32(cocl_f64 x) {
#ifdef COCL_NO_FP64
    return as_float((uint)cocl_ieee_convert(x, COCL_BINARY64, COCL_BINARY32, COCL_NEAREST));
#else
    // The ulp of 2^-97 is that of a denormal float, so the addition does the rounding.
    if (COCL_LOSES_DENORMALS && fabs(x) < 0x1p-126)
        return as_float((uint)as_ulong(fabs(x) + 0x1p-97) | cocl_signbitd(x) << 31);
    return (float)x;
#endif
}

// A CPU's driver may make a call of vload_half or vstore_half. The code in their place uses only
// 32-bit operations, and no float denormal, which a device may flush.
COCL_MATH float cocl_f16_to_f32(ushort x) {
    COCL_ON_NVIDIA(COCL_PTX_1(float, f, "cvt.f32.f16", h, x, 0));
#ifdef COCL_CONVERTS_HALVES
#ifndef COCL_ROUNDS_HALVES
    // NVIDIA's Vulkan compiler takes a float that went through a half for the float itself.
    x |= (ushort)cocl_hidden_zero();
#endif
    return vload_half(0, (half *)&x);
#else
    uint magnitude = x & 0x7fffu;
    uint bits = (magnitude << 13) + (magnitude < 0x7c00u ? 0x38000000u : 0x70000000u);
    if (magnitude < 0x400u) bits = as_uint((float)(int)magnitude * 0x1p-24f);
    return as_float(bits | (x & 0x8000u) << 16);
#endif
}

COCL_MATH ushort cocl_f32_to_f16(float x) {
    COCL_ON_NVIDIA(COCL_PTX_1(ushort, h, "cvt.rn.f16.f32", f, x, 0));
#ifdef COCL_CONVERTS_HALVES
    ushort bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return bits;
#else
    uint magnitude = as_uint(x) & 0x7fffffffu;
    uint bits = min((magnitude - 0x38000000u + 0xfffu + (magnitude >> 13 & 1)) >> 13, 0x7c00u);
    // The ulp of 0.5f is that of a denormal half, so the addition does the rounding.
    if (magnitude < 0x38800000u) bits = as_uint(as_float(magnitude) + 0.5f) - as_uint(0.5f);
    return (ushort)(magnitude > 0x7f800000u ? 0x7fffu : bits | (as_uint(x) >> 16 & 0x8000u));
#endif
}

COCL_MATH ushort cocl_f64_to_f16(cocl_f64 x) {
    return COCL_PTX_1(
        ushort, h, "cvt.rn.f16.f64", d, x,
        (ushort)cocl_ieee_convert(cocl_f64_to_bits(x), COCL_BINARY64, COCL_BINARY16, COCL_NEAREST));
}

#define cocl_float2half_rn(x) cocl_f32_to_f16(x)

#define cocl_half2float(x) cocl_f16_to_f32(x)

// Reinterpretations of the same bits.

#define cocl_float_as_int(x) as_uint(x)
#define cocl_float_as_uint(x) as_uint(x)
#define cocl_int_as_float(x) as_float((uint)(x))
#define cocl_uint_as_float(x) as_float((uint)(x))

#define cocl_double_as_longlong(x) cocl_f64_to_bits(x)
#define cocl_longlong_as_double(x) cocl_f64_from_bits(x)
#define cocl_double2hiint(x) ((uint)(cocl_f64_to_bits(x) >> 32))
#define cocl_double2loint(x) ((uint)cocl_f64_to_bits(x))
#define cocl_hiloint2double(high, low) cocl_f64_from_bits((ulong)(high) << 32 | (uint)(low))
