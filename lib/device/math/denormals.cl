// The operators on floats. Under COCL_SOFT_DENORMALS the device takes a denormal float for zero,
// and these work on the bits where that would show. Elsewhere they are C's own.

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

// Beside a term of 2^-95 or more, a denormal is lost to rounding anyway, and no sum is denormal.
#ifdef COCL_SOFT_DENORMALS
COCL_MATH float cocl_add_f32(float a, float b) {
    if ((as_uint(a) | as_uint(b)) & 0x70000000u) return a + b;
    return cocl_from_units_f32(cocl_to_units_f32(a) + cocl_to_units_f32(b));
}
#define cocl_sub_f32(a, b) cocl_add_f32(a, as_float(as_uint(b) ^ 0x80000000u))
#else
#define cocl_add_f32(a, b) ((a) + (b))
#define cocl_sub_f32(a, b) ((a) - (b))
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

#ifdef COCL_SOFT_DENORMALS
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
#define cocl_mul_f32(a, b) ((a) * (b))
#endif

// What to compare in place of x, when the other side is `other`.
#ifdef COCL_SOFT_DENORMALS
COCL_MATH float cocl_comparable_f32(float x, float other) {
    return (as_uint(x) | as_uint(other)) & 0x7f800000u ? x : cocl_to_units_f32(x);
}
#else
#define cocl_comparable_f32(x, other) (x)
#endif

#define cocl_eq_f32(a, b) (cocl_comparable_f32(a, b) == cocl_comparable_f32(b, a))
#define cocl_lt_f32(a, b) (cocl_comparable_f32(a, b) < cocl_comparable_f32(b, a))
#define cocl_le_f32(a, b) (cocl_comparable_f32(a, b) <= cocl_comparable_f32(b, a))

// In place of a denormal, a small normal float of the same sign, for where only that matters.
#ifdef COCL_SOFT_DENORMALS
COCL_MATH float cocl_not_denormal_f32(float x) {
    bool is_denormal = (as_uint(x) & 0x7fffffffu) - 1 < 0x7fffffu;
    return as_float(as_uint(x) | (is_denormal ? 0x800000u : 0));
}
#else
#define cocl_not_denormal_f32(x) (x)
#endif

// Opens a function that is `slope` times x near zero, where its own steps would be flushed.
#ifdef COCL_SOFT_DENORMALS
#define COCL_LINEAR_NEAR_ZERO(x, slope)                                                            \
    if (fabs(x) < 0x1p-60f) return (slope) == 1.0f ? (x) : cocl_mul_f32(x, slope)
#else
#define COCL_LINEAR_NEAR_ZERO(x, slope)
#endif
