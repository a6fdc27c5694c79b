// Bessel functions. Below 8, CUDA bounds their relative error even beside a zero, so each is a
// polynomial times a factor for every zero in its range. From 8 on they are Hankel's asymptotic
// forms. Floats go through doubles.

// x - zero, for a zero given to twice a double's precision by the two entries at `index`.
#define cocl_from_zero(x, zeros, index)                                                            \
    cocl_wide_sub(cocl_wide_sub(x, cocl_wide_from(cocl_f64_from_bits(zeros[2 * (index)]))),        \
                  cocl_wide_from(cocl_f64_from_bits(zeros[2 * (index) + 1])))

// J or, for the second kind, Y, of order 0 or 1 at a finite |x| of 8 or more.
COCL_MATH cocl_wide cocl_hankel(cocl_f64 x, int order, bool second_kind) {
    cocl_wide reciprocal = cocl_wide_div(COCL_WIDE(1.0f), cocl_wide_from(cocl_fabs(x)));
    cocl_wide z = cocl_wide_square(reciprocal);
    cocl_wide p = order ? cocl_wide_polynomial(cocl_hankel_p1_table, z)
                        : cocl_wide_polynomial(cocl_hankel_p0_table, z);
    cocl_wide q = order ? cocl_wide_polynomial(cocl_hankel_q1_table, z)
                        : cocl_wide_polynomial(cocl_hankel_q0_table, z);
    q = cocl_wide_mul(q, reciprocal);
    // A higher order, or the second kind, lags by a quarter turn.
    cocl_angle angle = cocl_reduce(x);
    angle.quarters -= (uint)(order + second_kind);
    cocl_wide sum = cocl_wide_mad(cocl_wide_sub(p, q), cocl_wide_sine(angle, 0),
                                  cocl_wide_mul(cocl_wide_add(p, q), cocl_wide_sine(angle, 1)));
    return cocl_wide_mul(sum, cocl_wide_sqrt(reciprocal));
}

// (a^2 - u^2)(a^2 - v^2), where u and v are the first two zeros.
COCL_MATH cocl_wide cocl_even_zeros(cocl_wide a, constant ulong *zeros) {
    cocl_wide minus_a = cocl_wide_neg(a);
    return cocl_wide_mul(
        cocl_wide_mul(cocl_from_zero(a, zeros, 0), cocl_from_zero(minus_a, zeros, 0)),
        cocl_wide_mul(cocl_from_zero(a, zeros, 1), cocl_from_zero(minus_a, zeros, 1)));
}

static cocl_f64 cocl_j0(cocl_f64 x) {
    if (!cocl_isfinited(x)) return cocl_isnand(x) ? x : COCL_F64(0.0f);
    if (cocl_is_within(x, 0x1p-27f)) return COCL_F64(1.0f);
    if (!cocl_is_within(x, 8.0f)) return cocl_wide_round(cocl_hankel(x, 0, false));
    cocl_wide a = cocl_wide_from(cocl_fabs(x)), t = cocl_wide_plus(cocl_wide_square(a), -56.0f);
    return cocl_wide_round(
        cocl_wide_mul(cocl_even_zeros(a, cocl_j0_zeros), cocl_wide_polynomial(cocl_j0_table, t)));
}

static cocl_f64 cocl_j1(cocl_f64 x) {
    if (!cocl_isfinited(x)) return cocl_isnand(x) ? x : cocl_copysign(COCL_F64(0.0f), x);
    if (cocl_is_zero_f64(x)) return x;
    cocl_wide a = cocl_wide_from(cocl_fabs(x)), value;
    if (cocl_is_within(x, 8.0f)) {
        cocl_wide t = cocl_wide_plus(cocl_wide_square(a), -56.0f);
        value = cocl_wide_mul(a, cocl_wide_mul(cocl_even_zeros(a, cocl_j1_zeros),
                                               cocl_wide_polynomial(cocl_j1_table, t)));
    } else {
        value = cocl_hankel(x, 1, false);
    }
    return cocl_wide_round(cocl_signbitd(x) ? cocl_wide_neg(value) : value);
}

// What Y of any order is where x is not positive and finite.
#define cocl_bessel_y_edge(x)                                                                      \
    (cocl_eq_f64(x, COCL_INFINITY_F64) ? COCL_F64(0.0f) : cocl_log_edges(x, x))

static cocl_f64 cocl_y0(cocl_f64 x) {
    if (!cocl_is_positive_finite_f64(x)) return cocl_bessel_y_edge(x);
    cocl_wide a = cocl_wide_from(x), value;
    if (cocl_is_within(x, 0.625f)) {
        cocl_wide z = cocl_wide_square(a);
        value = cocl_wide_mad(cocl_wide_log(a), cocl_wide_polynomial(cocl_y0_log_table, z),
                              cocl_wide_polynomial(cocl_y0_near_table, z));
    } else if (cocl_is_within(x, 2.25f)) {
        value =
            cocl_wide_mul(cocl_from_zero(a, cocl_y0_zeros, 0),
                          cocl_wide_polynomial(cocl_y0_middle_table, cocl_wide_plus(a, -1.4375f)));
    } else if (cocl_is_within(x, 8.0f)) {
        value = cocl_wide_mul(
            cocl_wide_mul(cocl_from_zero(a, cocl_y0_zeros, 1), cocl_from_zero(a, cocl_y0_zeros, 2)),
            cocl_wide_polynomial(cocl_y0_far_table, cocl_wide_plus(a, -5.125f)));
    } else {
        value = cocl_hankel(x, 0, true);
    }
    return cocl_wide_round(value);
}

