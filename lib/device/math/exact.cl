// Functions with exact results: signs, classes, least and greatest, whole parts, exponents and
// remainders. Those that take a number apart work on its bits, once for both formats.

// A GPU's fabs may be arithmetic, which flushes.
#ifdef COCL_SOFT_DENORMALS
#define cocl_fabsf(x) as_float(as_uint(x) & ~cocl_hidden_sign())
#else
#define cocl_fabsf(x) COCL_BUILTIN_F32(fabs)(x)
#endif

#define cocl_fabs(x) COCL_HARD_OR_SOFT(COCL_BUILTIN_F64(fabs)(x), (x) << 1 >> 1)

#define cocl_copysignf(x, sign) as_float((as_uint(x) & 0x7fffffffu) | (as_uint(sign) & 0x80000000u))

#define cocl_copysign(x, sign)                                                                     \
    cocl_f64_from_bits(cocl_f64_to_bits(x) << 1 >> 1 | cocl_f64_to_bits(sign) >> 63 << 63)

#define cocl_signbitf(x) (as_uint(x) >> 31)
#define cocl_isnanf(x) ((as_uint(x) & 0x7fffffffu) > 0x7f800000u)
#define cocl_isinff(x) ((as_uint(x) & 0x7fffffffu) == 0x7f800000u)
#define cocl_finitef(x) ((as_uint(x) & 0x7fffffffu) < 0x7f800000u)

#define cocl_signbitd(x) ((uint)(cocl_f64_to_bits(x) >> 63))
#define cocl_isinfd(x)                                                                             \
    COCL_HARD_OR_SOFT(cocl_fabs(x) == COCL_INFINITY_F64, cocl_ieee_is_infinite(x, COCL_BINARY64))
#define cocl_isfinited(x)                                                                          \
    COCL_HARD_OR_SOFT(cocl_fabs(x) < COCL_INFINITY_F64, cocl_ieee_is_finite(x, COCL_BINARY64))
#define cocl_is_zero_f64(x) COCL_HARD_OR_SOFT((x) == 0.0, cocl_ieee_is_zero(x, COCL_BINARY64))

#define cocl_is_positive_finite_f64(x) (cocl_f64_to_bits(x) - 1 < 0x7feffffffffffffful)

// An integer that orders as the float does, with -0 below +0.
#define cocl_rank_f32(x) (as_int(x) ^ (as_int(x) >> 31 & 0x7fffffff))

// A NaN loses to any number, and -0 is less than +0.
COCL_MATH float cocl_fminf(float a, float b) {
    COCL_ON_NVIDIA(fmin(a, b));
#ifdef COCL_SOFT_DENORMALS
    return (cocl_rank_f32(a) < cocl_rank_f32(b)) & (a == a) | (b != b) ? a : b;
#elif defined(COCL_ORDERS_ZEROS)
    return fmin(a, b);
#else
    return a == b ? as_float(as_uint(a) | as_uint(b)) : a < b || b != b ? a : b;
#endif
}

COCL_MATH float cocl_fmaxf(float a, float b) {
    COCL_ON_NVIDIA(fmax(a, b));
#ifdef COCL_SOFT_DENORMALS
    return (cocl_rank_f32(b) < cocl_rank_f32(a)) & (a == a) | (b != b) ? a : b;
#elif defined(COCL_ORDERS_ZEROS)
    return fmax(a, b);
#else
    return a == b ? as_float(as_uint(a) & as_uint(b)) : b < a || b != b ? a : b;
#endif
}

COCL_MATH cocl_f64 cocl_fmin(cocl_f64 a, cocl_f64 b) {
    COCL_ON_NVIDIA(fmin(a, b));
    if (cocl_eq_f64(a, b)) return cocl_f64_from_bits(cocl_f64_to_bits(a) | cocl_f64_to_bits(b));
    return cocl_lt_f64(a, b) || cocl_isnand(b) ? a : b;
}

