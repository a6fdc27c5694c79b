// Exponentials, logarithms, powers and the hyperbolic functions of floats. An exponential takes out
// a multiple of log 2 and a logarithm a power of two; a polynomial covers what is left.

// factor * 2^power * e^r, for |r| up to half of log 2.
COCL_MATH float cocl_exp_reduced_f32(float r, int power, float factor) {
    float less_one = cocl_mad_f32(r * r, cocl_exp_polynomial_f32(r), r);
    return cocl_scale_f32(cocl_mad_f32(factor, less_one, factor), power);
}

// factor * e^(x + low), where `low` is what rounding lost from x. For none, pass -0.0f:
// adding that changes no number, so the compiler drops the addition, as it can't for +0.0f.
COCL_MATH float cocl_exp_times_f32(float x, float low, float factor) {
    x = cocl_clamp_f32(x, -110.0f, 110.0f);
    int power = cocl_nearest_f32(x * COCL_LOG2_E_F32);
    float r = cocl_mad_f32((float)power, -COCL_LN2_SHORT_F32, x);
    return cocl_exp_reduced_f32(r + cocl_mad_f32((float)power, -COCL_LN2_REST_F32, low), power,
                                factor);
}

// The same, for a function whose bound leaves room for an error of two ulps more.
#ifdef COCL_NATIVE_POWERS
#define cocl_quick_exp_f32(x, low, factor)                                                         \
    cocl_native_power(x, low, COCL_LOG2_E_F32, COCL_LOG2_E_LOW_F32, factor)
#else
#define cocl_quick_exp_f32(x, low, factor) cocl_exp_times_f32(x, low, factor)
#endif

COCL_MATH float cocl_expf(float x) {
    COCL_ON_NVIDIA(exp(x));
    return cocl_quick_exp_f32(x, -0.0f, 1.0f);
}

COCL_MATH float cocl_exp2f(float x) {
    COCL_ON_NVIDIA(exp2(x));
#ifdef COCL_NATIVE_EXP2
    return cocl_native_exp2(x);
#else
    x = cocl_clamp_f32(x, -160.0f, 160.0f);
    int power = cocl_nearest_f32(x);
    return cocl_exp_reduced_f32((x - (float)power) * COCL_LN2_F32, power, 1.0f);
#endif
}

COCL_MATH float cocl_exp10f(float x) {
    COCL_ON_NVIDIA(exp10(x));
#ifdef COCL_NATIVE_POWERS
    return cocl_native_power(x, -0.0f, COCL_LOG2_10_F32, COCL_LOG2_10_LOW_F32, 1.0f);
#else
    x = cocl_clamp_f32(x, -47.0f, 47.0f);
    float high = x * COCL_LN10_F32;
    float low = cocl_mad_f32(x, COCL_LN10_LOW_F32, cocl_product_error_f32(x, COCL_LN10_F32, high));
    return cocl_exp_times_f32(high, low, 1.0f);
#endif
}

// 2^power * ((1 - 2^-power) + r + tail), summed so that the large terms cancel exactly.
COCL_MATH float cocl_expm1f(float x) {
    COCL_ON_NVIDIA(expm1(x));
    float clamped = cocl_clamp_f32(x, -17.5f, 89.0f);
    int power = cocl_nearest_f32(clamped * COCL_LOG2_E_F32);
    float high = cocl_mad_f32((float)power, -COCL_LN2_SHORT_F32, clamped);
    float low = (float)power * -COCL_LN2_REST_F32, r = high + low;
    float unit = cocl_power_of_two_f32(power < 64 ? -power : -64), lead = 1.0f - unit;
    float tail = cocl_mad_f32(r * r, cocl_exp_polynomial_f32(r), low + (1.0f - lead - unit));
    float result = cocl_scale_f32(lead + high + tail, power);
    return x < -17.5f ? -1.0f : cocl_fabsf(x) < 0x1p-30f ? x : result;
}

// A positive x as 2^power * (1 + fraction), with 1 + fraction between the roots of a half and two.
typedef struct {
    float power, fraction;
} cocl_log_parts_f32;

