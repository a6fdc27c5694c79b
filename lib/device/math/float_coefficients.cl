// Constants and polynomials for floats. Written by make_coefficients.py.

#define COCL_LN2_F32 (0x1.62e43p-1f)

#define COCL_LN2_SHORT_F32 (0x1.62e4p-1f)

#define COCL_LN2_REST_F32 (0x1.7f7d1cp-20f)

#define COCL_LN10_F32 (0x1.26bb1cp1f)

#define COCL_LN10_LOW_F32 (-0x1.12aabap-25f)

#define COCL_LOG2_E_F32 (0x1.715476p0f)

#define COCL_LOG2_E_LOW_F32 (0x1.4ae0cp-26f)

#define COCL_LOG2_10_F32 (0x1.a934fp1f)

#define COCL_LOG2_10_LOW_F32 (0x1.2f346ep-24f)

#define COCL_LOG10_E_F32 (0x1.bcb7b2p-2f)

#define COCL_LOG10_E_LOW_F32 (-0x1.5b235ep-27f)

#define COCL_LOG10_2_F32 (0x1.344136p-2f)

#define COCL_LOG10_2_SHORT_F32 (0x1.344p-2f)

#define COCL_LOG10_2_REST_F32 (0x1.3509f8p-18f)

#define COCL_PI_F32 (0x1.921fb6p1f)

#define COCL_PI_LOW_F32 (-0x1.777a5cp-24f)

#define COCL_PI_LEAST_F32 (-0x1.ee59dap-49f)

#define COCL_ROOT_2_F32 (0x1.6a09e6p0f)

#define COCL_1_OVER_ROOT_PI_F32 (0x1.20dd76p-1f)

#define COCL_2_OVER_PI_WORD_0 0x00000028u
#define COCL_2_OVER_PI_WORD_1 0xbe60db93u
#define COCL_2_OVER_PI_WORD_2 0x91054a7fu
#define COCL_2_OVER_PI_WORD_3 0x09d5f47du
#define COCL_2_OVER_PI_WORD_4 0x4d377036u
#define COCL_2_OVER_PI_WORD_5 0xd8a5664fu
#define COCL_2_OVER_PI_WORD_6 0x10e4107fu

// (e^r - 1 - r) / r^2 in [-0.347, 0.347].
COCL_MATH float cocl_exp_polynomial_f32(float x) {
    float sum = 0x1.6d4394p-10f;
    sum = cocl_mad_f32(sum, x, 0x1.122a2ap-7f);
    sum = cocl_mad_f32(sum, x, 0x1.5554fp-5f);
    sum = cocl_mad_f32(sum, x, 0x1.5554acp-3f);
    return cocl_mad_f32(sum, x, 0x1p-1f);
}

// (log(1 + f) - f) / f^2 in [-0.293, 0.414].
COCL_MATH float cocl_log_polynomial_f32(float x) {
    float sum = -0x1.387332p-4f;
    sum = cocl_mad_f32(sum, x, 0x1.086db8p-3f);
    sum = cocl_mad_f32(sum, x, -0x1.0f3dccp-3f);
    sum = cocl_mad_f32(sum, x, 0x1.226c4ap-3f);
    sum = cocl_mad_f32(sum, x, -0x1.5425c8p-3f);
    sum = cocl_mad_f32(sum, x, 0x1.99a428p-3f);
    sum = cocl_mad_f32(sum, x, -0x1.000432p-2f);
    sum = cocl_mad_f32(sum, x, 0x1.55555p-2f);
    return cocl_mad_f32(sum, x, -0x1.fffff8p-2f);
}

// (2 atanh(u / 2) - u) / u^3, of u^2 in [0, 0.118].
COCL_MATH float cocl_pow_polynomial_f32(float x) {
    float sum = 0x1.ec1c52p-12f;
    sum = cocl_mad_f32(sum, x, 0x1.23f1a6p-9f);
    sum = cocl_mad_f32(sum, x, 0x1.999bd4p-7f);
    return cocl_mad_f32(sum, x, 0x1.555554p-4f);
}

