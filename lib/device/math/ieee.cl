// IEEE 754's operations on the bits of a half, float or double, in any rounding mode. These are the
// doubles of a device that has none, and the directed roundings that OpenCL lacks. The finite cases
// are in soft.cl. `format` and `mode` are always constants, which the compiler folds away.

#define cocl_ieee_is_zero(x, format) (COCL_MAGNITUDE(x, format) == 0)
#define cocl_ieee_is_infinite(x, format) (COCL_MAGNITUDE(x, format) == COCL_INFINITY_BITS(format))
#define cocl_ieee_is_nan(x, format) (COCL_MAGNITUDE(x, format) > COCL_INFINITY_BITS(format))
#define cocl_ieee_is_finite(x, format) (COCL_MAGNITUDE(x, format) < COCL_INFINITY_BITS(format))
// The NaN that an NVIDIA GPU makes.
#define cocl_ieee_nan(format)                                                                      \
    cocl_choose(ulong, (format) == COCL_BINARY64, 0xfff8000000000000ul, COCL_SIGN_BIT(format) - 1)

// Terms of opposite sign that cancel give +0, or -0 when rounding down.
COCL_MATH ulong cocl_ieee_pack_sum(cocl_soft sum, ulong a, ulong b, int format, int mode) {
    bool cancels = (cocl_digits(sum) == 0) & (((a ^ b) & COCL_SIGN_BIT(format)) != 0);
    cocl_soft signed_sum =
        cocl_soft_of(cocl_digits(sum), cocl_exponent(sum),
                     cocl_choose(int, cancels, mode == COCL_DOWNWARD, cocl_negative(sum)));
    return cocl_soft_pack(signed_sum, format, mode);
}

// The sum of two terms, which is `sum` if they are both finite.
COCL_MATH ulong cocl_ieee_add_special(ulong a, ulong b, ulong sum, int format) {
    ulong large = cocl_choose(ulong, COCL_MAGNITUDE(a, format) > COCL_MAGNITUDE(b, format), a, b);
    ulong special =
        cocl_choose(ulong, (a ^ b) == COCL_SIGN_BIT(format), cocl_ieee_nan(format), large);
    return cocl_choose(ulong, cocl_ieee_is_finite(large, format), sum, special);
}

COCL_MATH ulong cocl_ieee_add(ulong a, ulong b, int format, int mode) {
    cocl_soft sum = cocl_soft_add(cocl_soft_unpack(a, format), cocl_soft_unpack(b, format));
    return cocl_ieee_add_special(a, b, cocl_ieee_pack_sum(sum, a, b, format, mode), format);
}

#define cocl_ieee_subtract(a, b, format, mode)                                                     \
    cocl_ieee_add(a, (b) ^ COCL_SIGN_BIT(format), format, mode)

// The product of two factors that are not both finite, or else a zero with the product's sign.
COCL_MATH ulong cocl_ieee_multiply_special(ulong a, ulong b, int format) {
    ulong sign = (a ^ b) & COCL_SIGN_BIT(format);
    ulong x = COCL_MAGNITUDE(a, format), y = COCL_MAGNITUDE(b, format);
    ulong special = cocl_choose(ulong, min(x, y) == 0, cocl_ieee_nan(format), max(x, y) | sign);
    return cocl_choose(ulong, max(x, y) < COCL_INFINITY_BITS(format), sign, special);
}

COCL_MATH ulong cocl_ieee_multiply(ulong a, ulong b, int format, int mode) {
    cocl_soft product =
        cocl_soft_multiply(cocl_soft_unpack(a, format), cocl_soft_unpack(b, format));
    ulong special = cocl_ieee_multiply_special(a, b, format);
    return cocl_choose(ulong, cocl_ieee_is_zero(special, format),
                       cocl_soft_pack(product, format, mode), special);
}

