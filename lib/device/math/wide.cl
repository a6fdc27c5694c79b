// The working type of the double functions: a finite number with at least 63 bits of precision, so
// that a textbook formula rounds to a double within an ulp. With hardware doubles it is the sum of
// two. Without, it is a cocl_soft, whose operations cost less than those of a software double.
//
// Infinities, NaNs and the sign of zero don't survive. Each function sets them aside first.
// COCL_WIDE makes a constant from a float that is normal or zero.

#ifndef COCL_NO_FP64
COCL_MATH int cocl_exponent_f64(double x) {
    bool denormal = cocl_fabs(x) < 0x1p-1022;
    int field = (int)(as_ulong(denormal ? x * 0x1p54 : x) >> 52) & 0x7ff;
    return field - (denormal ? 1077 : 1023);
}
// In two steps, for powers up to 2,044 either way.
COCL_MATH double cocl_scale_f64(double x, int power) {
    return x * as_double((ulong)((power >> 1) + 1023) << 52) *
           as_double((ulong)(power - (power >> 1) + 1023) << 52);
}
#endif

#ifdef COCL_NO_FP64
typedef cocl_soft cocl_wide;
#define cocl_wide_from(x) cocl_soft_unpack(x, COCL_BINARY64)
// Constants make no calls, as COCL_F64 makes none.
#define COCL_DIGITS(bits) ((bits) << 11 | 1ul << 63)
#define COCL_FIELD(bits) (int)((bits) >> 52 & 0x7ff)
#define COCL_LOW_DIGITS(high, low)                                                                 \
    ((low) ? COCL_DIGITS(low) >> 32 >> (COCL_FIELD(high) - COCL_FIELD(low) - 32) : 0)
#define cocl_wide_constant(high, low)                                                              \
    cocl_soft_of(COCL_DIGITS(high) +                                                               \
                     COCL_LOW_DIGITS(high, low) * (((high) ^ (low)) >> 63 ? -1 : 1),               \
                 COCL_FIELD(high) - 1023, (int)((high) >> 63))
#define COCL_WIDE(x)                                                                               \
    cocl_soft_of(((x) != 0.0f) * COCL_DIGITS((ulong)as_uint(x) << 29),                             \
                 (int)(as_uint(x) >> 23 & 0xff) - 127 + ((x) == 0.0f) * COCL_EXPONENT_OF_ZERO,     \
                 (int)(as_uint(x) >> 31))
static cocl_wide cocl_wide_from_f32(float x) { return COCL_WIDE(x); }
#define cocl_wide_from_long(x) cocl_soft_from_signed(x)
#define cocl_wide_from_int(x) cocl_soft_from_signed(x)
#define cocl_wide_add(a, b) cocl_soft_add(a, b)
#define cocl_wide_mul(a, b) cocl_soft_multiply(a, b)
#define cocl_wide_exponent(x) cocl_exponent(x)
#define cocl_wide_select(condition, a, b) ((condition) ? (a) : (b))
#define cocl_wide_neg(x) ((x) ^ cocl_soft_of(0, 0, 1))
#define cocl_wide_scale(x, power) cocl_soft_scale(x, power)
static ulong cocl_wide_round(cocl_wide x) { return cocl_soft_pack(x, COCL_BINARY64, COCL_NEAREST); }
static float cocl_wide_estimate(cocl_wide x) {
    uint bits =
        ((uint)(clamp(cocl_exponent(x), -126, 127) + 126) << 23) + (uint)(cocl_digits(x) >> 40);
    return as_float(bits | (uint)cocl_negative(x) << 31);
}
#else
typedef struct {
    double high, low;
} cocl_wide;
COCL_MATH cocl_wide cocl_wide_pair(double high, double low) {
    cocl_wide x = {high, low};
    return x;
}
// LLVM can't vectorise a choice between whole structs.
COCL_MATH cocl_wide cocl_wide_select(bool condition, cocl_wide a, cocl_wide b) {
    return cocl_wide_pair(condition ? a.high : b.high, condition ? a.low : b.low);
}
// The exact sum of two doubles, the first of them the larger.
COCL_MATH cocl_wide cocl_wide_join(double large, double small) {
    double sum = large + small;
    return cocl_wide_pair(sum, large - sum + small);
}
#define cocl_wide_from(x) cocl_wide_pair(x, -0.0)
#define cocl_wide_from_f32(x) cocl_wide_from((double)(x))
#define COCL_WIDE(x) cocl_wide_from_f32(x)
#define cocl_wide_from_int(x) cocl_wide_from((double)(x))
#define cocl_wide_constant(high, low) cocl_wide_pair(as_double(high), as_double(low))
#define cocl_wide_round(x) ((x).high)
#define cocl_wide_estimate(x) ((float)(x).high)
COCL_MATH cocl_wide cocl_wide_from_long(long x) {
    return cocl_wide_join((double)(int)(x >> 32) * 0x1p32, (double)(uint)x);
}
COCL_MATH cocl_wide cocl_wide_neg(cocl_wide x) { return cocl_wide_pair(-x.high, -x.low); }
COCL_MATH cocl_wide cocl_wide_add(cocl_wide a, cocl_wide b) {
    double sum = a.high + b.high, b_part = sum - a.high;
    return cocl_wide_join(sum, (a.high - (sum - b_part)) + (b.high - b_part) + (a.low + b.low));
}
COCL_MATH cocl_wide cocl_wide_mul(cocl_wide a, cocl_wide b) {
    double product = a.high * b.high, lost = cocl_fma(a.high, b.high, -product);
    return cocl_wide_join(product, cocl_fma(a.high, b.low, cocl_fma(a.low, b.high, lost)));
}
#define cocl_wide_exponent(x) cocl_exponent_f64((x).high)
COCL_MATH cocl_wide cocl_wide_scale(cocl_wide x, int power) {
    return cocl_wide_pair(cocl_scale_f64(x.high, power), cocl_scale_f64(x.low, power));
}
#endif

