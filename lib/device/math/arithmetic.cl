// The sums, products and comparisons that generated code can't write with C's operators: all of
// those on doubles, which may run in software, and the fused ones on floats.

// The software operations on doubles are functions of their own, to be called and not inlined.
#ifdef COCL_NO_FP64
COCL_CALLED ulong cocl_add_f64(ulong a, ulong b) {
    return cocl_ieee_add(a, b, COCL_BINARY64, COCL_NEAREST);
}
#define cocl_sub_f64(a, b) cocl_add_f64(a, cocl_neg_f64(b))
#else
#define cocl_add_f64(a, b) ((a) + (b))
#define cocl_sub_f64(a, b) ((a) - (b))
#endif

#ifdef COCL_NO_FP64
COCL_CALLED ulong cocl_mul_f64(ulong a, ulong b) {
    return cocl_ieee_multiply(a, b, COCL_BINARY64, COCL_NEAREST);
}
#else
#define cocl_mul_f64(a, b) ((a) * (b))
#endif

#define cocl_neg_f64(x) COCL_HARD_OR_SOFT(-(x), (x) ^ 1ul << 63)

// The first factor of a mad that must be exact. A compiler may round the product of two constants.
#if defined(COCL_FAST_FMA) || defined(COCL_WHOLE_MAD)
#define cocl_factor(type, bits, x) (x)
#else
#define cocl_factor(type, bits, x) as_##type(as_##bits(x) ^ (bits)cocl_hidden_zero())
#endif

COCL_MATH cocl_f64 cocl_fma(cocl_f64 a, cocl_f64 b, cocl_f64 c) {
#ifdef COCL_NO_FP64
    return cocl_ieee_fma(a, b, c, COCL_BINARY64, COCL_NEAREST);
#elif defined(COCL_SOUND_DOUBLES) && !defined(COCL_FAST_FMA)
    return mad(cocl_factor(double, ulong, a), b, c);
#else
    return COCL_BUILTIN_F64(fma)(a, b, c);
#endif
}

// In software, one fused operation is cheaper than a multiplication and an addition.
#if defined(COCL_FAST_FMA) || defined(COCL_NO_FP64)
#define cocl_mad_f64(a, b, c) cocl_fma(a, b, c)
#elif defined(COCL_FUSES_F64)
#define cocl_mad_f64(a, b, c) mad((double)(a), (double)(b), (double)(c))
#else
#define cocl_mad_f64(a, b, c) ((a) * (b) + (c))
#endif

COCL_MATH bool cocl_isnand(cocl_f64 x) {
    return COCL_HARD_OR_SOFT(x != x, cocl_ieee_is_nan(x, COCL_BINARY64));
}

COCL_MATH bool cocl_unordered_f64(cocl_f64 a, cocl_f64 b) {
    return cocl_isnand(a) | cocl_isnand(b);
}

#ifdef COCL_NO_FP64
static bool cocl_eq_f64(ulong a, ulong b) {
    return !cocl_unordered_f64(a, b) & (cocl_ieee_rank_f64(a) == cocl_ieee_rank_f64(b));
}
static bool cocl_lt_f64(ulong a, ulong b) {
    return !cocl_unordered_f64(a, b) & (cocl_ieee_rank_f64(a) < cocl_ieee_rank_f64(b));
}
static bool cocl_le_f64(ulong a, ulong b) {
    return !cocl_unordered_f64(a, b) & (cocl_ieee_rank_f64(a) <= cocl_ieee_rank_f64(b));
}
#else
#define cocl_eq_f64(a, b) ((a) == (b))
#define cocl_lt_f64(a, b) ((a) < (b))
#define cocl_le_f64(a, b) ((a) <= (b))
#endif

// The device's quickest a * b + c. COCL_FUSES says that it rounds only once.
#ifdef COCL_FAST_FMA
#define COCL_FUSES 1
#define cocl_mad_f32(a, b, c) COCL_BUILTIN_F32(fma)(a, b, c)
#elif defined(COCL_FUSED_MAD)
#define COCL_FUSES 1
#define cocl_mad_f32(a, b, c) mad(a, b, c)
#else
#define cocl_mad_f32(a, b, c) ((a) * (b) + (c))
#endif

#define cocl_soft_fmaf(a, b, c)                                                                    \
    as_float((uint)cocl_ieee_fma(as_uint(a), as_uint(b), as_uint(c), COCL_BINARY32, COCL_NEAREST))

// Exact unless a denormal goes in or comes out. COCL_QUICK_FMA says that it is one instruction.
#if defined(COCL_FUSES) || (defined(COCL_EXACT_FMA) && defined(COCL_FMA_INSTRUCTION))
#define COCL_QUICK_FMA 1
#endif
COCL_MATH float cocl_flushing_fmaf(float a, float b, float c) {
#ifdef COCL_FUSES
    return cocl_mad_f32(cocl_factor(float, uint, a), b, c);
#elif defined(COCL_EXACT_FMA) || defined(COCL_PTX)
    return fma(a, b, c);
#else
    return cocl_soft_fmaf(a, b, c);
#endif
}

// A driver without the instruction emulates fma(), and may drop denormals there alone.
COCL_MATH float cocl_fmaf(float a, float b, float c) {
#ifdef COCL_FUSES
    return cocl_fusable_f32(cocl_factor(float, uint, a), b, c);
#elif defined(COCL_EXACT_FMA) && !defined(COCL_FLUSH_DENORMALS)
    float fused = fma(a, b, c);
    if (cocl_lost_nothing(a, b, c, fused)) return fused;
    return cocl_soft_fmaf(a, b, c);
#else
    return cocl_flushing_fmaf(a, b, c);
#endif
}

// A denormal becomes a zero of the same sign, as under nvcc's -ftz=true.
COCL_MATH float cocl_flush_f32(float x) {
    return as_float(as_uint(x) & (as_uint(x) & 0x7f800000u ? 0xffffffffu : 0x80000000u));
}