COCL_MATH cocl_f64 cocl_fmax(cocl_f64 a, cocl_f64 b) {
    COCL_ON_NVIDIA(fmax(a, b));
    if (cocl_eq_f64(a, b)) return cocl_f64_from_bits(cocl_f64_to_bits(a) & cocl_f64_to_bits(b));
    return cocl_lt_f64(b, a) || cocl_isnand(b) ? a : b;
}

COCL_MATH float cocl_fdimf(float a, float b) {
    return cocl_le_f32(a, b) ? 0.0f : cocl_sub_f32(a, b);
}

COCL_MATH cocl_f64 cocl_fdim(cocl_f64 a, cocl_f64 b) {
    return cocl_le_f64(a, b) ? cocl_f64_from_bits(0) : cocl_sub_f64(a, b);
}

COCL_MATH float cocl_saturatef(float x) {
    return COCL_PTX_1(float, f, "cvt.sat.f32.f32", f, x,
                      cocl_lt_f32(0.0f, x) ? (x < 1.0f ? x : 1.0f) : 0.0f);
}

#define cocl_floorf(x) COCL_BUILTIN_F32(floor)(cocl_not_denormal_f32(x))
#define cocl_ceilf(x) COCL_BUILTIN_F32(ceil)(cocl_not_denormal_f32(x))
#define cocl_truncf(x) COCL_BUILTIN_F32(trunc)(x)
#define cocl_rintf(x) COCL_BUILTIN_F32(rint)(x)
#define cocl_nearbyintf(x) cocl_rintf(x)

#define COCL_ROUND_F64(x, builtin, mode) COCL_HARD_OR_SOFT(builtin(x), cocl_ieee_round_f64(x, mode))
#define cocl_floor(x) COCL_ROUND_F64(x, COCL_BUILTIN_F64(floor), COCL_DOWNWARD)
#define cocl_ceil(x) COCL_ROUND_F64(x, COCL_BUILTIN_F64(ceil), COCL_UPWARD)
#define cocl_trunc(x) COCL_ROUND_F64(x, COCL_BUILTIN_F64(trunc), COCL_TO_ZERO)
#define cocl_rint(x) COCL_ROUND_F64(x, COCL_BUILTIN_F64(rint), COCL_NEAREST)
#define cocl_nearbyint(x) cocl_rint(x)

// Adding the number just below one half carries exactly when the fraction is a half or more.
COCL_MATH float cocl_roundf(float x) { return cocl_truncf(x + cocl_copysignf(0x1.fffffep-2f, x)); }

COCL_MATH cocl_f64 cocl_round(cocl_f64 x) {
    return cocl_trunc(cocl_add_f64(x, cocl_copysign(cocl_f64_from_bits(0x3fdffffffffffffful), x)));
}

#define cocl_llrintf(x) cocl_float2ll_rn(x)

#define cocl_llrint(x) cocl_double2ll_rn(x)

#define cocl_llroundf(x) cocl_f32_to_i64(cocl_roundf(x))

#define cocl_llround(x) cocl_f64_to_i64(cocl_round(x))

// The fraction, then the whole part.
COCL_MATH float2 cocl_modff(float x) {
    float whole = cocl_truncf(x);
    return (float2)(cocl_copysignf(cocl_isinff(x) ? 0.0f : cocl_sub_f32(x, whole), x), whole);
}

COCL_MATH cocl_f64x2 cocl_modf(cocl_f64 x) {
    cocl_f64 whole = cocl_trunc(x);
    cocl_f64 fraction = cocl_isinfd(x) ? cocl_f64_from_bits(0) : cocl_sub_f64(x, whole);
    return (cocl_f64x2)(cocl_copysign(fraction, x), whole);
}

COCL_MATH ulong cocl_ieee_scale(ulong x, int power, int format) {
    cocl_soft value = cocl_soft_unpack(x, format);
    value = cocl_soft_scale(value, clamp(power, -4096, 4096));
    return cocl_ieee_is_finite(x, format) ? cocl_soft_pack(value, format, COCL_NEAREST) : x;
}