COCL_MATH cocl_log_parts_f32 cocl_log_split_f32(float x) {
    bool denormal = x < 0x1p-126f;
    uint bits = as_uint(denormal ? (float)as_int(x) : x);
    int power = (int)(bits - 0x3f3504f3u) >> 23;
    cocl_log_parts_f32 parts = {(float)(denormal ? power - 149 : power),
                                as_float(bits - ((uint)power << 23)) - 1.0f};
    return parts;
}

// `result` if x is positive and finite, and otherwise what any logarithm of x is.
COCL_MATH float cocl_log_edges_f32(float x, float result) {
    x = cocl_not_denormal_f32(x);
    float edge = x == 0.0f ? -COCL_INFINITY_F32 : x < 0.0f ? COCL_NAN_F32 : x;
    return x > 0.0f && x < COCL_INFINITY_F32 ? result : edge;
}

// log(x) + small, which is -0.0f for none.
COCL_MATH float cocl_log_plus_f32(float x, float small) {
    cocl_log_parts_f32 parts = cocl_log_split_f32(x);
    float f = parts.fraction;
    float tail = cocl_mad_f32(f * f, cocl_log_polynomial_f32(f),
                              cocl_mad_f32(parts.power, COCL_LN2_REST_F32, small));
    return cocl_log_edges_f32(x, cocl_mad_f32(parts.power, COCL_LN2_SHORT_F32, f) + tail);
}

COCL_MATH float cocl_logf(float x) {
    COCL_ON_NVIDIA(log(x));
    return cocl_log_plus_f32(x, -0.0f);
}

COCL_MATH float cocl_log1pf(float x) {
    COCL_ON_NVIDIA(log1p(x));
    float sum = 1.0f + x, lost = x > 1.0f ? 1.0f - (sum - x) : x - (sum - 1.0f);
    float result = cocl_log_plus_f32(sum, lost / sum);
    return cocl_fabsf(x) < 0x1p-30f ? x : result;
}

// The logarithm in a base that gives e the logarithm e_high + e_low, and 2 two_short + two_rest.
COCL_MATH float cocl_log_base_f32(float x, float e_high, float e_low, float two_short,
                                  float two_rest) {
    cocl_log_parts_f32 parts = cocl_log_split_f32(x);
    float f = parts.fraction, lead = f * e_high;
    float tail = cocl_mad_f32(f, e_low, cocl_product_error_f32(f, e_high, lead));
    tail = cocl_mad_f32(lead * f, cocl_log_polynomial_f32(f),
                        cocl_mad_f32(parts.power, two_rest, tail));
    return cocl_log_edges_f32(x, cocl_mad_f32(parts.power, two_short, lead) + tail);
}

COCL_MATH float cocl_log2f(float x) {
    COCL_ON_NVIDIA(log2(x));
    return cocl_log_base_f32(x, COCL_LOG2_E_F32, COCL_LOG2_E_LOW_F32, 1.0f, 0.0f);
}

COCL_MATH float cocl_log10f(float x) {
    COCL_ON_NVIDIA(log10(x));
    return cocl_log_base_f32(x, COCL_LOG10_E_F32, COCL_LOG10_E_LOW_F32, COCL_LOG10_2_SHORT_F32,
                             COCL_LOG10_2_REST_F32);
}

// e^(y log x). The exponential magnifies the logarithm's error up to 88 times, so that is carried
// in two floats: log(1 + f) = u + u^3 P(u^2), where u = f / (1 + f / 2).
COCL_MATH float cocl_powf(float x, float y) {
    float a = cocl_fabsf(x);
    cocl_log_parts_f32 parts = cocl_log_split_f32(a);
    float f = parts.fraction, reciprocal = cocl_fast_rcpf(cocl_mad_f32(0.5f, f, 1.0f));
    float u = f * reciprocal, z = u * u, uf = u * f;
    float u_low = (f - u - 0.5f * uf - 0.5f * cocl_product_error_f32(u, f, uf)) * reciprocal;
    float tail =
        cocl_mad_f32(z * u, cocl_pow_polynomial_f32(z), cocl_mad_f32(0.25f * z, u_low, u_low));
    float whole = parts.power * COCL_LN2_SHORT_F32, lead = whole + u;
    tail += cocl_mad_f32(parts.power, COCL_LN2_REST_F32, whole - lead + u);
    float log_high = lead + tail, log_low = lead - log_high + tail;

    x = cocl_not_denormal_f32(x), y = cocl_not_denormal_f32(y);
    float high = y * cocl_log_edges_f32(a, log_high);
    float low = cocl_mad_f32(y, log_low, cocl_product_error_f32(y, log_high, high));
    // A GPU's own exponential would leave 3^5 just short of 243, which a cast makes 242.
    float result = cocl_exp_times_f32(high, cocl_fabsf(high) < 110.0f ? low : 0.0f, 1.0f);

    bool whole_y = cocl_truncf(y) == y, odd_y = whole_y & (cocl_truncf(0.5f * y) != 0.5f * y);
    result = y == 0.0f || a == 1.0f ? 1.0f : result;
    result = x < 0.0f && a < COCL_INFINITY_F32 && !whole_y ? COCL_NAN_F32 : result;
    return odd_y ? cocl_flip_sign_f32(result, x) : result;
}

