// The gamma function and its logarithm. The logarithm is computed wide enough that its exponential
// is the function. Floats go through doubles.

// For x > 0. Below 3 it is a polynomial times (x - 1)(x - 2), whose zeros it shares; below 1, after
// a step up by the recurrence. From 3 on it is Stirling's formula.
COCL_MATH cocl_wide cocl_wide_lgamma(cocl_wide x) {
    float estimate = cocl_wide_estimate(x);
    cocl_wide logarithm = cocl_wide_log(x);
    if (estimate < 3.0f) {
        float step = estimate < 1.0f ? 1.0f : 0.0f;
        cocl_wide t = cocl_wide_plus(x, step - 2.0f);
        cocl_wide value = cocl_wide_mul(cocl_wide_mul(cocl_wide_plus(x, step - 1.0f), t),
                                        cocl_wide_polynomial(cocl_lgamma_table, t));
        return estimate < 1.0f ? cocl_wide_sub(value, logarithm) : value;
    }
    cocl_wide reciprocal = cocl_wide_div(COCL_WIDE(1.0f), x);
    cocl_wide series = cocl_wide_polynomial(cocl_stirling_table, cocl_wide_square(reciprocal));
    return cocl_wide_mad(cocl_wide_plus(x, -0.5f), cocl_wide_plus(logarithm, -1.0f),
                         cocl_wide_mad(reciprocal, series, COCL_STIRLING_CONSTANT));
}

// log |gamma(x)| for a finite x that is not a pole. A negative x is reflected, since gamma(x)
// gamma(1 - x) is pi / sin(pi x), unless it is so small that only its magnitude matters.
static cocl_wide cocl_wide_log_gamma(cocl_f64 x) {
    bool reflect = cocl_signbitd(x) && !cocl_is_within(x, 0x1p-70f);
    cocl_wide a = cocl_wide_from(cocl_fabs(x));
    cocl_wide value = cocl_wide_lgamma(reflect ? cocl_wide_plus(a, 1.0f) : a);
    if (!reflect) return value;
    cocl_wide ratio = cocl_wide_div(COCL_PI, cocl_wide_sine(cocl_reduce_pi(x), 0));
    if (cocl_wide_estimate(ratio) < 0.0f) ratio = cocl_wide_neg(ratio);
    return cocl_wide_sub(cocl_wide_log(ratio), value);
}

#define cocl_is_gamma_pole(x) (cocl_le_f64(x, COCL_F64(0.0f)) && cocl_eq_f64(cocl_trunc(x), x))

static cocl_f64 cocl_lgamma(cocl_f64 x) {
    COCL_ON_NVIDIA(lgamma(x));
    if (cocl_isnand(x)) return x;
    if (cocl_is_gamma_pole(x) || cocl_le_f64(cocl_wide_round(COCL_LGAMMA_OVERFLOW), x))
        return COCL_INFINITY_F64;
    cocl_f64 result = cocl_wide_round(cocl_wide_log_gamma(x));
    return cocl_is_zero_f64(result) ? COCL_F64(0.0f) : result;
}

static cocl_f64 cocl_tgamma(cocl_f64 x) {
    COCL_ON_NVIDIA(tgamma(x));
    if (cocl_is_zero_f64(x)) return cocl_copysign(COCL_INFINITY_F64, x);
    if (cocl_isnand(x) || cocl_is_gamma_pole(x)) return COCL_NAN_F64;
    if (cocl_lt_f64(COCL_F64(172.0f), x)) return COCL_INFINITY_F64;
    cocl_f64 magnitude = cocl_exp_times(cocl_wide_log_gamma(x), COCL_WIDE(1.0f));
    return cocl_signbitd(x) && !(cocl_f64_to_i64(x) & 1) ? cocl_neg_f64(magnitude) : magnitude;
}

static float cocl_lgammaf(float x) {
    COCL_ON_NVIDIA(lgamma(x));
    return cocl_f64_to_f32(cocl_lgamma(cocl_f32_to_f64(x)));
}

static float cocl_tgammaf(float x) { return cocl_f64_to_f32(cocl_tgamma(cocl_f32_to_f64(x))); }
