// The error function of doubles and its kin, in the same forms as those of floats.

// e^(a^2) erfc(a), for a >= 0.
COCL_MATH cocl_wide cocl_wide_erfcx(cocl_wide a) {
    cocl_wide t = cocl_wide_plus(cocl_wide_div(a, cocl_wide_plus(a, 4.0f)), -0.5f);
    return cocl_wide_div(cocl_wide_polynomial(cocl_erfcx_table, t), cocl_wide_plus(a, 0.5f));
}

// erfc(a) * 2^power, given a and its exact square.
COCL_MATH cocl_f64 cocl_erfc_tail(cocl_wide a, cocl_wide square, int power) {
    return cocl_exp_times(cocl_wide_neg(square), cocl_wide_scale(cocl_wide_erfcx(a), power));
}

static cocl_f64 cocl_erfc(cocl_f64 x) {
    COCL_ON_NVIDIA(erfc(x));
    if (cocl_isnand(x)) return x;
    cocl_wide a = cocl_wide_at_most(x, 30.0f);
    cocl_f64 tail = cocl_erfc_tail(a, cocl_wide_square(a), 0);
    return cocl_signbitd(x) ? cocl_sub_f64(COCL_F64(2.0f), tail) : tail;
}

static cocl_f64 cocl_erf(cocl_f64 x) {
    COCL_ON_NVIDIA(erf(x));
    if (!cocl_is_within(x, 1.0f))
        return cocl_copysign(cocl_sub_f64(COCL_F64(1.0f), cocl_erfc(cocl_fabs(x))), x);
    cocl_wide a = cocl_wide_from(cocl_fabs(x));
    return cocl_wide_round_odd(
        cocl_wide_mul(a, cocl_wide_polynomial(cocl_erf_table, cocl_wide_square(a))), x);
}

static cocl_f64 cocl_erfcx(cocl_f64 x) {
    if (cocl_isnand(x)) return x;
    if (cocl_signbitd(x) && !cocl_is_within(x, 30.0f)) return COCL_INFINITY_F64;
    if (cocl_isinfd(x)) return COCL_F64(0.0f);
    cocl_wide a = cocl_wide_from(cocl_fabs(x));
    cocl_f64 positive = cocl_wide_round(cocl_wide_erfcx(a));
    if (!cocl_signbitd(x)) return positive;
    return cocl_sub_f64(cocl_exp_times(cocl_wide_square(a), COCL_WIDE(2.0f)), positive);
}

static cocl_f64 cocl_normcdf(cocl_f64 x) {
    if (cocl_isnand(x)) return x;
    cocl_wide a = cocl_wide_at_most(x, 40.0f);
    cocl_f64 tail = cocl_erfc_tail(cocl_wide_mul(a, cocl_wide_scale(COCL_ROOT_2, -1)),
                                   cocl_wide_scale(cocl_wide_square(a), -1), -1);
    return cocl_signbitd(x) ? tail : cocl_sub_f64(COCL_F64(1.0f), tail);
}

// The inverse of erf at y, given also c = 1 - |y|.
static cocl_f64 cocl_inverse_erf(cocl_f64 y, cocl_f64 c) {
    if (cocl_is_zero_f64(c)) return cocl_copysign(COCL_INFINITY_F64, y);
    if (cocl_signbitd(c) || cocl_isnand(c)) return COCL_NAN_F64;
    cocl_f64 product = cocl_mul_f64(c, cocl_sub_f64(COCL_F64(2.0f), c));
    cocl_wide w = cocl_wide_neg(cocl_wide_from(cocl_log(product)));
    if (cocl_wide_estimate(w) < 6.0f) {
        cocl_wide ratio = cocl_wide_polynomial(cocl_erfinv_table, cocl_wide_plus(w, -3.0f));
        return cocl_wide_round_odd(cocl_wide_mul(cocl_wide_from(cocl_fabs(y)), ratio), y);
    }
    cocl_wide root = cocl_wide_sqrt(w);
    cocl_wide t = cocl_wide_plus(cocl_wide_from(cocl_rsqrt(cocl_wide_round(root))), -0.40625f);
    return cocl_wide_round_odd(cocl_wide_add(root, cocl_wide_polynomial(cocl_erfinv_tail_table, t)),
                               y);
}

static cocl_f64 cocl_erfinv(cocl_f64 x) {
    return cocl_inverse_erf(x, cocl_sub_f64(COCL_F64(1.0f), cocl_fabs(x)));
}

static cocl_f64 cocl_erfcinv(cocl_f64 x) {
    cocl_f64 y = cocl_sub_f64(COCL_F64(1.0f), x);
    return cocl_inverse_erf(y, cocl_signbitd(y) ? cocl_sub_f64(COCL_F64(2.0f), x) : x);
}

static cocl_f64 cocl_normcdfinv(cocl_f64 x) {
    cocl_f64 minus_root_2 = cocl_wide_round(cocl_wide_neg(COCL_ROOT_2));
    return cocl_mad_f64(minus_root_2, cocl_erfcinv(cocl_add_f64(x, x)), COCL_F64(0.0f));
}
