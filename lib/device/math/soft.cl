// Floating point in integers. A cocl_soft is a finite number with 64 bits of precision and an
// exponent that never overflows. Each operation truncates, and sets the last bit if it lost
// anything, so rounding its result to a half, float or double is the same as rounding the exact
// value. ieee.cl adds infinities and NaNs.

// A format is named by the bits in its fraction.
#define COCL_BINARY16 10
#define COCL_BINARY32 23
#define COCL_BINARY64 52
#define COCL_BIAS(format) ((format) == COCL_BINARY64 ? 1023 : (format) == COCL_BINARY32 ? 127 : 15)
#define COCL_INFINITY_BITS(format) ((ulong)(2 * COCL_BIAS(format) + 1) << (format))
#define COCL_SIGN_BIT(format) ((ulong)(2 * COCL_BIAS(format) + 2) << (format))
#define COCL_MAGNITUDE(bits, format) ((bits) & (COCL_SIGN_BIT(format) - 1))

#define COCL_NEAREST 0
#define COCL_TO_ZERO 1
#define COCL_UPWARD 2
#define COCL_DOWNWARD 3
#define COCL_ROUNDS_AWAY(mode, negative) ((mode) == ((negative) ? COCL_DOWNWARD : COCL_UPWARD))

// The value is digits * 2^(exponent - 63). Unless it is zero, the top bit of `digits` is set.
typedef struct {
    ulong digits;
    int exponent;
    int negative;
} cocl_soft;

// Zero gets the least exponent, so that it compares and aligns like any other number.
#define COCL_EXPONENT_OF_ZERO (-0x1000000)

static cocl_soft cocl_soft_normalise(ulong digits, int exponent, int negative) {
    int shift = (int)clz(digits);
    cocl_soft result = {digits << shift, digits ? exponent - shift : COCL_EXPONENT_OF_ZERO,
                        negative};
    return result;
}

static ulong cocl_shift_sticky(ulong digits, int shift) {
    shift = shift < 63 ? shift : 63;
    ulong kept = digits >> shift;
    return kept | (kept << shift != digits);
}

// Takes an infinity or a NaN for a number just above the largest.
COCL_MATH cocl_soft cocl_soft_unpack(ulong bits, int format) {
    int field = (int)(COCL_MAGNITUDE(bits, format) >> format);
    ulong digits = (bits & ((1ul << format) - 1)) | (ulong)(field != 0) << format;
    return cocl_soft_normalise(digits, (field ? field : 1) - COCL_BIAS(format) + 63 - format,
                               (bits & COCL_SIGN_BIT(format)) != 0);
}

COCL_MATH ulong cocl_soft_pack(cocl_soft x, int format, int mode) {
    int field = x.exponent + COCL_BIAS(format), top = 2 * COCL_BIAS(format) + 1;
    ulong guarded = cocl_shift_sticky(x.digits, 61 - format + (field < 1 ? 1 - field : 0));
    bool away = COCL_ROUNDS_AWAY(mode, x.negative);
    guarded += mode == COCL_NEAREST ? 1 + (guarded >> 2 & 1) : away ? 3 : 0;
    // The leading digit, and any carry out of it, add to the exponent field.
    ulong bits = ((ulong)(field < 1     ? 0
                          : field < top ? field - 1
                                        : top - 1)
                  << format) +
                 (guarded >> 2);
    ulong limit = COCL_INFINITY_BITS(format) - (mode != COCL_NEAREST && !away);
    return (bits < limit ? bits : limit) | (x.negative ? COCL_SIGN_BIT(format) : 0);
}

static cocl_soft cocl_soft_add(cocl_soft a, cocl_soft b) {
    bool a_leads = a.exponent == b.exponent ? a.digits >= b.digits : a.exponent > b.exponent;
    int exponent = a_leads ? a.exponent : b.exponent;
    ulong large = a_leads ? a.digits : b.digits;
    ulong small =
        cocl_shift_sticky(a_leads ? b.digits : a.digits, 2 * exponent - a.exponent - b.exponent);
    ulong sum = a.negative == b.negative ? large + small : large - small;
    bool carry = a.negative == b.negative && sum < large;
    return cocl_soft_normalise(carry ? 1ul << 63 | sum >> 1 | (sum & 1) : sum, exponent + carry,
                               a_leads ? a.negative : b.negative);
}

