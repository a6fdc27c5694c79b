// Reciprocal square roots, cube roots and lengths of doubles.

COCL_MATH cocl_f64 cocl_rsqrt(cocl_f64 x) {
    COCL_ON_NVIDIA(rsqrt(x));
    return cocl_div_f64(COCL_F64(1.0f), cocl_sqrt(x));
}

// If y is the float's answer for a^(-1/3), and e = 1 - a y^3, the rest is y (e / 3 + 2 e^2 / 9).
COCL_MATH cocl_f64 cocl_cube_root(cocl_f64 x, bool reciprocal) {
    if (cocl_is_zero_f64(x)) return reciprocal ? cocl_copysign(COCL_INFINITY_F64, x) : x;
    if (cocl_isinfd(x)) return reciprocal ? cocl_copysign(COCL_F64(0.0f), x) : x;
    cocl_wide a = cocl_wide_from(cocl_fabs(x));
    int power = cocl_wide_exponent(a) / 3;
    a = cocl_wide_scale(a, -3 * power);
    cocl_wide y = cocl_wide_from_f32(cocl_rcbrtf(cocl_wide_estimate(a)));
    cocl_wide minus_e =
        cocl_wide_plus(cocl_wide_mul(cocl_wide_square(y), cocl_wide_mul(a, y)), -1.0f);
    cocl_wide step = cocl_wide_mad(minus_e, COCL_WIDE(2.0f / 9.0f), COCL_MINUS_THIRD);
    y = cocl_wide_mad(cocl_wide_mul(y, minus_e), step, y);
    return cocl_wide_round_odd(reciprocal
                                   ? cocl_wide_scale(y, -power)
                                   : cocl_wide_scale(cocl_wide_mul(a, cocl_wide_square(y)), power),
                               x);
}

static cocl_f64 cocl_cbrt(cocl_f64 x) {
    COCL_ON_NVIDIA(cbrt(x));
    return cocl_cube_root(x, false);
}

static cocl_f64 cocl_rcbrt(cocl_f64 x) { return cocl_cube_root(x, true); }

#define cocl_scaled_square(x, power) cocl_wide_square(cocl_wide_scale(cocl_wide_from(x), power))

// The length of the first `count` of x, y, z and w, or its reciprocal. The others are zero.
COCL_MATH cocl_f64 cocl_length(int count, bool reciprocal, cocl_f64 x, cocl_f64 y, cocl_f64 z,
                               cocl_f64 w) {
    if (cocl_isinfd(x) || cocl_isinfd(y) || cocl_isinfd(z) || cocl_isinfd(w))
        return reciprocal ? COCL_F64(0.0f) : COCL_INFINITY_F64;
    cocl_f64 largest =
        cocl_f64_from_bits(max(max(cocl_f64_to_bits(x) << 1, cocl_f64_to_bits(y) << 1),
                               max(cocl_f64_to_bits(z) << 1, cocl_f64_to_bits(w) << 1)) >>
                           1);
    if (cocl_isnand(largest)) return largest;
    if (cocl_is_zero_f64(largest)) return reciprocal ? COCL_INFINITY_F64 : largest;
    int power = cocl_wide_exponent(cocl_wide_from(largest));
    cocl_wide sum = cocl_wide_add(cocl_scaled_square(x, -power), cocl_scaled_square(y, -power));
    if (count > 2) sum = cocl_wide_add(sum, cocl_scaled_square(z, -power));
    if (count > 3) sum = cocl_wide_add(sum, cocl_scaled_square(w, -power));
    cocl_wide root = cocl_wide_sqrt(sum);
    return cocl_wide_round(reciprocal
                               ? cocl_wide_scale(cocl_wide_div(COCL_WIDE(1.0f), root), -power)
                               : cocl_wide_scale(root, power));
}

static cocl_f64 cocl_hypot(cocl_f64 x, cocl_f64 y) {
    COCL_ON_NVIDIA(hypot(x, y));
    return cocl_length(2, false, x, y, 0, 0);
}

#define cocl_rhypot(x, y) cocl_length(2, true, x, y, 0, 0)
#define cocl_norm3d(x, y, z) cocl_length(3, false, x, y, z, 0)
#define cocl_rnorm3d(x, y, z) cocl_length(3, true, x, y, z, 0)
#define cocl_norm4d(x, y, z, w) cocl_length(4, false, x, y, z, w)
#define cocl_rnorm4d(x, y, z, w) cocl_length(4, true, x, y, z, w)
