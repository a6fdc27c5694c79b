// Exponentials, logarithms, powers and the hyperbolic functions of doubles, reduced as those of
// floats are. With hardware doubles, exp and log have short forms that need no wide arithmetic.

// x as power * log 2 + log(1 + excess).
typedef struct {
    cocl_wide excess;
    int power;
} cocl_exp_parts;

// Takes any x beyond 1,024 either way for that limit.
COCL_MATH cocl_exp_parts cocl_exp_split(cocl_wide x) {
    float estimate = cocl_wide_estimate(x), limited = cocl_clamp_f32(estimate, -1024.0f, 1024.0f);
    cocl_wide whole = cocl_wide_select(limited == estimate, x, cocl_wide_from_f32(limited));
    int power = cocl_nearest_f32(limited * COCL_LOG2_E_F32);
    cocl_wide steps = cocl_wide_from_int(-power);
    cocl_wide r = cocl_wide_mad(steps, COCL_LN2_REST, cocl_wide_mad(steps, COCL_LN2_SHORT, whole));
    cocl_exp_parts parts = {
        cocl_wide_mad(cocl_wide_square(r), cocl_wide_polynomial(cocl_exp_table, r), r), power};
    return parts;
}

// factor * e^x, rounded.
COCL_MATH cocl_f64 cocl_exp_times(cocl_wide x, cocl_wide factor) {
    cocl_exp_parts parts = cocl_exp_split(x);
    return cocl_wide_round(
        cocl_wide_scale(cocl_wide_mad(factor, parts.excess, factor), parts.power));
}

// For x up to 700.
COCL_MATH cocl_wide cocl_wide_expm1(cocl_wide x) {
    cocl_exp_parts parts = cocl_exp_split(x);
    cocl_wide lead = cocl_wide_plus(cocl_wide_scale(COCL_WIDE(1.0f), parts.power), -1.0f);
    return cocl_wide_add(lead, cocl_wide_scale(parts.excess, parts.power));
}

// x, brought within the range where any exponential is finite and not zero, or a little outside.
#define cocl_exp_argument(x)                                                                       \
    cocl_wide_from(cocl_is_within(x, 1100.0f) ? (x) : cocl_copysign(COCL_F64(1100.0f), x))

COCL_MATH cocl_f64 cocl_exp(cocl_f64 x) {
    COCL_ON_NVIDIA(exp(x));
#ifdef COCL_NO_FP64
    return cocl_isnand(x) ? x : cocl_exp_times(cocl_wide_from(x), COCL_WIDE(1.0f));
#else
    x = x < -800.0 ? -800.0 : x;
    x = x > 800.0 ? 800.0 : x;
    double shifted = cocl_mad_f64(x, COCL_LOG2_E.high, 0x1.8p52), power = shifted - 0x1.8p52;
    double r =
        cocl_mad_f64(-power, COCL_LN2_REST.high, cocl_mad_f64(-power, COCL_LN2_SHORT.high, x));
    double tail = cocl_horner(cocl_exp_table, 0, r);
    return cocl_wide_scale(cocl_wide_from(1.0 + cocl_mad_f64(r * r, tail, r)),
                           (int)as_ulong(shifted))
        .high;
#endif
}

COCL_MATH cocl_f64 cocl_exp2(cocl_f64 x) {
    COCL_ON_NVIDIA(exp2(x));
    if (cocl_isnand(x)) return x;
    // Taking the whole part off first keeps powers of two exact.
    cocl_wide wide = cocl_exp_argument(x);
    int power = cocl_nearest_f32(cocl_wide_estimate(wide));
    cocl_wide rest = cocl_wide_mul(cocl_wide_add(wide, cocl_wide_from_int(-power)), COCL_LN2);
    cocl_exp_parts parts = cocl_exp_split(rest);
    return cocl_wide_round(
        cocl_wide_scale(cocl_wide_plus(parts.excess, 1.0f), power + parts.power));
}

static cocl_f64 cocl_exp10(cocl_f64 x) {
    COCL_ON_NVIDIA(exp10(x));
    if (cocl_isnand(x)) return x;
    // log 10 is 2.25 and a little, and 2.25 x is exact. Only the small product's error grows.
    cocl_wide wide = cocl_exp_argument(x);
    cocl_exp_parts small = cocl_exp_split(cocl_wide_mul(wide, COCL_LN10_REST));
    return cocl_exp_times(cocl_wide_times(wide, 2.25f),
                          cocl_wide_scale(cocl_wide_plus(small.excess, 1.0f), small.power));
}

static cocl_f64 cocl_expm1(cocl_f64 x) {
    COCL_ON_NVIDIA(expm1(x));
    if (cocl_isnand(x) || cocl_is_zero_f64(x)) return x;
    cocl_exp_parts parts = cocl_exp_split(cocl_exp_argument(x));
    if (parts.power < -60) return COCL_F64(-1.0f);
    cocl_wide lead = cocl_wide_plus(cocl_wide_scale(COCL_WIDE(-1.0f), -parts.power), 1.0f);
    return cocl_wide_round(cocl_wide_scale(cocl_wide_add(lead, parts.excess), parts.power));
}

