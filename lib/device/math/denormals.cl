// The operators on floats. Under COCL_SOFT_DENORMALS the device may take a denormal for zero,
// and these work on the bits where that would show. Elsewhere they are C's own.

// An integer that orders floats by magnitude, but with the zeros last.
#define cocl_size_f32(x) (2 * as_uint(x) - 1)
#define cocl_lesser_size(a, b) min(cocl_size_f32(a), cocl_size_f32(b))

#define cocl_is_denormal_f32(x) (cocl_size_f32(x) < cocl_size_f32(0x1p-126f))

// For |x| < 2^-95, x as a multiple of the least denormal, and back.
#ifdef COCL_SOFT_DENORMALS
COCL_MATH float cocl_to_units_f32(float x) {
    uint magnitude = as_uint(x) & 0x7fffffffu;
    uint bits = magnitude < 0x800000u ? as_uint((float)(int)magnitude) : magnitude + (149u << 23);
    return as_float(bits | (as_uint(x) & 0x80000000u));
}
COCL_MATH float cocl_from_units_f32(float x) {
    uint bits = fabs(x) < 0x1p23f ? (uint)(int)fabs(x) : as_uint(fabs(x)) - (149u << 23);
    return as_float(bits | (as_uint(x) & 0x80000000u));
}
#endif

// Under COCL_ADDS_DENORMALS the device's sums, products and comparisons keep denormals after all.
// But its compiler flushes them when it folds constants, so it must not see that x is one.
#ifdef COCL_SOFT_DENORMALS
#define cocl_unfolded_f32(x) as_float(as_uint(x) ^ (uint)cocl_hidden_zero())
#else
#define cocl_unfolded_f32(x) (x)
#endif

// Some devices change a sign by multiplying, which flushes. If Mesa 26.2 saw this mask, it would
// make a float operation of it again, and one that takes its operand to be finite.
#define cocl_hidden_sign() (0x80000000u + (uint)cocl_hidden_zero())

#ifdef COCL_SOFT_DENORMALS
#define cocl_neg_f32(x) as_float(as_uint(x) ^ cocl_hidden_sign())
#else
#define cocl_neg_f32(x) (-(x))
#endif

// Beside a term of 2^-95 or more, a denormal is lost to rounding anyway, and no sum is denormal.
#if defined(COCL_SOFT_DENORMALS) && !defined(COCL_ADDS_DENORMALS)
COCL_MATH float cocl_add_f32(float a, float b) {
    if ((as_uint(a) | as_uint(b)) & 0x70000000u) return a + b;
    return cocl_from_units_f32(cocl_to_units_f32(a) + cocl_to_units_f32(b));
}
#define cocl_sub_f32(a, b) cocl_add_f32(a, as_float(as_uint(b) ^ 0x80000000u))
#else
#define cocl_add_f32(a, b) (cocl_unfolded_f32(a) + (b))
#define cocl_sub_f32(a, b) (cocl_unfolded_f32(a) - (b))
#endif

// A float's magnitude as 24 digits, the first of them 1, and the exponent field to match.
COCL_MATH int2 cocl_digits_f32(uint magnitude) {
    int shift = magnitude < 0x800000u ? (int)clz(magnitude) - 8 : 0;
    magnitude <<= shift;
    return (int2)((int)(magnitude & 0x7fffffu) | 0x800000, (int)(magnitude >> 23) - shift);
}

// The bits of the magnitude nearest to 26 such digits, whose last stands for all that follow.
COCL_MATH uint cocl_round_digits_f32(uint digits, int field) {
    int shift = clamp(1 - field, 0, 31);
    digits = digits >> shift | (digits >> shift << shift != digits);
    uint bits = ((uint)clamp(field - 1, 0, 254) << 23) + ((digits + 1 + (digits >> 2 & 1)) >> 2);
    return min(bits, 0x7f800000u);
}

#if defined(COCL_SOFT_DENORMALS) && !defined(COCL_ADDS_DENORMALS)
COCL_MATH float cocl_mul_f32(float a, float b) {
    float product = a * b;
    uint a_bits = as_uint(a) & 0x7fffffffu, b_bits = as_uint(b) & 0x7fffffffu;
    if (fabs(product) >= 0x1p-126f || min(a_bits, b_bits) == 0) return product;
    int2 x = cocl_digits_f32(a_bits), y = cocl_digits_f32(b_bits);
    uint high = mul_hi((uint)x.x << 8, (uint)y.x << 8), carry = high >> 31;
    uint digits = high >> (5 + carry) | ((uint)x.x * (uint)y.x << (11 - carry) != 0);
    uint larger = max(a_bits, b_bits);
    uint bits = cocl_round_digits_f32(digits, x.y + y.y - 127 + (int)carry);
    return as_float((larger < 0x7f800000u ? bits : larger) |
                    ((as_uint(a) ^ as_uint(b)) & 0x80000000u));
}
#else
#define cocl_mul_f32(a, b) (cocl_unfolded_f32(a) * (b))
#endif

