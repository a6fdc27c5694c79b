// Correctly rounded division and square roots, which OpenCL allows to be a few ulps out. Where the
// device has no exact ones, its approximation is corrected by the remainder: in floats if it fuses
// a multiply and an add, and otherwise in integers.

// The remainder is small, so 32-bit arithmetic gives it exactly although its terms overflow.
COCL_MATH float cocl_divide_in_integers(float a, float b) {
    uint a_bits = as_uint(a) & 0x7fffffffu, b_bits = as_uint(b) & 0x7fffffffu;
    int2 top = cocl_digits_f32(a_bits), bottom = cocl_digits_f32(b_bits);
    int doubled = top.x < bottom.x, dividend = top.x << doubled, divisor = bottom.x;
    int field = top.y - bottom.y - doubled + 127;
    float reciprocal = cocl_fast_rcpf((float)divisor);
    int quotient = (int)((float)dividend * reciprocal * 0x1p23f);
    int rest = (int)(((uint)dividend << 23) - (uint)quotient * (uint)divisor);
    int step = (int)((float)rest * reciprocal + 16.5f) - 16;
    rest -= step * divisor;
    quotient += step - (rest < 0);
    rest += rest < 0 ? divisor : 0;

    uint guarded = (uint)(quotient << 2 | (2 * rest > divisor) << 1 | (rest != 0));
    uint bits = cocl_round_digits_f32(guarded, field);

    bool infinite = a_bits == 0x7f800000u || b_bits == 0,
         zero = a_bits == 0 || b_bits == 0x7f800000u;
    bits = zero ? 0 : infinite ? 0x7f800000u : bits;
    if (max(a_bits, b_bits) > 0x7f800000u || (infinite && zero)) return COCL_NAN_F32;
    return as_float(bits | ((as_uint(a) ^ as_uint(b)) & 0x80000000u));
}

#if defined(COCL_QUICK_FMA) && defined(COCL_NATIVE_RECIP)
// Markstein's method, which is exact unless a step overflows or underflows.
COCL_MATH float cocl_corrected_quotient(float a, float b) {
    float rough = native_recip(b);
    float reciprocal = cocl_flushing_fmaf(cocl_flushing_fmaf(-b, rough, 1.0f), rough, rough);
    float quotient = a * reciprocal;
    return cocl_flushing_fmaf(cocl_flushing_fmaf(-b, quotient, a), reciprocal, quotient);
}
// For any operands, if denormals count as zero: the digits are divided apart from the exponents.
COCL_MATH float cocl_divide_scaled(float a, float b) {
    float top = as_float(as_uint(a) & 0x807fffffu | 0x3f800000u);
    float bottom = cocl_is_normal_f32(b) ? as_float(as_uint(b) & 0x807fffffu | 0x3f800000u) : b;
    int power = (int)(as_uint(a) >> 23 & 0xff) - (int)(as_uint(b) >> 23 & 0xff);
    float quotient = cocl_scale_f32(cocl_corrected_quotient(top, bottom), power);
    float edge = a * native_recip(bottom);
    return cocl_is_normal_f32(a) & cocl_is_normal_f32(b) ? quotient : edge;
}
#endif

// `flushes` is a constant, and says that denormals need not be kept.
COCL_MATH float cocl_divide_f32(float a, float b, bool flushes) {
#ifdef COCL_EXACT_DIVIDE
    if (flushes || !COCL_LOSES_DENORMALS) return a / b;
#endif
    COCL_ON_NVIDIA(COCL_PTX_2(float, f, "div.rn" COCL_PTX_F32, a, b, 0));
#if defined(COCL_QUICK_FMA) && defined(COCL_NATIVE_RECIP)
    // A step that overflows leaves a NaN. Each step may or may not flush a denormal divisor.
    float quotient = cocl_corrected_quotient(a, b);
    bool b_suits = (fabs(b) >= 0x1p-126f) & (fabs(b) < 0x1p126f);
    if ((fabs(quotient) > 0x1p-125f) & (fabs(a) > 0x1p-78f) & b_suits) return quotient;
    if (flushes) return cocl_divide_scaled(a, b);
    // A zero is common. Lavapipe would turn a test of its bits into one that denormals pass too.
    if ((fabs(a) < 0x1p-126f) & (cocl_enlarged_f32(a) == 0.0f) & cocl_is_normal_f32(b))
        return cocl_flip_sign_f32(a, b);
#endif
    return cocl_divide_in_integers(a, b);
}

#define cocl_div_f32(a, b) cocl_divide_f32(a, b, COCL_FLUSHES)

#if defined(COCL_QUICK_FMA) && defined(COCL_NATIVE_ROOTS)
// A step of Goldschmidt's method, then the remainder's correction. It is exact for a finite x above
// 2^-78, from any reciprocal root within three ulps.
COCL_MATH float cocl_corrected_root(float x) {
    float rough = native_rsqrt(x), root = x * rough, half_reciprocal = 0.5f * rough;
    float error = cocl_flushing_fmaf(-half_reciprocal, root, 0.5f);
    half_reciprocal = cocl_flushing_fmaf(half_reciprocal, error, half_reciprocal);
    root = cocl_flushing_fmaf(root, error, root);
    return cocl_flushing_fmaf(cocl_flushing_fmaf(-root, root, x), half_reciprocal, root);
}
#endif

