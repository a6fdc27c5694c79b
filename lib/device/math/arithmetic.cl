// The operations that generated code can't write with C's operators: all of those on doubles, which
// may run in software, and the float ones that OpenCL allows to be less exact than CUDA does.

// The software operations on doubles are functions of their own, to be called and not inlined.
#ifdef COCL_NO_FP64
static ulong cocl_add_f64(ulong a, ulong b) {
    return cocl_ieee_add(a, b, COCL_BINARY64, COCL_NEAREST);
}
#define cocl_sub_f64(a, b) cocl_add_f64(a, cocl_neg_f64(b))
#else
#define cocl_add_f64(a, b) ((a) + (b))
#define cocl_sub_f64(a, b) ((a) - (b))
#endif

#ifdef COCL_NO_FP64
static ulong cocl_mul_f64(ulong a, ulong b) {
    return cocl_ieee_multiply(a, b, COCL_BINARY64, COCL_NEAREST);
}
#else
#define cocl_mul_f64(a, b) ((a) * (b))
#endif

#ifdef COCL_NO_FP64
static ulong cocl_div_f64(ulong a, ulong b) {
    return cocl_ieee_divide(a, b, COCL_BINARY64, COCL_NEAREST);
}
#else
#define cocl_div_f64(a, b) ((a) / (b))
#endif

#define cocl_neg_f64(x) COCL_HARD_OR_SOFT(-(x), (x) ^ 1ul << 63)

COCL_MATH cocl_f64 cocl_fma(cocl_f64 a, cocl_f64 b, cocl_f64 c) {
    return COCL_HARD_OR_SOFT(COCL_BUILTIN_F64(fma)(a, b, c),
                             cocl_ieee_fma(a, b, c, COCL_BINARY64, COCL_NEAREST));
}

COCL_MATH cocl_f64 cocl_sqrt(cocl_f64 x) {
    return COCL_HARD_OR_SOFT(COCL_BUILTIN_F64(sqrt)(x),
                             cocl_ieee_sqrt(x, COCL_BINARY64, COCL_NEAREST));
}

// In software, one fused operation is cheaper than a multiplication and an addition.
#if defined(COCL_FAST_FMA) || defined(COCL_NO_FP64)
#define cocl_mad_f64(a, b, c) cocl_fma(a, b, c)
#else
#define cocl_mad_f64(a, b, c) ((a) * (b) + (c))
#endif

COCL_MATH bool cocl_isnand(cocl_f64 x) {
    return COCL_HARD_OR_SOFT(x != x, cocl_ieee_is_nan(x, COCL_BINARY64));
}

COCL_MATH bool cocl_unordered_f64(cocl_f64 a, cocl_f64 b) {
    return cocl_isnand(a) || cocl_isnand(b);
}

#ifdef COCL_NO_FP64
static bool cocl_eq_f64(ulong a, ulong b) {
    return !cocl_unordered_f64(a, b) && cocl_ieee_rank_f64(a) == cocl_ieee_rank_f64(b);
}
static bool cocl_lt_f64(ulong a, ulong b) {
    return !cocl_unordered_f64(a, b) && cocl_ieee_rank_f64(a) < cocl_ieee_rank_f64(b);
}
static bool cocl_le_f64(ulong a, ulong b) {
    return !cocl_unordered_f64(a, b) && cocl_ieee_rank_f64(a) <= cocl_ieee_rank_f64(b);
}
#else
#define cocl_eq_f64(a, b) ((a) == (b))
#define cocl_lt_f64(a, b) ((a) < (b))
#define cocl_le_f64(a, b) ((a) <= (b))
#endif

#ifdef COCL_FAST_FMA
#define cocl_mad_f32(a, b, c) COCL_BUILTIN_F32(fma)(a, b, c)
#else
#define cocl_mad_f32(a, b, c) ((a) * (b) + (c))
#endif

// Generated code's a * b + c, where nvcc would fuse them.
#ifdef COCL_SOFT_DENORMALS
#define cocl_fusable_f32(a, b, c) cocl_add_f32(cocl_mul_f32(a, b), c)
#else
#define cocl_fusable_f32(a, b, c) cocl_mad_f32(a, b, c)
#endif

// A device without the instruction emulates fma(), and libclc's emulation drops denormals.
COCL_MATH float cocl_fmaf(float a, float b, float c) {
#if (defined(COCL_FAST_FMA) || defined(COCL_PTX)) && !defined(COCL_SOFT_DENORMALS)
    return COCL_BUILTIN_F32(fma)(a, b, c);
#else
#ifdef COCL_FAST_FMA
    float fused = COCL_BUILTIN_F32(fma)(a, b, c);
    uint3 terms = (uint3)(as_uint(a), as_uint(b), as_uint(c)) & 0x7fffffffu;
    if (fabs(fused) >= 0x1p-126f && all(terms - 1 >= 0x7fffffu)) return fused;
#endif
    return as_float(
        (uint)cocl_ieee_fma(as_uint(a), as_uint(b), as_uint(c), COCL_BINARY32, COCL_NEAREST));
#endif
}

// A denormal becomes a zero of the same sign, as under nvcc's -ftz=true.
COCL_MATH float cocl_flush_f32(float x) {
    return as_float(as_uint(x) & (as_uint(x) & 0x7f800000u ? 0xffffffffu : 0x80000000u));
}

// Where the device's division may be a few ulps out, the remainder says by how much. It is small,
// so 32-bit arithmetic gives it exactly although its terms overflow.
COCL_MATH float cocl_div_f32(float a, float b) {
#if defined(COCL_EXACT_DIVIDE) && !defined(COCL_SOFT_DENORMALS)
    return a / b;
#else
    COCL_ON_NVIDIA(COCL_PTX_2(float, f, "div.rn" COCL_PTX_F32, a, b, 0));
    uint a_bits = as_uint(a) & 0x7fffffffu, b_bits = as_uint(b) & 0x7fffffffu;
    int2 top = cocl_digits_f32(a_bits), bottom = cocl_digits_f32(b_bits);
    int doubled = top.x < bottom.x, dividend = top.x << doubled, divisor = bottom.x;
    int field = top.y - bottom.y - doubled + 127;
    float reciprocal = 1.0f / (float)divisor;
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
#endif
}

// Corrected by its remainder, as division is.
COCL_MATH float cocl_sqrtf(float x) {
#if defined(COCL_EXACT_DIVIDE) && !defined(COCL_SOFT_DENORMALS)
    return COCL_BUILTIN_F32(sqrt)(x);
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