// What to compare in place of x, when the other side is `other`. Two denormals, or one and a zero,
// keep their order when both are given the least exponent.
#if defined(COCL_SOFT_DENORMALS) && !defined(COCL_ADDS_DENORMALS)
COCL_MATH float cocl_comparable_f32(float x, float other) {
    bool are_tiny = cocl_is_denormal_f32(as_float(as_uint(x) | as_uint(other)));
    return as_float(as_uint(x) | (are_tiny ? 0x800000u : 0));
}
#else
#define cocl_comparable_f32(x, other) cocl_unfolded_f32(x)
#endif

#define cocl_eq_f32(a, b) (cocl_comparable_f32(a, b) == cocl_comparable_f32(b, a))
#define cocl_lt_f32(a, b) (cocl_comparable_f32(a, b) < cocl_comparable_f32(b, a))
#define cocl_le_f32(a, b) (cocl_comparable_f32(a, b) <= cocl_comparable_f32(b, a))

// In place of a denormal, a small normal float of the same sign, for where only that matters.
#ifdef COCL_SOFT_DENORMALS
COCL_MATH float cocl_not_denormal_f32(float x) {
    return as_float(as_uint(x) | (cocl_is_denormal_f32(x) ? 0x800000u : 0));
}
#else
#define cocl_not_denormal_f32(x) (x)
#endif

// x * 2^64.
COCL_MATH float cocl_magnify_f32(float x) {
    uint exponent = as_uint(0x1p-62f);
    float denormal =
        as_float(as_uint(x) | exponent) - as_float((as_uint(x) & 0x80000000u) | exponent);
    return cocl_is_denormal_f32(x) ? denormal : x * 0x1p64f;
}

// A fused a * b + c for any operands, from the device's own on terms 2^64 times as large. Where
// those overflow, nothing but the sign of a denormal can matter.
COCL_MATH float cocl_magnified_fma_f32(float a, float b, float c) {
    bool is_a_less = 2 * as_uint(a) < 2 * as_uint(b);
    float lesser = is_a_less ? a : b, greater = cocl_not_denormal_f32(is_a_less ? b : a);
    float factor = cocl_magnify_f32(lesser), term = cocl_magnify_f32(c);
    float sum = cocl_mad_f32(factor, greater, term);
    float large = cocl_mad_f32(cocl_not_denormal_f32(lesser), greater, cocl_not_denormal_f32(c));

    // A denormal must be rounded only once, which an offset with the right ulp does. The offset's
    // sign is opposite to the term's, so that they add exactly. After a larger term `sum` is exact.
    uint sign = as_uint(sum) & 0x80000000u, opposite = ~as_uint(term) & 0x80000000u;
    float offset = as_float(opposite | as_uint(sign == opposite ? 0x1p-62f : 0x1p-61f));
    float moved =
        fabs(term) > 0x1p-38f ? sum + offset : cocl_mad_f32(factor, greater, term + offset);
    float denormal = as_float(sign | abs((int)(as_uint(moved) - as_uint(offset))));
    return fabs(sum) < 0x1p-62f ? denormal : fabs(sum) < COCL_INFINITY_F32 ? sum * 0x1p-64f : large;
}

// Whether flushing can't have changed a * b + c. If no term is below 2^-40, a small sum is exact.
COCL_MATH bool cocl_lost_nothing(float a, float b, float c, float sum) {
    uint least = min(cocl_lesser_size(a, b), cocl_size_f32(c));
    return least >= (fabs(sum) > 0x1p-126f ? cocl_size_f32(0x1p-126f) : cocl_size_f32(0x1p-40f));
}

// Generated code's a * b + c, where nvcc would fuse them.
#if defined(COCL_SOFT_DENORMALS) && defined(COCL_FUSES)
COCL_MATH float cocl_fusable_f32(float a, float b, float c) {
    float sum = cocl_mad_f32(a, b, c);
    if (cocl_lost_nothing(a, b, c, sum)) return sum;
    return cocl_magnified_fma_f32(a, b, c);
}
#elif defined(COCL_SOFT_DENORMALS)
#define cocl_fusable_f32(a, b, c) cocl_add_f32(cocl_mul_f32(a, b), c)
#else
#define cocl_fusable_f32(a, b, c) cocl_mad_f32(a, b, c)
#endif

// The test before a run of arithmetic that uses C's operators: whether some floats, which
// cocl_least gathers, are each zero or at least 2^-power. See lib/ir2cl/denormals.
#ifdef COCL_SOFT_DENORMALS
#define cocl_least(least, a, b, c, d)                                                              \
    min(min(least, cocl_lesser_size(a, b)), cocl_lesser_size(c, d))
#define cocl_reaches(least, power) ((least) >= ((127 - (power)) << 24) - 1)
#else
#define cocl_least(least, a, b, c, d) 0
#define cocl_reaches(least, power) true
#endif

// For operands that are not denormal.
#define cocl_bare_fabsf(x) COCL_BUILTIN_F32(fabs)(x)