COCL_MATH ulong cocl_ieee_fma(ulong a, ulong b, ulong c, int format, int mode) {
    cocl_soft sum = cocl_soft_fma(cocl_soft_unpack(a, format), cocl_soft_unpack(b, format),
                                  cocl_soft_unpack(c, format));
    ulong special = cocl_ieee_multiply_special(a, b, format);
    return cocl_ieee_add_special(special, c, cocl_ieee_pack_sum(sum, special, c, format, mode),
                                 format);
}

COCL_MATH ulong cocl_ieee_divide(ulong a, ulong b, int format, int mode) {
    bool infinite = cocl_ieee_is_infinite(a, format) | cocl_ieee_is_zero(b, format);
    bool zero = cocl_ieee_is_zero(a, format) | cocl_ieee_is_infinite(b, format);
    if (cocl_ieee_is_nan(a, format) | cocl_ieee_is_nan(b, format) | (infinite & zero))
        return cocl_ieee_nan(format);
    if (infinite | zero)
        return ((a ^ b) & COCL_SIGN_BIT(format)) | infinite * COCL_INFINITY_BITS(format);
    cocl_soft quotient = cocl_soft_divide(cocl_soft_unpack(a, format), cocl_soft_unpack(b, format));
    return cocl_soft_pack(quotient, format, mode);
}

COCL_MATH ulong cocl_ieee_sqrt(ulong x, int format, int mode) {
    if (x > COCL_SIGN_BIT(format)) return cocl_ieee_nan(format);
    if (!cocl_ieee_is_finite(x, format)) return x;
    return cocl_soft_pack(cocl_soft_sqrt(cocl_soft_unpack(x, format)), format, mode);
}

COCL_MATH ulong cocl_ieee_convert(ulong x, int from, int to, int mode) {
    cocl_soft value = cocl_soft_unpack(x, from);
    ulong special = cocl_choose(ulong, cocl_ieee_is_nan(x, from), COCL_SIGN_BIT(to) - 1,
                                COCL_INFINITY_BITS(to));
    return cocl_choose(ulong, cocl_ieee_is_finite(x, from), cocl_soft_pack(value, to, mode),
                       special | (uint)cocl_negative(value) * COCL_SIGN_BIT(to));
}

// An integer that orders as the number does, with -0 equal to +0.
static long cocl_ieee_rank_f64(ulong x) { return cocl_choose(long, x >> 63, -(x << 1 >> 1), x); }

// Rounds a double to a whole number.
COCL_MATH ulong cocl_ieee_round_f64(ulong x, int mode) {
    const ulong one = 0x3ff0000000000000ul, one_half = 0x3fe0000000000000ul;
    ulong magnitude = COCL_MAGNITUDE(x, COCL_BINARY64);
    int exponent = (int)(magnitude >> 52) - 1023;
    bool away = COCL_ROUNDS_AWAY(mode, x >> 63);
    if (exponent >= 52) return x;
    if (exponent < 0) {
        bool to_one = mode == COCL_NEAREST ? magnitude > one_half : away && magnitude != 0;
        return (x ^ magnitude) | (to_one ? cocl_maybe_one(one) : 0);
    }
    ulong unit = 1ul << (52 - exponent);
    return (x + (mode == COCL_NEAREST ? unit / 2 - !(x & unit) : away ? unit - 1 : 0)) & -unit;
}

// Truncates a double to an integer of `width` bits, saturating as PTX's cvt does.
COCL_MATH ulong cocl_ieee_to_integer_f64(ulong x, int width, bool is_signed) {
    cocl_soft value = cocl_soft_unpack(x, COCL_BINARY64);
    ulong top_bit = 1ul << (width - 1);
    if (cocl_ieee_is_nan(x, COCL_BINARY64)) return top_bit;
    if (cocl_negative(value)) return is_signed ? -cocl_soft_whole(value, top_bit) : 0;
    return cocl_soft_whole(value, is_signed ? top_bit - 1 : 2 * top_bit - 1);
}
