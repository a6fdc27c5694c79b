// Floating point in integers. A cocl_soft is a finite number with 64 bits of precision and an
// exponent that never overflows. Each operation truncates, and sets the last bit if it lost
// anything, so rounding its result to a half, float or double is the same as rounding the exact
// value. ieee.cl adds infinities and NaNs.
//
// Most GPUs' compilers inline every call, and a kernel may hold thousands of these operations. So
// they are kept short, and have few branches.

// A large operation, which stays a call where the compiler has real ones.
#ifdef COCL_KEEPS_CALLS
#define COCL_CALLED static __attribute__((noinline))
#else
#define COCL_CALLED static
#endif

#define cocl_choose(type, condition, a, b) select((type)(b), (type)(a), (type)(condition))

// A format is named by the bits in its fraction.
#define COCL_BINARY16 10
#define COCL_BINARY32 23
#define COCL_BINARY64 52
#define COCL_BIAS(format) (1023 >> (6 >> ((format) >> 4)))
#define COCL_INFINITY_BITS(format) ((ulong)(2 * COCL_BIAS(format) + 1) << (format))
#define COCL_SIGN_BIT(format) ((ulong)(2 * COCL_BIAS(format) + 2) << (format))
#define COCL_MAGNITUDE(bits, format) ((bits) & (COCL_SIGN_BIT(format) - 1))

#define COCL_NEAREST 0
#define COCL_TO_ZERO 1
#define COCL_UPWARD 2
#define COCL_DOWNWARD 3
#define COCL_ROUNDS_AWAY(mode, negative) ((mode) == COCL_UPWARD + !!(negative))

// The value is digits * 2^(exponent - 63). Unless it is zero, the top bit of `digits` is set. It is
// a vector because Mesa would keep a struct in memory.
typedef ulong4 cocl_soft;
#define cocl_soft_of(digits, exponent, negative)                                                   \
    ((cocl_soft)((ulong)(digits), (uint)(exponent), (uint)(negative), 0))
#define cocl_digits(x) ((x).s0)
#define cocl_exponent(x) ((int)(x).s1)
#define cocl_negative(x) ((int)(x).s2)

#define cocl_soft_scale(x, power) ((x) + cocl_soft_of(0, power, 0))

// Zero gets the least exponent, so that it compares and aligns like any other number.
#define COCL_EXPONENT_OF_ZERO (-0x1000000)

static cocl_soft cocl_soft_normalise(ulong digits, int exponent, int negative) {
    int shift = (int)clz(digits);
    return cocl_soft_of(digits << shift,
                        cocl_choose(int, shift < 64, exponent - shift, COCL_EXPONENT_OF_ZERO),
                        negative);
}

static ulong cocl_shift_sticky(ulong digits, int shift) {
    shift = min(shift, 63);
    ulong kept = digits >> shift;
    return kept | (kept << shift != digits);
}

// Takes an infinity or a NaN for a number just above the largest.
COCL_MATH cocl_soft cocl_soft_unpack(ulong bits, int format) {
    int field = (int)(COCL_MAGNITUDE(bits, format) >> format);
    ulong digits = (bits & ((1ul << format) - 1)) | (ulong)(field != 0) << format;
    return cocl_soft_normalise(digits, max(field, 1) - COCL_BIAS(format) + 63 - format,
                               (bits & COCL_SIGN_BIT(format)) != 0);
}

COCL_MATH ulong cocl_soft_pack(cocl_soft x, int format, int mode) {
    int field = cocl_exponent(x) + COCL_BIAS(format), top = 2 * COCL_BIAS(format) + 1;
    ulong guarded = cocl_shift_sticky(cocl_digits(x), 61 - format + max(1 - field, 0));
    bool away = COCL_ROUNDS_AWAY(mode, cocl_negative(x));
    guarded += cocl_choose(uint, mode == COCL_NEAREST, 1 + (guarded >> 2 & 1), 3 * away);
    // The leading digit, and any carry out of it, add to the exponent field.
    ulong bits = ((ulong)(uint)clamp(field - 1, 0, top - 1) << format) + (guarded >> 2);
    ulong limit = COCL_INFINITY_BITS(format) - ((mode != COCL_NEAREST) & !away);
    return cocl_maybe_one(min(bits, limit) | (uint)cocl_negative(x) * COCL_SIGN_BIT(format));
}

COCL_CALLED cocl_soft cocl_soft_add(cocl_soft a, cocl_soft b) {
    bool a_leads = cocl_exponent(a) + (cocl_digits(a) >= cocl_digits(b)) > cocl_exponent(b);
    ulong large = cocl_choose(ulong, a_leads, cocl_digits(a), cocl_digits(b));
    ulong small = cocl_shift_sticky(cocl_digits(a) ^ cocl_digits(b) ^ large,
                                    (int)abs(cocl_exponent(a) - cocl_exponent(b)));
    bool adds = cocl_negative(a) == cocl_negative(b);
    ulong sum = large + cocl_choose(ulong, adds, small, -small);
    bool carry = adds & (sum < large);
    return cocl_soft_normalise(cocl_choose(ulong, carry, 1ul << 63 | sum >> 1 | (sum & 1), sum),
                               max(cocl_exponent(a), cocl_exponent(b)) + carry,
                               cocl_choose(int, a_leads, cocl_negative(a), cocl_negative(b)));
}

