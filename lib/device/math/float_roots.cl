// Reciprocal square roots, cube roots and lengths of floats.

COCL_MATH float cocl_rsqrtf(float x) {
#ifdef COCL_NATIVE_ROOTS
    return cocl_native_root(x, true);
#else
    return COCL_PTX_1(float, f, "rsqrt.approx" COCL_PTX_F32, f, x,
                      cocl_div_f32(1.0f, cocl_sqrtf(x)));
#endif
}

// No float's reciprocal root lies so near a tie that a double's error could cross it.
#define cocl_frsqrt_rn(x) cocl_f64_to_f32(cocl_rsqrt(cocl_f32_to_f64(x)))

// a * b * c - goal, where the two nearly cancel.
COCL_MATH float cocl_excess_f32(float a, float b, float c, float goal) {
    float ab = a * b, abc = ab * c;
    return abc - goal +
           cocl_mad_f32(cocl_product_error_f32(a, b, ab), c, cocl_product_error_f32(ab, c, abc));
}

// One step of Newton's method from a rough root. Scaling towards 1 keeps the step's terms normal.
COCL_MATH float cocl_cbrtf(float x) {
    COCL_ON_NVIDIA(cbrt(x));
    float a = cocl_fabsf(x), scaled = cocl_mul_f32(a, a < 1.0f ? 0x1p60f : 0x1p-60f);
    float y = cocl_fast_exp2f(cocl_fast_log2f(scaled) * (1.0f / 3.0f));
    y -= cocl_excess_f32(y, y, y, scaled) / (3.0f * y * y);
    y = cocl_flip_sign_f32(y * (a < 1.0f ? 0x1p-20f : 0x1p20f), x);
    return scaled > 0.0f && a < COCL_INFINITY_F32 ? y : x;
}

COCL_MATH float cocl_rcbrtf(float x) {
    float a = cocl_fabsf(x), scaled = cocl_mul_f32(a, a < 1.0f ? 0x1p60f : 0x1p-60f);
    float y = cocl_fast_exp2f(cocl_fast_log2f(scaled) * (-1.0f / 3.0f));
    float better = cocl_mad_f32(cocl_excess_f32(y, y, y * scaled, 1.0f), y * (-1.0f / 3.0f), y);
    y = scaled > 0.0f && a < COCL_INFINITY_F32 ? better : y;
    return cocl_flip_sign_f32(y * (a < 1.0f ? 0x1p20f : 0x1p-20f), x);
}

// The length of the first `count` of x, y, z and w, or its reciprocal. A power of two brings the
// largest near 1, so that no square overflows. An infinity wins over a NaN.
COCL_MATH float cocl_length_f32(int count, bool reciprocal, float x, float y, float z, float w) {
    float largest = cocl_fmaxf(cocl_fabsf(x), cocl_fabsf(y));
    if (count > 2) largest = cocl_fmaxf(largest, cocl_fabsf(z));
    if (count > 3) largest = cocl_fmaxf(largest, cocl_fabsf(w));
    uint exponent = as_uint(largest) & 0x7e000000u;
    float scale = as_float(0x7e800000u - exponent), unscale = as_float(exponent + 0x00800000u);
    x = cocl_mul_f32(x, scale), y = cocl_mul_f32(y, scale);
    z = cocl_mul_f32(z, scale), w = cocl_mul_f32(w, scale);
    float sum = cocl_mad_f32(x, x, y * y);
    if (count > 2) sum += count > 3 ? cocl_mad_f32(z, z, w * w) : z * z;
    if (!reciprocal)
        return largest == COCL_INFINITY_F32 ? largest : cocl_mul_f32(cocl_sqrtf(sum), unscale);

    float root = cocl_rsqrtf(sum);
    float better = cocl_mad_f32(cocl_excess_f32(root, root, sum, 1.0f), -0.5f * root, root);
    return largest == COCL_INFINITY_F32 ? 0.0f : cocl_mul_f32(sum == 0.0f ? root : better, scale);
}

COCL_MATH float cocl_hypotf(float x, float y) {
    COCL_ON_NVIDIA(hypot(x, y));
    return cocl_length_f32(2, false, x, y, 0.0f, 0.0f);
}

#define cocl_rhypotf(x, y) cocl_length_f32(2, true, x, y, 0.0f, 0.0f)
#define cocl_norm3df(x, y, z) cocl_length_f32(3, false, x, y, z, 0.0f)
#define cocl_rnorm3df(x, y, z) cocl_length_f32(3, true, x, y, z, 0.0f)
#define cocl_norm4df(x, y, z, w) cocl_length_f32(4, false, x, y, z, w)
#define cocl_rnorm4df(x, y, z, w) cocl_length_f32(4, true, x, y, z, w)