COCL_MATH float cocl_ldexpf(float x, uint power) {
    COCL_ON_NVIDIA(ldexp(x, (int)power));
    return as_float((uint)cocl_ieee_scale(as_uint(x), (int)power, COCL_BINARY32));
}
#define cocl_scalbnf(x, power) cocl_ldexpf(x, power)

COCL_MATH cocl_f64 cocl_ldexp(cocl_f64 x, uint power) {
    COCL_ON_NVIDIA(ldexp(x, (int)power));
    return cocl_f64_from_bits(cocl_ieee_scale(cocl_f64_to_bits(x), (int)power, COCL_BINARY64));
}
#define cocl_scalbn(x, power) cocl_ldexp(x, power)

COCL_MATH int cocl_ieee_exponent(ulong x, int format) {
    if (cocl_ieee_is_zero(x, format) || cocl_ieee_is_nan(x, format)) return INT_MIN;
    return cocl_ieee_is_infinite(x, format) ? INT_MAX : cocl_exponent(cocl_soft_unpack(x, format));
}

#define cocl_ilogbf(x) ((uint)cocl_ieee_exponent(as_uint(x), COCL_BINARY32))

#define cocl_ilogb(x) ((uint)cocl_ieee_exponent(cocl_f64_to_bits(x), COCL_BINARY64))

COCL_MATH float cocl_logbf(float x) {
    int exponent = (int)cocl_ilogbf(x);
    if (!cocl_finitef(x)) return cocl_fabsf(x);
    return exponent == INT_MIN ? -COCL_INFINITY_F32 : (float)exponent;
}

COCL_MATH cocl_f64 cocl_logb(cocl_f64 x) {
    if (!cocl_isfinited(x)) return cocl_fabs(x);
    return cocl_is_zero_f64(x) ? cocl_neg_f64(COCL_INFINITY_F64) : cocl_i32_to_f64(cocl_ilogb(x));
}

// The bits of the fraction, in [0.5, 1), then the exponent.
COCL_MATH ulong2 cocl_ieee_frexp(ulong x, int format) {
    if (cocl_ieee_is_zero(x, format) || !cocl_ieee_is_finite(x, format)) return (ulong2)(x, 0);
    cocl_soft value = cocl_soft_unpack(x, format);
    ulong fraction =
        ((ulong)(COCL_BIAS(format) - 2) << format) + (cocl_digits(value) >> (63 - format));
    return (ulong2)(fraction | (x & COCL_SIGN_BIT(format)), (ulong)(cocl_exponent(value) + 1));
}

// Here and in remquo, the second result is an integer that the header converts.
COCL_MATH float2 cocl_frexpf(float x) {
    ulong2 parts = cocl_ieee_frexp(as_uint(x), COCL_BINARY32);
    return (float2)(as_float((uint)parts.x), cocl_i32_to_f32(parts.y));
}

COCL_MATH cocl_f64x2 cocl_frexp(cocl_f64 x) {
    ulong2 parts = cocl_ieee_frexp(cocl_f64_to_bits(x), COCL_BINARY64);
    return (cocl_f64x2)(cocl_f64_from_bits(parts.x), cocl_i32_to_f64(parts.y));
}

COCL_MATH ulong cocl_ieee_next(ulong x, ulong goal, int format) {
    if (cocl_ieee_is_nan(x, format) || cocl_ieee_is_nan(goal, format)) return cocl_ieee_nan(format);
    if (x == goal || cocl_ieee_is_zero(x | goal, format)) return goal;
    if (cocl_ieee_is_zero(x, format)) return (goal & COCL_SIGN_BIT(format)) | 1;
    return (x ^ goal) & COCL_SIGN_BIT(format) || goal < x ? x - 1 : x + 1;
}

#define cocl_nextafterf(x, goal)                                                                   \
    as_float((uint)cocl_ieee_next(as_uint(x), as_uint(goal), COCL_BINARY32))

#define cocl_nextafter(x, goal)                                                                    \
    cocl_f64_from_bits(cocl_ieee_next(cocl_f64_to_bits(x), cocl_f64_to_bits(goal), COCL_BINARY64))