// The high half of a product. PoCL and llvmpipe vectorise this better than mul_hi, and Mesa builds
// it sooner for a GPU, where each integer that is widened slows the building of all the others.
COCL_MATH ulong cocl_multiply_high(ulong a, ulong b) {
#ifndef COCL_CPU
    uint a0 = (uint)a, a1 = (uint)(a >> 32), b0 = (uint)b, b1 = (uint)(b >> 32);
    uint first = a1 * b0 + mul_hi(a0, b0), second = a0 * b1 + first;
    uint left = mul_hi(a1, b0) + (first < a1 * b0), right = mul_hi(a0, b1) + (second < first);
    uint part = a1 * b1 + left, low = part + right;
    return upsample(mul_hi(a1, b1) + (part < left) + (low < right), low);
#else
    ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32;
    ulong middle = a1 * b0 + (a0 * b0 >> 32);
    return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint)middle) >> 32);
#endif
}

COCL_CALLED cocl_soft cocl_soft_multiply(cocl_soft a, cocl_soft b) {
    ulong high = cocl_multiply_high(cocl_digits(a), cocl_digits(b)),
          low = cocl_digits(a) * cocl_digits(b);
    int full = (int)(high >> 63);
    return cocl_soft_of(high << (1 - full) | (low != 0),
                        cocl_choose(int, high != 0, cocl_exponent(a) + cocl_exponent(b) + full,
                                    COCL_EXPONENT_OF_ZERO),
                        cocl_negative(a) ^ cocl_negative(b));
}

// a * b + c, from the whole 128-bit product. The operands have at most 62 significant bits.
COCL_CALLED cocl_soft cocl_soft_fma(cocl_soft a, cocl_soft b, cocl_soft c) {
    // Both terms start a bit or two below the top, which leaves room for a carry and a sign.
    ulong2 product = (ulong2)((cocl_digits(a) >> 1) * (cocl_digits(b) >> 1),
                              cocl_multiply_high(cocl_digits(a) >> 1, cocl_digits(b) >> 1));
    ulong2 addend = (ulong2)(0, cocl_digits(c) >> 2);
    int product_exponent = cocl_exponent(a) + cocl_exponent(b) + 1,
        product_negative = cocl_negative(a) ^ cocl_negative(b);
    bool product_leads = product_exponent >= cocl_exponent(c);
    int exponent = product_leads ? product_exponent : cocl_exponent(c);
    int negative = product_leads ? product_negative : cocl_negative(c);
    ulong2 large = product_leads ? product : addend, small = product_leads ? addend : product;

    int shift = 2 * exponent - product_exponent - cocl_exponent(c);
    if (shift >= 64) {
        small = (ulong2)(cocl_shift_sticky(small.hi, shift - 64) | (small.lo != 0), 0);
    } else if (shift > 0) {
        small = (ulong2)(cocl_shift_sticky(small.lo, shift) | small.hi << (64 - shift),
                         small.hi >> shift);
    }
    if (product_negative != cocl_negative(c))
        small = (ulong2)(-small.lo, ~small.hi + (small.lo == 0));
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

COCL_CALLED cocl_soft cocl_soft_divide(cocl_soft a, cocl_soft b) {
    ulong divisor = cocl_digits(b) | 1ul << 63;
    bool halved = cocl_digits(a) >= divisor;
    ulong rest = cocl_digits(a) >> halved, next = (cocl_digits(a) & halved) << 31;
    ulong2 high = cocl_divide_digit(rest, (uint)next, divisor);
    ulong2 low = cocl_divide_digit(high.y, 0, divisor);
    return cocl_soft_normalise(high.x << 32 | low.x | (low.y != 0),
                               cocl_exponent(a) - cocl_exponent(b) - !halved,
                               cocl_negative(a) ^ cocl_negative(b));
}

// The square root of the magnitude, to 56 bits.
COCL_CALLED cocl_soft cocl_soft_sqrt(cocl_soft x) {
    ulong square = (cocl_digits(x) | 1ul << 63) >> (~cocl_exponent(x) & 1);
    ulong high = (ulong)(uint)(sqrt((float)(uint)(square >> 32)) * 256.0f) << 8;
    // Each step of Newton's method overshoots, by less than one.
    high = min(high, 0xfffffffful);
    high = min((high + cocl_divide_by_word(square, (uint)high)) >> 1, 0xfffffffful);
    high -= high * high > square;
    ulong root = (high << 24) + cocl_divide_by_word((square - high * high) << 23, (uint)high);
    root -= (long)((square << 48) - root * root) < 0;
    ulong digits = root << 8 | (square << 48 != root * root);
    return cocl_soft_normalise(cocl_choose(ulong, cocl_digits(x) != 0, digits, 0),
                               cocl_exponent(x) >> 1, cocl_negative(x));
}

static cocl_soft cocl_soft_from_unsigned(ulong x) { return cocl_soft_normalise(x, 63, 0); }

// The sign comes from a shift because Mesa 22.3 gets `x < 0` wrong for a widened int.
static cocl_soft cocl_soft_from_signed(long x) {
    return cocl_soft_normalise(abs(x), 63, (int)((ulong)x >> 63));
}

// The whole part of the magnitude, or `limit` if that is less.
static ulong cocl_soft_whole(cocl_soft x, ulong limit) {
    if (cocl_exponent(x) < 0) return 0;
    return cocl_exponent(x) > 63 ? limit : min(cocl_digits(x) >> (63 - cocl_exponent(x)), limit);
}