// The high half of a product. PoCL and llvmpipe vectorise this better than mul_hi.
COCL_MATH ulong cocl_multiply_high(ulong a, ulong b) {
    ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32;
    ulong middle = a1 * b0 + (a0 * b0 >> 32);
    return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint)middle) >> 32);
}

static cocl_soft cocl_soft_multiply(cocl_soft a, cocl_soft b) {
    ulong high = cocl_multiply_high(a.digits, b.digits), low = a.digits * b.digits;
    int full = (int)(high >> 63);
    cocl_soft product = {full ? high | (low != 0) : high << 1 | (low != 0),
                         high ? a.exponent + b.exponent + full : COCL_EXPONENT_OF_ZERO,
                         a.negative ^ b.negative};
    return product;
}

// a * b + c, from the whole 128-bit product. The operands have at most 62 significant bits.
static cocl_soft cocl_soft_fma(cocl_soft a, cocl_soft b, cocl_soft c) {
    // Both terms start a bit or two below the top, which leaves room for a carry and a sign.
    ulong2 product = (ulong2)((a.digits >> 1) * (b.digits >> 1),
                              cocl_multiply_high(a.digits >> 1, b.digits >> 1));
    ulong2 addend = (ulong2)(0, c.digits >> 2);
    int product_exponent = a.exponent + b.exponent + 1, product_negative = a.negative ^ b.negative;
    bool product_leads = product_exponent >= c.exponent;
    int exponent = product_leads ? product_exponent : c.exponent;
    int negative = product_leads ? product_negative : c.negative;
    ulong2 large = product_leads ? product : addend, small = product_leads ? addend : product;

    int shift = 2 * exponent - product_exponent - c.exponent;
    if (shift >= 64) {
        small = (ulong2)(cocl_shift_sticky(small.hi, shift - 64) | (small.lo != 0), 0);
    } else if (shift > 0) {
        small = (ulong2)(cocl_shift_sticky(small.lo, shift) | small.hi << (64 - shift),
                         small.hi >> shift);
    }
    if (product_negative != c.negative) small = (ulong2)(-small.lo, ~small.hi + (small.lo == 0));
    ulong low = large.lo + small.lo, high = large.hi + small.hi + (low < small.lo);
    if (high >> 63) {
        high = ~high + (low == 0);
        low = -low;
        negative ^= 1;
    }

    int gap = (int)clz(high);
    ulong digits = high ? high << gap | low >> (64 - gap) | (low << gap != 0) : low;
    return cocl_soft_normalise(digits, exponent + 2 - gap, negative);
}

static cocl_soft cocl_soft_divide(cocl_soft a, cocl_soft b) {
    ulong divisor = b.digits | 1ul << 63;
    bool halved = a.digits >= divisor;
    ulong rest = halved ? a.digits >> 1 : a.digits, next = halved ? (a.digits & 1) << 31 : 0;
    ulong2 high = cocl_divide_digit(rest, (uint)next, divisor);
    ulong2 low = cocl_divide_digit(high.y, 0, divisor);
    return cocl_soft_normalise(high.x << 32 | low.x | (low.y != 0),
                               a.exponent - b.exponent - !halved, a.negative ^ b.negative);
}

// The square root of the magnitude, to 56 bits.
static cocl_soft cocl_soft_sqrt(cocl_soft x) {
    ulong square = (x.digits | 1ul << 63) >> (~x.exponent & 1);
    ulong high = (ulong)(uint)(sqrt((float)(uint)(square >> 32)) * 256.0f) << 8;
    // Each step of Newton's method overshoots, by less than one.
    high = min((high + square / high) >> 1, 0xfffffffful);
    high -= high * high > square;
    ulong root = (high << 24) + ((square - high * high) << 23) / high;
    root -= (long)((square << 48) - root * root) < 0;
    ulong digits = root << 8 | (square << 48 != root * root);
    return cocl_soft_normalise(x.digits ? digits : 0, x.exponent >> 1, x.negative);
}

static cocl_soft cocl_soft_from_unsigned(ulong x) { return cocl_soft_normalise(x, 63, 0); }

// The sign comes from a shift because Mesa 22.3 gets `x < 0` wrong for a widened int.
static cocl_soft cocl_soft_from_signed(long x) {
    return cocl_soft_normalise(abs(x), 63, (int)((ulong)x >> 63));
}

// The whole part of the magnitude, or `limit` if that is less.
static ulong cocl_soft_whole(cocl_soft x, ulong limit) {
    if (x.exponent < 0) return 0;
    return x.exponent > 63 ? limit : min(x.digits >> (63 - x.exponent), limit);
}