// A positive number as 2^power * (1 + fraction), where 1 + fraction is from sqrt(1/2) to sqrt(2).
typedef struct {
    cocl_wide fraction;
    int power;
} cocl_log_parts;

COCL_MATH cocl_log_parts cocl_log_split(cocl_wide x) {
    int power = cocl_wide_exponent(x);
    power += cocl_wide_estimate(cocl_wide_scale(x, -power)) > COCL_ROOT_2_F32;
    cocl_log_parts parts = {cocl_wide_plus(cocl_wide_scale(x, -power), -1.0f), power};
    return parts;
}

// log(1 + f) is u + u^3 P(u^2), where u = f / (1 + f / 2).
COCL_MATH cocl_wide cocl_log_join(cocl_log_parts parts) {
    cocl_wide u =
        cocl_wide_div(parts.fraction, cocl_wide_plus(cocl_wide_scale(parts.fraction, -1), 1.0f));
    cocl_wide z = cocl_wide_square(u), steps = cocl_wide_from_int(parts.power);
    cocl_wide tail = cocl_wide_mad(cocl_wide_mul(u, z), cocl_wide_polynomial(cocl_log_table, z),
                                   cocl_wide_mul(steps, COCL_LN2_REST));
    return cocl_wide_mad(steps, COCL_LN2_SHORT, cocl_wide_add(u, tail));
}

#define cocl_wide_log(x) cocl_log_join(cocl_log_split(x))

COCL_MATH cocl_wide cocl_wide_log1p(cocl_wide x) {
    cocl_log_parts parts = cocl_log_split(cocl_wide_plus(x, 1.0f));
    if (parts.power == 0) parts.fraction = x;
    return cocl_log_join(parts);
}

// `result` if x is positive and finite, and otherwise what any logarithm of x is.
COCL_MATH cocl_f64 cocl_log_edges(cocl_f64 x, cocl_f64 result) {
    cocl_f64 edge = cocl_is_zero_f64(x) ? cocl_neg_f64(COCL_INFINITY_F64)
                    : cocl_signbitd(x)  ? COCL_NAN_F64
                                        : x;
    return cocl_is_positive_finite_f64(x) ? result : edge;
}

COCL_MATH cocl_f64 cocl_log(cocl_f64 x) {
    COCL_ON_NVIDIA(log(x));
#ifdef COCL_NO_FP64
    return cocl_log_edges(x, cocl_wide_round(cocl_wide_log(cocl_wide_from(x))));
#else
    bool denormal = x < 0x1p-1022;
    ulong bits = as_ulong(denormal ? x * 0x1p54 : x);
    int power = (int)((uint)(bits >> 32) - 0x3fe6a09eu) >> 20;
    double f = as_double(bits - ((ulong)power << 52)) - 1.0, steps = denormal ? power - 54 : power;
    // u is f - u f / 2, which moves its rounding error into a small term.
    double u = f / cocl_mad_f64(0.5, f, 1.0), z = u * u;
    double tail = cocl_mad_f64(z, cocl_horner(cocl_log_table, 0, z), -0.5 * f);
    tail = cocl_mad_f64(u, tail, steps * COCL_LN2_REST.high);
    return cocl_log_edges(x, cocl_mad_f64(steps, COCL_LN2_SHORT.high, f + tail));
#endif
}

COCL_MATH cocl_f64 cocl_log2(cocl_f64 x) {
    COCL_ON_NVIDIA(log2(x));
    return cocl_log_edges(
        x, cocl_wide_round(cocl_wide_mul(cocl_wide_log(cocl_wide_from(x)), COCL_LOG2_E)));
}

COCL_MATH cocl_f64 cocl_log10(cocl_f64 x) {
    COCL_ON_NVIDIA(log10(x));
    return cocl_log_edges(
        x, cocl_wide_round(cocl_wide_mul(cocl_wide_log(cocl_wide_from(x)), COCL_LOG10_E)));
}

static cocl_f64 cocl_log1p(cocl_f64 x) {
    COCL_ON_NVIDIA(log1p(x));
    if (cocl_is_zero_f64(x)) return x;
    return cocl_log_edges(cocl_add_f64(x, COCL_F64(1.0f)),
                          cocl_wide_round(cocl_wide_log1p(cocl_wide_from(x))));
}

COCL_MATH cocl_f64 cocl_pow(cocl_f64 x, cocl_f64 y) {
    COCL_ON_NVIDIA(pow(x, y));
    if (cocl_is_zero_f64(y) || cocl_eq_f64(x, COCL_F64(1.0f))) return COCL_F64(1.0f);
    if (cocl_unordered_f64(x, y)) return COCL_NAN_F64;
    // Every larger y is as even as 2^80, and as sure to overflow or underflow.
    if (!cocl_is_within(y, 0x1p80f)) y = cocl_copysign(COCL_F64(0x1p80f), y);
    bool whole_y = cocl_eq_f64(cocl_trunc(y), y);
    bool odd_y = whole_y && cocl_is_within(y, 0x1p53f) && cocl_f64_to_i64(y) & 1;

    cocl_f64 result;
    if (cocl_is_zero_f64(x) || cocl_isinfd(x)) {
        result = cocl_is_zero_f64(x) == cocl_signbitd(y) ? COCL_INFINITY_F64 : COCL_F64(0.0f);
    } else if (cocl_signbitd(x) && !whole_y) {
        return COCL_NAN_F64;
    } else {
        cocl_wide logarithm = cocl_wide_log(cocl_wide_from(cocl_fabs(x)));
        result = cocl_exp_times(cocl_wide_mul(cocl_wide_from(y), logarithm), COCL_WIDE(1.0f));
    }
    return odd_y ? cocl_copysign(result, x) : result;
}