#if defined(COCL_SOFT_DENORMALS) && defined(COCL_ORDERS_ZEROS)
#define cocl_bare_fminf(a, b) fmin(a, b)
#define cocl_bare_fmaxf(a, b) fmax(a, b)
#else
#define cocl_bare_fminf(a, b) cocl_fminf(a, b)
#define cocl_bare_fmaxf(a, b) cocl_fmaxf(a, b)
#endif

#if defined(COCL_SOFT_DENORMALS) && defined(COCL_NATIVE_ROOTS)
#define cocl_bare_rsqrtf(x) native_rsqrt(x)
#else
#define cocl_bare_rsqrtf(x) cocl_rsqrtf(x)
#endif

// Multiply-adds on an array of slots, for when that test fails. Four characters make a step: the
// slots of a, b, c and the result, counted from a space. Gives the results' least size.
#ifdef COCL_SOFT_DENORMALS
COCL_MATH uint cocl_take_steps(float *slots, constant char *steps, uint count, bool must_fuse) {
    uint least = UINT_MAX;
#pragma nounroll
    for (uint i = 0; i < 4 * count; i += 4) {
        uint4 at = convert_uint4(vload4(0, (constant uchar *)steps + i)) - ' ';
        float a = slots[at.x], b = slots[at.y], c = slots[at.z];
        float sum = must_fuse ? cocl_fmaf(a, b, c) : cocl_fusable_f32(a, b, c);
        least = min(least, cocl_size_f32(sum));
        slots[at.w] = sum;
    }
    return least;
}
#define cocl_declare_slots(count) float cocl_slots[count]
#define cocl_slot(i) cocl_slots[i]
#define cocl_fill_slots(i, a, b, c, d)                                                             \
    (cocl_slot(i) = (a), cocl_slot(i + 1) = (b), cocl_slot(i + 2) = (c), cocl_slot(i + 3) = (d))
#if defined(COCL_LOOP_LIMIT) && defined(COCL_ADDS_DENORMALS) && !defined(COCL_FUSES)
// A loop would spend the kernel's allowance of turns, on Mesa 22.3 even if no thread enters it. A
// step that need not fuse is short here, so those are written out. There are at most 128.
#define COCL_SLOT_OF(steps, count, i, term) ((i) < count ? (uchar)steps[4 * (i) + term] - ' ' : 0)
#define COCL_1_STEP(steps, count, i)                                                               \
    if ((i) < count) {                                                                             \
        enum { a_ = COCL_SLOT_OF(steps, count, i, 0), b_ = COCL_SLOT_OF(steps, count, i, 1) };     \
        enum { c_ = COCL_SLOT_OF(steps, count, i, 2), sum_ = COCL_SLOT_OF(steps, count, i, 3) };   \
        cocl_slot(sum_) = cocl_fusable_f32(cocl_slot(a_), cocl_slot(b_), cocl_slot(c_));           \
        least_ = min(least_, cocl_size_f32(cocl_slot(sum_)));                                      \
    }
#define COCL_4_STEPS(steps, count, i)                                                              \
    COCL_1_STEP(steps, count, i);                                                                  \
    COCL_1_STEP(steps, count, i + 1);                                                              \
    COCL_1_STEP(steps, count, i + 2);                                                              \
    COCL_1_STEP(steps, count, i + 3)
#define COCL_16_STEPS(steps, count, i)                                                             \
    COCL_4_STEPS(steps, count, i);                                                                 \
    COCL_4_STEPS(steps, count, i + 4);                                                             \
    COCL_4_STEPS(steps, count, i + 8);                                                             \
    COCL_4_STEPS(steps, count, i + 12)
#define COCL_64_STEPS(steps, count, i)                                                             \
    COCL_16_STEPS(steps, count, i);                                                                \
    COCL_16_STEPS(steps, count, i + 16);                                                           \
    COCL_16_STEPS(steps, count, i + 32);                                                           \
    COCL_16_STEPS(steps, count, i + 48)
#define cocl_interpret(steps, count, must_fuse)                                                    \
    (must_fuse ? cocl_take_steps(cocl_slots, steps, count, true) : ({                              \
        uint least_ = UINT_MAX;                                                                    \
        COCL_64_STEPS(steps, count, 0);                                                            \
        COCL_64_STEPS(steps, count, 64);                                                           \
        least_;                                                                                    \
    }))
#else
#define cocl_interpret(steps, count, must_fuse) cocl_take_steps(cocl_slots, steps, count, must_fuse)
#endif
#else
#define cocl_declare_slots(count)
#define cocl_slot(i) 0
#define cocl_fill_slots(i, a, b, c, d)
#define cocl_interpret(steps, count, must_fuse) 0
#endif

// Opens a function that is `slope` times x near zero, where its own steps would be flushed.
#ifdef COCL_SOFT_DENORMALS
#define COCL_LINEAR_NEAR_ZERO(x, slope)                                                            \
    if (fabs(x) < 0x1p-60f) return (slope) == 1.0f ? (x) : cocl_mul_f32(x, slope)
#else
#define COCL_LINEAR_NEAR_ZERO(x, slope)
#endif
