// CUDA's fast, approximate intrinsics. With PTX they are the instructions that nvcc uses. Other
// GPUs have their own (hardware.cl), and the remaining devices get our full versions.

COCL_MATH float cocl_fast_fdividef(float a, float b) {
#ifdef COCL_NATIVE_RECIP
    float quotient = a * native_recip(b);
    if (COCL_FLUSHES || cocl_is_normal_f32(quotient)) return quotient;
    return cocl_div_f32(a, b);
#elif defined(COCL_SOFT_DENORMALS)
    return cocl_div_f32(a, b);
#else
    return COCL_PTX_2(float, f, "div.approx" COCL_PTX_F32, a, b, a / b);
#endif
}

#ifdef COCL_NATIVE_ROOTS
#define cocl_fast_sqrtf(x) cocl_native_root(x, false)
#elif defined(COCL_SOFT_DENORMALS)
#define cocl_fast_sqrtf(x) cocl_sqrtf(x)
#else
#define cocl_fast_sqrtf(x)                                                                         \
    COCL_PTX_1(float, f, "sqrt.approx" COCL_PTX_F32, f, x, COCL_BUILTIN_F32(sqrt)(x))
#endif

#define cocl_fast_exp2f(x) COCL_PTX_1(float, f, "ex2.approx" COCL_PTX_F32, f, x, cocl_exp2f(x))

#ifdef COCL_NATIVE_EXP2
#define cocl_fast_expf(x) cocl_native_exp2((x)*COCL_LOG2_E_F32)
#else
#define cocl_fast_expf(x)                                                                          \
    COCL_PTX_1(float, f, "ex2.approx" COCL_PTX_F32, f, (x)*COCL_LOG2_E_F32, cocl_expf(x))
#endif

#ifdef COCL_NATIVE_LOG2
#define cocl_fast_log2f(x) cocl_native_log2(x)
#else
#define cocl_fast_log2f(x) COCL_PTX_1(float, f, "lg2.approx" COCL_PTX_F32, f, x, cocl_log2f(x))
#endif

#define cocl_fast_exp10f(x) cocl_fast_exp2f((x)*COCL_LOG2_10_F32)

COCL_MATH float cocl_fast_logf(float x) {
#ifdef COCL_NATIVE_LOG2
    return cocl_native_log2(x) * COCL_LN2_F32;
#else
    COCL_ON_NVIDIA(COCL_PTX_1(float, f, "lg2.approx" COCL_PTX_F32, f, x, 0) * COCL_LN2_F32);
    return cocl_logf(x);
#endif
}

#define cocl_fast_log10f(x) (cocl_fast_log2f(x) * COCL_LOG10_2_F32)

// As in CUDA, a negative x gives a NaN.
#define cocl_fast_powf(x, y) cocl_fast_exp2f((y)*cocl_fast_log2f(x))

// The sine of x plus `ahead` quarter turns. Like NVIDIA's, it loses accuracy as x grows.
COCL_MATH float cocl_fast_sine_f32(float x, uint ahead) {
    float turns = x * (0.5f / COCL_PI_F32), rest = turns - cocl_rintf(turns);
    int quarters = cocl_nearest_f32(4.0f * rest);
    cocl_angle_f32 angle = {(rest - 0.25f * (float)quarters) * (2.0f * COCL_PI_F32), -0.0f,
                            (uint)quarters};
    return cocl_sine_f32(angle, ahead);
}

#ifdef COCL_NATIVE_SINE
#define cocl_fast_sinf(x) native_sin(x)
#define cocl_fast_cosf(x) native_cos(x)
#else
#define cocl_fast_sinf(x)                                                                          \
    COCL_PTX_1(float, f, "sin.approx" COCL_PTX_F32, f, x, cocl_fast_sine_f32(x, 0))
#define cocl_fast_cosf(x)                                                                          \
    COCL_PTX_1(float, f, "cos.approx" COCL_PTX_F32, f, x, cocl_fast_sine_f32(x, 1))
#endif

#define cocl_fast_sincosf(x) ((float2)(cocl_fast_sinf(x), cocl_fast_cosf(x)))

COCL_MATH float cocl_fast_tanf(float x) {
    float sine = cocl_fast_sinf(x), cosine = cocl_fast_cosf(x);
    return cocl_fast_fdividef(sine, cosine);
}

#if defined(COCL_PTX) && COCL_PTX >= 75
#define cocl_fast_tanhf(x) COCL_PTX_1(float, f, "tanh.approx.f32", f, x, cocl_tanhf(x))
#else
#define cocl_fast_tanhf(x) cocl_tanhf(x)
#endif
