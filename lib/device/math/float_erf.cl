// The error function of floats, its complements and inverses, and the normal distribution.

COCL_MATH float cocl_erff(float x) {
    COCL_ON_NVIDIA(erf(x));
    COCL_LINEAR_NEAR_ZERO(x, 2.0f * COCL_1_OVER_ROOT_PI_F32);
    float a = cocl_fabsf(x);
    float near = cocl_mad_f32(a, cocl_erf_polynomial_f32(a * a), a);
    float logarithm = cocl_log_erfc_polynomial_f32(cocl_clamp_f32(a, 1.0f, 4.0f) - 1.0f);
#ifdef COCL_NATIVE_EXP2
    float far = 1.0f - native_exp2(logarithm * COCL_LOG2_E_F32);
#else
    float far = 1.0f - cocl_expf(logarithm);
#endif
    return cocl_flip_sign_f32(a < 1.0f ? near : far, x);
}

// e^(a^2) erfc(a) for a from 0 to 2^120. That times 1 + 2a stays near 1, and is a polynomial in
// a / (a + 2). The division by 1 + 2a is corrected by its remainder.
COCL_MATH float cocl_scaled_erfc_f32(float a) {
    float excess = cocl_erfcx_polynomial_f32(cocl_mad_f32(a, cocl_fast_rcpf(a + 2.0f), -0.5f));
    float reciprocal = cocl_fast_rcpf(cocl_mad_f32(2.0f, a, 1.0f));
    float q = cocl_mad_f32(excess, reciprocal, reciprocal), product = 2.0f * a * q;
    float larger = a < 0.5f ? q : product, smaller = a < 0.5f ? product : q;
    float rest = 1.0f - larger + excess - smaller - cocl_product_error_f32(2.0f * a, q, product);
    return cocl_mad_f32(rest, reciprocal, q);
}

// factor * e^(rate * a^2), where the rate is a power of two and a is at most 16.
COCL_MATH float cocl_gaussian_f32(float a, float rate, float factor) {
    float z = a * a;
    return cocl_quick_exp_f32(rate * z, rate * cocl_product_error_f32(a, a, z), factor);
}

COCL_MATH float cocl_erfcf(float x) {
    float a = cocl_clamp_f32(cocl_fabsf(x), 0.0f, 16.0f);
    float tail = cocl_gaussian_f32(a, -1.0f, cocl_scaled_erfc_f32(a));
    return x < 0.0f ? 2.0f - tail : tail;
}

COCL_MATH float cocl_erfcxf(float x) {
    float a = cocl_fabsf(x);
    if (x > 0x1p120f) return cocl_div_f32(COCL_1_OVER_ROOT_PI_F32, x);
    if (x < -10.0f) return COCL_INFINITY_F32;
    float positive = cocl_scaled_erfc_f32(a);
    return x < 0.0f ? cocl_gaussian_f32(a, 1.0f, 2.0f) - positive : positive;
}

COCL_MATH float cocl_normcdff(float x) {
    float a = cocl_clamp_f32(cocl_fabsf(x), 0.0f, 16.0f);
    float tail =
        cocl_gaussian_f32(a, -0.5f, 0.5f * cocl_scaled_erfc_f32(a * (0.5f * COCL_ROOT_2_F32)));
    return x > 0.0f ? 1.0f - tail : tail;
}

// The inverse of erf at y, given also c = 1 - |y|, since either may hold digits that the other
// lost. It is nearly linear in w = -log2(1 - y^2) in the middle, and in the root of w in the tails.
COCL_MATH float cocl_inverse_erf_f32(float y, float c) {
    float w = -cocl_fast_log2f(cocl_fusable_f32(-c, c, cocl_add_f32(c, c)));
    if (w < 8.0f) return cocl_copysignf(cocl_mad_f32(y, cocl_erfinv_polynomial_f32(w), y), y);
    float root = cocl_sqrtf(w * COCL_LN2_F32);
    return cocl_flip_sign_f32(root + cocl_erfinv_tail_polynomial_f32(cocl_fast_rcpf(root) - 0.25f),
                              y);
}

COCL_MATH float cocl_erfinvf(float x) {
    COCL_LINEAR_NEAR_ZERO(x, 0.5f / COCL_1_OVER_ROOT_PI_F32);
    return cocl_inverse_erf_f32(x, 1.0f - cocl_fabsf(x));
}

COCL_MATH float cocl_erfcinvf(float x) {
    return cocl_inverse_erf_f32(1.0f - x, x > 1.0f ? 2.0f - x : x);
}

COCL_MATH float cocl_normcdfinvf(float x) {
    return x == 0.5f ? 0.0f : -COCL_ROOT_2_F32 * cocl_erfcinvf(cocl_add_f32(x, x));
}