// A float can't hold every exponent, so the sign comes from the integer.
COCL_MATH float cocl_powif(float x, uint n) {
    float result = cocl_powf(cocl_fabsf(x), (float)(int)n);
    return n & 1 ? cocl_flip_sign_f32(result, x) : result;
}

COCL_MATH float cocl_sinhf(float x) {
    COCL_ON_NVIDIA(sinh(x));
    COCL_LINEAR_NEAR_ZERO(x, 1.0f);
    float a = cocl_fabsf(x), z = a * a, half_exp = cocl_exp_times_f32(a, -0.0f, 0.5f);
    float near = cocl_mad_f32(a * z, cocl_sinh_polynomial_f32(z), a);
    return cocl_flip_sign_f32(a < 1.0f ? near : half_exp - 0.25f / half_exp, x);
}

COCL_MATH float cocl_coshf(float x) {
    COCL_ON_NVIDIA(cosh(x));
    float half_exp = cocl_exp_times_f32(cocl_fabsf(x), -0.0f, 0.5f);
    return half_exp + cocl_div_f32(0.25f, half_exp);
}

COCL_MATH float cocl_tanhf(float x) {
    COCL_ON_NVIDIA(tanh(x));
    COCL_LINEAR_NEAR_ZERO(x, 1.0f);
    float a = cocl_fabsf(x), z = a * a;
    float near = cocl_mad_f32(a * z, cocl_tanh_polynomial_f32(z), a);
#if defined(COCL_NATIVE_EXP2) && defined(COCL_NATIVE_RECIP)
    float far =
        cocl_mad_f32(native_recip(native_exp2(a * (2.0f * COCL_LOG2_E_F32)) + 1.0f), -2.0f, 1.0f);
#else
    float far = 1.0f - 2.0f / (cocl_expf(2.0f * cocl_clamp_f32(a, 0.0f, 10.0f)) + 1.0f);
#endif
    return cocl_flip_sign_f32(a < 0.875f ? near : far, x);
}

// For a large x, both of these are log(2x).
static float cocl_asinhf(float x) {
    COCL_ON_NVIDIA(asinh(x));
    COCL_LINEAR_NEAR_ZERO(x, 1.0f);
    float a = cocl_fabsf(x), z = a * a;
    if (a > 0x1p12f) return cocl_flip_sign_f32(cocl_log_plus_f32(a, COCL_LN2_F32), x);
    return cocl_flip_sign_f32(cocl_log1pf(a + cocl_div_f32(z, 1.0f + cocl_sqrtf(1.0f + z))), x);
}

static float cocl_acoshf(float x) {
    COCL_ON_NVIDIA(acosh(x));
    float excess = x - 1.0f;
    if (x > 0x1p12f) return cocl_log_plus_f32(x, COCL_LN2_F32);
    if (x < 1.0f) return COCL_NAN_F32;
    return cocl_log1pf(excess + cocl_sqrtf(cocl_mad_f32(excess, excess, 2.0f * excess)));
}

static float cocl_atanhf(float x) {
    COCL_ON_NVIDIA(atanh(x));
    COCL_LINEAR_NEAR_ZERO(x, 1.0f);
    float a = cocl_fabsf(x);
    return cocl_flip_sign_f32(0.5f * cocl_log1pf(cocl_div_f32(2.0f * a, 1.0f - a)), x);
}