// The bits of a - n * b, then the sign and last three bits of n, which is a / b truncated or, if
// `nearest`, rounded. Each turn of the long division takes up to 32 bits.
COCL_MATH ulong2 cocl_ieee_remainder(ulong a, ulong b, int format, bool nearest) {
    if (!cocl_ieee_is_finite(a, format) || cocl_ieee_is_nan(b, format) ||
        cocl_ieee_is_zero(b, format))
        return (ulong2)(cocl_ieee_nan(format), 0);
    cocl_soft top = cocl_soft_unpack(a, format), bottom = cocl_soft_unpack(b, format);
    if (cocl_ieee_is_infinite(b, format) || cocl_exponent(top) < cocl_exponent(bottom) - 1)
        return (ulong2)(a, 0);
    ulong rest = cocl_digits(top) >> 1, divisor = cocl_digits(bottom), quotient = 0;
    for (int left = cocl_exponent(top) - cocl_exponent(bottom) + 1; left > 0; left -= 32) {
        int shift = min(left, 32);
        ulong2 step = cocl_divide_digit(rest >> (32 - shift), (uint)(rest << shift), divisor);
        rest = step.y;
        quotient = (quotient << shift) + step.x;
    }
    bool overshoot = nearest && rest + (quotient & 1) > divisor - rest;
    cocl_soft result = cocl_soft_normalise(overshoot ? divisor - rest : rest, cocl_exponent(bottom),
                                           cocl_negative(top) ^ overshoot);
    quotient = (quotient + overshoot) & 7;
    return (ulong2)(cocl_soft_pack(result, format, COCL_NEAREST),
                    cocl_negative(top) == cocl_negative(bottom) ? quotient : -quotient);
}

static float cocl_fmodf(float a, float b) {
    COCL_ON_NVIDIA(fmod(a, b));
#if defined(COCL_QUICK_FMA) && defined(COCL_NATIVE_RECIP)
    // A small quotient is at most one out, and the remainder says which way.
    float x = fabs(a), y = fabs(b), whole = trunc(x * native_recip(y));
    if ((whole < 0x1p21f) & (x > 0x1p-100f) & (y > 0x1p-100f) & (y < 0x1p126f)) {
        float rest = cocl_flushing_fmaf(-whole, y, x);
        whole += (float)((rest >= y) - (rest < 0.0f));
        return cocl_flip_sign_f32(cocl_flushing_fmaf(-whole, y, x), a);
    }
#endif
    return as_float((uint)cocl_ieee_remainder(as_uint(a), as_uint(b), COCL_BINARY32, false).x);
}

static cocl_f64 cocl_fmod(cocl_f64 a, cocl_f64 b) {
    COCL_ON_NVIDIA(fmod(a, b));
    return cocl_f64_from_bits(
        cocl_ieee_remainder(cocl_f64_to_bits(a), cocl_f64_to_bits(b), COCL_BINARY64, false).x);
}

static float2 cocl_remquof(float a, float b) {
    ulong2 parts = cocl_ieee_remainder(as_uint(a), as_uint(b), COCL_BINARY32, true);
    return (float2)(as_float((uint)parts.x), cocl_i32_to_f32(parts.y));
}

static cocl_f64x2 cocl_remquo(cocl_f64 a, cocl_f64 b) {
    ulong2 parts =
        cocl_ieee_remainder(cocl_f64_to_bits(a), cocl_f64_to_bits(b), COCL_BINARY64, true);
    return (cocl_f64x2)(cocl_f64_from_bits(parts.x), cocl_i32_to_f64(parts.y));
}

static float cocl_remainderf(float a, float b) {
    COCL_ON_NVIDIA(remainder(a, b));
    return cocl_remquof(a, b).x;
}

static cocl_f64 cocl_remainder(cocl_f64 a, cocl_f64 b) {
    COCL_ON_NVIDIA(remainder(a, b));
    return cocl_remquo(a, b).x;
}