// (sinh x - x) / x^3, of x^2 in [0, 1].
COCL_MATH float cocl_sinh_polynomial_f32(float x) {
    float sum = 0x1.ab631p-13f;
    sum = cocl_mad_f32(sum, x, 0x1.10f6ap-7f);
    return cocl_mad_f32(sum, x, 0x1.55559cp-3f);
}

// (tanh x - x) / x^3, of x^2 in [0, 0.766].
COCL_MATH float cocl_tanh_polynomial_f32(float x) {
    float sum = 0x1.6799dap-10f;
    sum = cocl_mad_f32(sum, x, -0x1.cb11c2p-8f);
    sum = cocl_mad_f32(sum, x, 0x1.585cc4p-6f);
    sum = cocl_mad_f32(sum, x, -0x1.b86ad4p-5f);
    sum = cocl_mad_f32(sum, x, 0x1.1104b4p-3f);
    return cocl_mad_f32(sum, x, -0x1.555518p-2f);
}

// (sin x - x) / x^3, of x^2 in [0, 0.617].
COCL_MATH float cocl_sin_polynomial_f32(float x) {
    float sum = -0x1.9956aep-13f;
    sum = cocl_mad_f32(sum, x, 0x1.11077ep-7f);
    return cocl_mad_f32(sum, x, -0x1.555546p-3f);
}

// (cos x - 1) / x^2, of x^2 in [0, 0.617].
COCL_MATH float cocl_cos_polynomial_f32(float x) {
    float sum = 0x1.99eacep-16f;
    sum = cocl_mad_f32(sum, x, -0x1.6c0c2ep-10f);
    sum = cocl_mad_f32(sum, x, 0x1.55554ap-5f);
    return cocl_mad_f32(sum, x, -0x1p-1f);
}

// (asin x - x) / x^3, of x^2 in [0, 0.25].
COCL_MATH float cocl_asin_polynomial_f32(float x) {
    float sum = 0x1.59652cp-5f;
    sum = cocl_mad_f32(sum, x, 0x1.8c2538p-6f);
    sum = cocl_mad_f32(sum, x, 0x1.74808cp-5f);
    sum = cocl_mad_f32(sum, x, 0x1.3301acp-4f);
    return cocl_mad_f32(sum, x, 0x1.5555cap-3f);
}

// (atan x - x) / x^3, of x^2 in [0, 1].
COCL_MATH float cocl_atan_polynomial_f32(float x) {
    float sum = 0x1.7bafep-9f;
    sum = cocl_mad_f32(sum, x, -0x1.0a9736p-6f);
    sum = cocl_mad_f32(sum, x, 0x1.60b174p-5f);
    sum = cocl_mad_f32(sum, x, -0x1.34c87p-4f);
    sum = cocl_mad_f32(sum, x, 0x1.b49da6p-4f);
    sum = cocl_mad_f32(sum, x, -0x1.23022cp-3f);
    sum = cocl_mad_f32(sum, x, 0x1.9977dep-3f);
    return cocl_mad_f32(sum, x, -0x1.5554d6p-2f);
}

// erf(x) / x - 1, of x^2 in [0, 1].
COCL_MATH float cocl_erf_polynomial_f32(float x) {
    float sum = 0x1.4c2f4cp-14f;
    sum = cocl_mad_f32(sum, x, -0x1.a5099ep-11f);
    sum = cocl_mad_f32(sum, x, 0x1.542deep-8f);
    sum = cocl_mad_f32(sum, x, -0x1.b7fe8ep-6f);
    sum = cocl_mad_f32(sum, x, 0x1.ce2d5p-4f);
    sum = cocl_mad_f32(sum, x, -0x1.81274p-2f);
    return cocl_mad_f32(sum, x, 0x1.06eba8p-3f);
}