#define cocl_wide_sub(a, b) cocl_wide_add(a, cocl_wide_neg(b))
#define cocl_wide_mad(a, b, c) cocl_wide_add(cocl_wide_mul(a, b), c)
#define cocl_wide_plus(x, addend) cocl_wide_add(x, COCL_WIDE(addend))
#define cocl_wide_times(x, factor) cocl_wide_mul(x, COCL_WIDE(factor))

COCL_MATH cocl_wide cocl_wide_square(cocl_wide x) { return cocl_wide_mul(x, x); }

COCL_MATH cocl_wide cocl_wide_div(cocl_wide a, cocl_wide b) {
#ifdef COCL_NO_FP64
    return cocl_soft_divide(a, b);
#else
    double reciprocal = 1.0 / b.high, q = a.high * reciprocal;
    double rest = cocl_fma(-q, b.low, cocl_fma(-q, b.high, a.high) + a.low);
    return cocl_wide_join(q, rest * reciprocal);
#endif
}

// Good to 56 bits in software.
COCL_MATH cocl_wide cocl_wide_sqrt(cocl_wide x) {
#ifdef COCL_NO_FP64
    return cocl_soft_sqrt(x);
#else
    double root = cocl_sqrt(x.high), rest = cocl_fma(-root, root, x.high) + x.low;
    return cocl_wide_join(root, root > 0.0 ? 0.5 * rest / root : 0.0);
#endif
}

// A polynomial's table holds the bits of doubles: what rounding lost from the constant term, then
// each coefficient from that term up. cocl_horner sums the terms from `first`, in plain doubles.
#define COCL_COUNT(table) ((int)(sizeof(table) / sizeof(table)[0]))
#ifdef COCL_NO_FP64
#define cocl_wide_polynomial(table, x) cocl_wide_horner(table, COCL_COUNT(table), x)
#define cocl_wide_either_polynomial(condition, first, second, x)                                   \
    cocl_wide_horner((condition) ? (first) : (second),                                             \
                     (condition) ? COCL_COUNT(first) : COCL_COUNT(second), x)
COCL_CALLED cocl_wide cocl_wide_horner(constant ulong *table, int count, cocl_wide x) {
    // One loop takes every entry, so that it is all the code there is.
    cocl_wide sum = COCL_WIDE(0.0f), one = COCL_WIDE(1.0f);
#ifdef COCL_LOOP_LIMIT
    // llvmpipe's loops share one count of turns, and LLVM's time over that grows exponentially with
    // a run of simple loops. An outer loop of one turn ends the run.
    for (uint once = cocl_hidden_zero(); once < 1; once++)
#endif
        for (int i = count - 1; i >= 0; i--)
            sum = cocl_wide_mad(sum, i ? x : one, cocl_wide_from(table[i]));
    return sum;
}
#else
#define cocl_wide_either_polynomial(condition, first, second, x)                                   \
    cocl_wide_select(condition, cocl_wide_polynomial(first, x), cocl_wide_polynomial(second, x))
// Written out for up to 48 entries. A compiler that meets a loop here may unroll it by a guess,
// before inlining has told it the count. These are macros so that the parser drops the spare terms:
// Mesa would copy them all at each call, and take gigabytes over a kernel with many.
#define COCL_TERM(table, first, i)                                                                 \
    if ((i) > first && (i) < COCL_COUNT(table) - 1)                                                \
        sum_ = cocl_mad_f64(sum_, point_, as_double(table[i]));
#define COCL_4_TERMS(table, first, i)                                                              \
    COCL_TERM(table, first, i + 3)                                                                 \
    COCL_TERM(table, first, i + 2) COCL_TERM(table, first, i + 1) COCL_TERM(table, first, i)
#define COCL_16_TERMS(table, first, i)                                                             \
    COCL_4_TERMS(table, first, i + 12)                                                             \
    COCL_4_TERMS(table, first, i + 8)                                                              \
    COCL_4_TERMS(table, first, i + 4) COCL_4_TERMS(table, first, i)
#define cocl_horner(table, first, x)                                                               \
    ({                                                                                             \
        double point_ = (x), sum_ = as_double(table[COCL_COUNT(table) - 1]);                       \
        COCL_16_TERMS(table, first, 32);                                                           \
        COCL_16_TERMS(table, first, 16);                                                           \
        COCL_16_TERMS(table, first, 0);                                                            \
        sum_;                                                                                      \
    })
#define cocl_wide_polynomial(table, x)                                                             \
    ({                                                                                             \
        cocl_wide whole_ = (x), rest_ = cocl_wide_from(cocl_horner(table, 1, whole_.high));        \
        cocl_wide_mad(whole_, rest_, cocl_wide_constant(table[1], table[0]));                      \
    })
#endif

// Whether |x| is less than a positive float. A NaN is not.
#define cocl_is_within(x, limit) (cocl_f64_to_bits(x) << 1 < cocl_f64_to_bits(COCL_F64(limit)) << 1)

// |x|, or the limit if that is less or x is a NaN.
#define cocl_wide_at_most(x, limit)                                                                \
    cocl_wide_from(cocl_is_within(x, limit) ? cocl_fabs(x) : COCL_F64(limit))

// Rounds the value of an odd function at |x| to its value at x, and keeps a NaN.
COCL_MATH cocl_f64 cocl_wide_round_odd(cocl_wide magnitude, cocl_f64 x) {
    return cocl_isnand(x) ? x : cocl_copysign(cocl_wide_round(magnitude), x);
}