COCL_MATH float cocl_sqrtf(float x) {
#if defined(COCL_EXACT_DIVIDE) && !defined(COCL_SOFT_DENORMALS)
    return COCL_BUILTIN_F32(sqrt)(x);
#elif defined(COCL_QUICK_FMA) && defined(COCL_NATIVE_ROOTS)
    if (as_uint(x) - as_uint(0x1p-78f) < 0x7f800000u - as_uint(0x1p-78f))
        return cocl_corrected_root(x);
    x = fabs(x) < 0x1p-126f ? cocl_enlarged_f32(x) : x * 0x1p126f;
    return (x == 0.0f) | (x == COCL_INFINITY_F32) ? x : cocl_corrected_root(x) * 0x1p-63f;
#else
    COCL_ON_NVIDIA(COCL_PTX_1(float, f, "sqrt.rn" COCL_PTX_F32, f, x, 0));
    int2 parts = cocl_digits_f32(as_uint(x) & 0x7fffffffu);
    int square = parts.x << (~parts.y & 1);
    float reciprocal = rsqrt((float)square * 0x1p23f);
    int root = (int)((float)square * 0x1p23f * reciprocal);
    int rest = (int)(((uint)square << 23) - (uint)root * (uint)root);
    int step = (int)((float)rest * 0.5f * reciprocal + 16.5f) - 16;
    rest -= step * (2 * root + step);
    root += step;
    root += (rest > root) - (rest <= -root);

    if (as_uint(x) - 1 < 0x7f7fffffu) return as_float((((parts.y + 125) >> 1) << 23) + root);
    return as_uint(x) > 0x80000000u ? COCL_NAN_F32 : x;
#endif
}

#ifdef COCL_NO_FP64
COCL_CALLED ulong cocl_div_f64(ulong a, ulong b) {
    return cocl_ieee_divide(a, b, COCL_BINARY64, COCL_NEAREST);
}
#elif defined(COCL_SOUND_DOUBLES) && !defined(COCL_DIVIDES_DOUBLES)
// One correction leaves it within an ulp. The nearest double is then whichever of it and its
// neighbour has the smaller remainder.
COCL_MATH double cocl_nearest_quotient(double a, double b) {
    double reciprocal = 1.0 / b, rough = a * reciprocal;
    double close = cocl_fma(cocl_fma(-b, rough, a), reciprocal, rough),
           rest = cocl_fma(-b, close, a);
    double next = as_double(as_long(close) + ((as_long(rest) ^ as_long(a)) >> 63 | 1));
    return fabs(cocl_fma(-b, next, a)) < fabs(rest) ? next : close;
}
COCL_MATH double cocl_div_f64(double a, double b) {
    const uint least = 1023 - 450;
    uint top_field = (uint)(as_ulong(a) >> 52) & 0x7ff, field = (uint)(as_ulong(b) >> 52) & 0x7ff;
    if (max(top_field - least, field - least) < 900) return cocl_nearest_quotient(a, b);
    if (!cocl_is_positive_finite_f64(fabs(b)))
        return a * (b == 0.0 ? cocl_copysign(COCL_INFINITY_F64, b)
                    : b == b ? cocl_copysign(0.0, b)
                             : b);
    if (!cocl_is_positive_finite_f64(fabs(a))) return a * cocl_copysign(1.0, b);
    int above = cocl_exponent_f64(a), below = cocl_exponent_f64(b);
    int power = clamp(above - below, -1100, 1100);
    a = cocl_scale_f64(a, -above), b = cocl_scale_f64(b, -below);
    // A denormal is rounded twice. If the second time was a tie, the remainder must settle it.
    double digits = cocl_nearest_quotient(a, b), quotient = cocl_scale_f64(digits, power);
    double lost = digits - cocl_scale_f64(quotient, -power);
    double other = cocl_scale_f64(digits + lost, power);
    bool was_tie = power < 0 && cocl_scale_f64(other, -power) == digits + lost;
    return was_tie && lost * cocl_fma(-b, digits, a) * b > 0.0 ? other : quotient;
}
#else
#define cocl_div_f64(a, b) ((a) / cocl_divisor(b))
#endif

COCL_MATH cocl_f64 cocl_sqrt(cocl_f64 x) {
#if defined(COCL_SOUND_DOUBLES) && !defined(COCL_DIVIDES_DOUBLES) && !defined(COCL_NO_FP64)
    // Tuckerman's test says whether a neighbour of the device's root is nearer.
    bool is_tiny = x<0x1p-800, is_huge = x> 0x1p800;
    double y = x * (is_tiny ? 0x1p400 : is_huge ? 0x1p-400 : 1.0), root = sqrt(y);
    double below = as_double(as_ulong(root) - 1), above = as_double(as_ulong(root) + 1);
    root = cocl_fma(-root, below, y) <= 0.0  ? below
           : cocl_fma(-root, above, y) > 0.0 ? above
                                             : root;
    root *= is_tiny ? 0x1p-200 : is_huge ? 0x1p200 : 1.0;
    return cocl_is_positive_finite_f64(x) ? root : x < 0.0 ? COCL_NAN_F64 : x;
#else
    return COCL_HARD_OR_SOFT(COCL_BUILTIN_F64(sqrt)(x),
                             cocl_ieee_sqrt(x, COCL_BINARY64, COCL_NEAREST));
#endif
}