static cocl_f64 cocl_y1(cocl_f64 x) {
    if (!cocl_is_positive_finite_f64(x)) return cocl_bessel_y_edge(x);
    cocl_wide a = cocl_wide_from(x), value;
    if (cocl_is_within(x, 1.0f)) {
        cocl_wide z = cocl_wide_square(a), logarithm = cocl_wide_mul(z, cocl_wide_log(a));
        value = cocl_wide_mad(logarithm, cocl_wide_polynomial(cocl_y1_log_table, z),
                              cocl_wide_polynomial(cocl_y1_near_table, z));
        return cocl_div_f64(cocl_wide_round(value), x);
    } else if (cocl_is_within(x, 3.0f)) {
        value = cocl_wide_mul(cocl_from_zero(a, cocl_y1_zeros, 0),
                              cocl_wide_polynomial(cocl_y1_middle_table, cocl_wide_plus(a, -2.0f)));
    } else if (cocl_is_within(x, 8.0f)) {
        value = cocl_wide_mul(cocl_from_zero(a, cocl_y1_zeros, 1),
                              cocl_wide_polynomial(cocl_y1_far_table, cocl_wide_plus(a, -5.5f)));
    } else {
        value = cocl_hankel(x, 1, true);
    }
    return cocl_wide_round(value);
}

// Steps from orders 0 and 1 up to order n, stopping at an overflow.
static cocl_f64 cocl_bessel_upward(int n, cocl_f64 x, cocl_f64 lower, cocl_f64 upper) {
    for (int k = 1; k < n && cocl_isfinited(upper); k++) {
        cocl_f64 ratio = cocl_div_f64(cocl_u32_to_f64(2 * (uint)k), x);
        cocl_f64 next = cocl_mad_f64(ratio, upper, cocl_neg_f64(lower));
        lower = upper;
        upper = next;
    }
    return n == 0 ? lower : upper;
}

// Stepping up is stable only to the order |x|. Beyond it, the ratio of each order to the one below
// comes down a continued fraction. As in CUDA, a negative order gives a NaN.
static cocl_f64 cocl_jn(uint order, cocl_f64 x) {
    if ((int)order < 0 || cocl_isnand(x)) return COCL_NAN_F64;
    cocl_f64 a = cocl_fabs(x), ratio = COCL_F64(0.0f);
    uint stable = min(order, cocl_f64_to_u32(a));
    cocl_f64 value =
        cocl_isinfd(a) ? ratio : cocl_bessel_upward((int)stable, a, cocl_j0(a), cocl_j1(a));
    uint start = stable < order ? order + 16 + (uint)(4.0f * sqrt((float)order)) : 0;
    for (uint k = start; k > stable; k--) {
        ratio = cocl_div_f64(a, cocl_mad_f64(cocl_neg_f64(a), ratio, cocl_u64_to_f64(2ul * k)));
        if (k <= order) value = cocl_mul_f64(value, ratio);
    }
    return order & 1 && cocl_signbitd(x) ? cocl_neg_f64(value) : value;
}

static cocl_f64 cocl_yn(uint order, cocl_f64 x) {
    if ((int)order < 0) return COCL_NAN_F64;
    if (!cocl_is_positive_finite_f64(x)) return cocl_bessel_y_edge(x);
    return cocl_bessel_upward((int)order, x, cocl_y0(x), cocl_y1(x));
}

// The modified function I of order 0 or 1, at |x|: a power series, then e^a / sqrt(a) times one in
// 1 / a.
COCL_MATH cocl_f64 cocl_bessel_i(cocl_f64 x, int order) {
    cocl_wide a = cocl_wide_at_most(x, 800.0f);
    if (cocl_is_within(x, 6.0f)) {
        cocl_wide z = cocl_wide_square(a);
        return cocl_wide_round(order ? cocl_wide_mul(a, cocl_wide_polynomial(cocl_i1_table, z))
                                     : cocl_wide_polynomial(cocl_i0_table, z));
    }
    cocl_wide reciprocal = cocl_wide_div(COCL_WIDE(1.0f), a),
              t = cocl_wide_plus(reciprocal, -0.078125f);
    cocl_wide series = order ? cocl_wide_polynomial(cocl_i1_far_table, t)
                             : cocl_wide_polynomial(cocl_i0_far_table, t);
    return cocl_isnand(x) ? x
                          : cocl_exp_times(a, cocl_wide_mul(series, cocl_wide_sqrt(reciprocal)));
}

static cocl_f64 cocl_cyl_bessel_i0(cocl_f64 x) { return cocl_bessel_i(x, 0); }

static cocl_f64 cocl_cyl_bessel_i1(cocl_f64 x) { return cocl_copysign(cocl_bessel_i(x, 1), x); }

#define cocl_j0f(x) cocl_f64_to_f32(cocl_j0(cocl_f32_to_f64(x)))

#define cocl_j1f(x) cocl_f64_to_f32(cocl_j1(cocl_f32_to_f64(x)))

#define cocl_jnf(order, x) cocl_f64_to_f32(cocl_jn(order, cocl_f32_to_f64(x)))

#define cocl_y0f(x) cocl_f64_to_f32(cocl_y0(cocl_f32_to_f64(x)))

#define cocl_y1f(x) cocl_f64_to_f32(cocl_y1(cocl_f32_to_f64(x)))

#define cocl_ynf(order, x) cocl_f64_to_f32(cocl_yn(order, cocl_f32_to_f64(x)))

#define cocl_cyl_bessel_i0f(x) cocl_f64_to_f32(cocl_cyl_bessel_i0(cocl_f32_to_f64(x)))

#define cocl_cyl_bessel_i1f(x) cocl_f64_to_f32(cocl_cyl_bessel_i1(cocl_f32_to_f64(x)))
