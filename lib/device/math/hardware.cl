// A GPU's own approximations of 1 / x, 1 / sqrt(x), 2^x and log2(x), which OpenCL names native_.
// Each is used only if the device's profile says that it meets CUDA's bound. Most GPUs take a
// denormal for zero in them, so a denormal is scaled on its way in or out.

// Constants: whether the kernel may flush denormals, and whether the device does so regardless.
#ifdef COCL_FLUSH_DENORMALS
#define COCL_FLUSHES true
#else
#define COCL_FLUSHES false
#endif
#ifdef COCL_SOFT_DENORMALS
#define COCL_LOSES_DENORMALS true
#else
#define COCL_LOSES_DENORMALS false
#endif

// Whether the native roots, exp2 and log2 can be given any argument as it is.
#if defined(COCL_NATIVE_DENORMALS) && !defined(COCL_SOFT_DENORMALS)
#define COCL_NEEDS_NO_SCALING true
#else
#define COCL_NEEDS_NO_SCALING COCL_FLUSHES
#endif

// For a denormal or zero x, x * 2^126.
COCL_MATH float cocl_enlarged_f32(float x) {
    if (!COCL_LOSES_DENORMALS) return x * 0x1p126f;
    return cocl_flip_sign_f32(fabs(as_float(as_uint(x) | 0x3f800000u)) - 1.0f, x);
}

// For an x from 0 to 1, x * 2^-126.
COCL_MATH float cocl_shrunk_f32(float x) {
    return COCL_LOSES_DENORMALS ? as_float(as_uint(x + 1.0f) - 0x3f800000u) : x * 0x1p-126f;
}

// For an x whose reciprocal, like x, is not denormal.
#ifdef COCL_NATIVE_RECIP
#define cocl_fast_rcpf(x) native_recip(x)
#else
#define cocl_fast_rcpf(x) COCL_PTX_1(float, f, "rcp.approx.ftz.f32", f, x, 1.0f / (x))
#endif

#ifdef COCL_NATIVE_ROOTS
COCL_MATH float cocl_native_root(float x, bool reciprocal) {
    bool is_tiny = !COCL_NEEDS_NO_SCALING && fabs(x) < 0x1p-126f;
    x = is_tiny ? cocl_enlarged_f32(x) : x;
    float root = reciprocal ? native_rsqrt(x) : native_sqrt(x);
    return is_tiny ? root * (reciprocal ? 0x1p63f : 0x1p-63f) : root;
}
#endif

#ifdef COCL_NATIVE_EXP2
COCL_MATH float cocl_native_exp2(float x) {
    bool is_tiny = !COCL_NEEDS_NO_SCALING && x < -126.0f;
    float power = native_exp2(is_tiny ? x + 126.0f : x);
    return is_tiny ? cocl_shrunk_f32(power) : power;
}
#endif

// factor * 2^((x + small) * (high + low)), for a positive factor, high and low. A whole power of
// two is taken out first, so that rounding costs the product little. Beyond the normal floats,
// native_exp2 does the rest. For no `small`, pass -0.0f.
#if defined(COCL_NATIVE_EXP2) && defined(COCL_QUICK_FMA)
#define COCL_NATIVE_POWERS 1
COCL_MATH float cocl_native_power(float x, float small, float high, float low, float factor) {
    const float shift = 0x1.8p23f + 127.0f;
    float shifted = cocl_mad_f32(fmin(fmax(x, -126.0f / high), 127.0f / high), high, shift);
    float rest = cocl_mad_f32(x, low, cocl_flushing_fmaf(x, high, shift - shifted) + small * high);
    float digits = factor * native_exp2(rest), power = digits * as_float(as_uint(shifted) << 23);
    if (!COCL_LOSES_DENORMALS || !(power < 0x1p-126f)) return power;
    return cocl_shrunk_f32(digits * as_float((as_uint(shifted) + 126) << 23));
}
#endif

#ifdef COCL_NATIVE_LOG2
COCL_MATH float cocl_native_log2(float x) {
    bool is_tiny = !COCL_NEEDS_NO_SCALING && fabs(x) < 0x1p-126f;
    float logarithm = native_log2(is_tiny ? cocl_enlarged_f32(x) : x);
    return is_tiny ? logarithm - 126.0f : logarithm;
}
#endif