// log erfc(x) in [1, 4], less 1.
COCL_MATH float cocl_log_erfc_polynomial_f32(float x) {
    float sum = -0x1.302bdcp-10f;
    sum = cocl_mad_f32(sum, x, 0x1.28a81cp-7f);
    sum = cocl_mad_f32(sum, x, -0x1.504adep-5f);
    sum = cocl_mad_f32(sum, x, -0x1.afba3p-1f);
    sum = cocl_mad_f32(sum, x, -0x1.51c97p1f);
    return cocl_mad_f32(sum, x, -0x1.d97fcp0f);
}

// (1 + 2a) erfcx(a) - 1, of a / (a + 2) in [0, 1], less 0.5.
COCL_MATH float cocl_erfcx_polynomial_f32(float x) {
    float sum = 0x1.0924bep-3f;
    sum = cocl_mad_f32(sum, x, 0x1.4efcf8p-3f);
    sum = cocl_mad_f32(sum, x, -0x1.76d4e2p-3f);
    sum = cocl_mad_f32(sum, x, -0x1.6d1a7ep-2f);
    sum = cocl_mad_f32(sum, x, 0x1.3f01dep-3f);
    sum = cocl_mad_f32(sum, x, 0x1.1ca12p-1f);
    sum = cocl_mad_f32(sum, x, -0x1.06c1e4p-2f);
    sum = cocl_mad_f32(sum, x, -0x1.bc17fcp-1f);
    sum = cocl_mad_f32(sum, x, 0x1.4ff922p0f);
    sum = cocl_mad_f32(sum, x, -0x1.54083cp-1f);
    sum = cocl_mad_f32(sum, x, -0x1.7bf5dap-3f);
    return cocl_mad_f32(sum, x, 0x1.1ba03ap-2f);
}

// erfinv(y) / y - 1, of -log2(1 - y^2) in [0, 8].
COCL_MATH float cocl_erfinv_polynomial_f32(float x) {
    float sum = 0x1.077dc4p-36f;
    sum = cocl_mad_f32(sum, x, -0x1.d7807cp-31f);
    sum = cocl_mad_f32(sum, x, 0x1.54926cp-26f);
    sum = cocl_mad_f32(sum, x, -0x1.d6707ep-23f);
    sum = cocl_mad_f32(sum, x, 0x1.a27d92p-21f);
    sum = cocl_mad_f32(sum, x, 0x1.9817dap-18f);
    sum = cocl_mad_f32(sum, x, -0x1.cc76b2p-16f);
    sum = cocl_mad_f32(sum, x, -0x1.98b1ecp-11f);
    sum = cocl_mad_f32(sum, x, 0x1.6bb59ep-8f);
    sum = cocl_mad_f32(sum, x, 0x1.495bb8p-3f);
    return cocl_mad_f32(sum, x, -0x1.d203b6p-4f);
}

// erfinv(y) - s, of 1 / s, where s^2 = -log(1 - y^2) in [0.098, 0.425], less 0.25.
COCL_MATH float cocl_erfinv_tail_polynomial_f32(float x) {
    float sum = -0x1.1145d2p9f;
    sum = cocl_mad_f32(sum, x, 0x1.3c14b8p8f);
    sum = cocl_mad_f32(sum, x, -0x1.d039d2p5f);
    sum = cocl_mad_f32(sum, x, 0x1.42d988p3f);
    sum = cocl_mad_f32(sum, x, -0x1.9baac6p2f);
    sum = cocl_mad_f32(sum, x, 0x1.4312e8p1f);
    sum = cocl_mad_f32(sum, x, -0x1.8013e2p0f);
    sum = cocl_mad_f32(sum, x, 0x1.db68dp-1f);
    sum = cocl_mad_f32(sum, x, -0x1.37209ep-3f);
    return cocl_mad_f32(sum, x, -0x1.481f88p-3f);
}