#define cocl_powi(x, n) cocl_pow(x, cocl_i32_to_f64(n))

// (e^a + sign * e^-a) / 2 for a = |x|. With E = e^a - 1, that is (E + 1 + sign - sign * E / (E +
// 1)) / 2, in which nothing cancels. All is scaled by 2^-power until the end.
COCL_MATH cocl_wide cocl_wide_hyperbolic(cocl_f64 x, float sign) {
    cocl_exp_parts parts = cocl_exp_split(cocl_wide_at_most(x, 800.0f));
    cocl_wide mantissa = cocl_wide_plus(parts.excess, 1.0f);
    cocl_wide falling = cocl_wide_div(parts.power ? COCL_WIDE(sign) : parts.excess, mantissa);
    cocl_wide sum =
        parts.power
            ? cocl_wide_add(mantissa, cocl_wide_scale(falling, -2 * min(parts.power, 64)))
            : cocl_wide_plus(cocl_wide_mad(falling, COCL_WIDE(-sign), parts.excess), 1.0f + sign);
    return cocl_wide_scale(sum, parts.power - 1);
}

static cocl_f64 cocl_sinh(cocl_f64 x) {
    COCL_ON_NVIDIA(sinh(x));
    return cocl_wide_round_odd(cocl_wide_hyperbolic(x, -1.0f), x);
}

static cocl_f64 cocl_cosh(cocl_f64 x) {
    COCL_ON_NVIDIA(cosh(x));
    return cocl_isnand(x) ? x : cocl_wide_round(cocl_wide_hyperbolic(x, 1.0f));
}

COCL_MATH cocl_f64 cocl_tanh(cocl_f64 x) {
    COCL_ON_NVIDIA(tanh(x));
    cocl_wide excess = cocl_wide_expm1(cocl_wide_scale(cocl_wide_at_most(x, 32.0f), 1));
    return cocl_wide_round_odd(cocl_wide_div(excess, cocl_wide_plus(excess, 2.0f)), x);
}

// log(1 + excess), unless x is so large that its inverse sinh and cosh are both log(2 |x|).
COCL_MATH cocl_wide cocl_wide_area(cocl_f64 x, cocl_wide excess) {
    bool large = !cocl_is_within(x, 0x1p60f);
    cocl_wide logarithm = cocl_wide_log1p(large ? cocl_wide_from(cocl_fabs(x)) : excess);
    return large ? cocl_wide_add(logarithm, COCL_LN2) : logarithm;
}

static cocl_f64 cocl_asinh(cocl_f64 x) {
    COCL_ON_NVIDIA(asinh(x));
    if (!cocl_isfinited(x)) return x;
    cocl_wide a = cocl_wide_from(cocl_fabs(x)), z = cocl_wide_square(a);
    cocl_wide rest =
        cocl_wide_div(z, cocl_wide_plus(cocl_wide_sqrt(cocl_wide_plus(z, 1.0f)), 1.0f));
    return cocl_wide_round_odd(cocl_wide_area(x, cocl_wide_add(a, rest)), x);
}

static cocl_f64 cocl_acosh(cocl_f64 x) {
    COCL_ON_NVIDIA(acosh(x));
    if (cocl_signbitd(x) || cocl_is_within(x, 1.0f)) return COCL_NAN_F64;
    if (!cocl_isfinited(x)) return x;
    cocl_wide excess = cocl_wide_plus(cocl_wide_from(x), -1.0f);
    cocl_wide root = cocl_wide_sqrt(cocl_wide_mul(excess, cocl_wide_plus(excess, 2.0f)));
    return cocl_fabs(cocl_wide_round(cocl_wide_area(x, cocl_wide_add(excess, root))));
}

static cocl_f64 cocl_atanh(cocl_f64 x) {
    COCL_ON_NVIDIA(atanh(x));
    if (!cocl_is_within(x, 1.0f))
        return cocl_eq_f64(cocl_fabs(x), COCL_F64(1.0f)) ? cocl_copysign(COCL_INFINITY_F64, x)
                                                         : COCL_NAN_F64;
    cocl_wide a = cocl_wide_from(cocl_fabs(x));
    cocl_wide excess = cocl_wide_div(cocl_wide_scale(a, 1), cocl_wide_sub(COCL_WIDE(1.0f), a));
    return cocl_wide_round_odd(cocl_wide_scale(cocl_wide_log1p(excess), -1), x);
}
