// Integer operations that C's operators lack, or leave undefined where CUDA gives an answer.

// A zero that Mesa's optimiser can't see.
#define cocl_hidden_zero() (get_work_dim() / 4)

// One of two masks that merge two words. If it sees both, LLVM 14 to 22 can give a conditional
// merge the wrong truth table on AVX-512 (its issue 157929).
#if defined(__AVX512F__) && defined(COCL_ABORTS_AT_ASM) && !defined(COCL_WORK_ITEMS)
#define cocl_hidden_mask(mask)                                                                     \
    ({                                                                                             \
        volatile __typeof__(mask) mask_ = mask;                                                    \
        mask_;                                                                                     \
    })
#elif defined(__AVX512F__)
#define cocl_hidden_mask(mask)                                                                     \
    ({                                                                                             \
        __typeof__(mask) mask_ = mask;                                                             \
        __asm__("" : "+r"(mask_));                                                                 \
        mask_;                                                                                     \
    })
#elif defined(COCL_WRONG_BIT_MERGES)
#define cocl_hidden_mask(mask) ((mask)-cocl_hidden_zero())
#else
#define cocl_hidden_mask(mask) (mask)
#endif

// Mesa 22.3 miscompiles a widened int that is compared with a constant, and up to 26.1 a widened
// char that meets a constant where two paths join. It doesn't recognise the shifts as widening.
#ifdef COCL_WRONG_WIDENING
#define COCL_EXTRA_BITS(to, from) (8 * (sizeof(to) - sizeof(from)))
#define COCL_BY_SHIFTS(to, unsigned_to, from, x)                                                   \
    ((to)((unsigned_to)(x) << COCL_EXTRA_BITS(to, from)) >> COCL_EXTRA_BITS(to, from))
#endif
#if defined(COCL_WRONG_WIDENING) && defined(COCL_WIDENS_INTS)
#define cocl_widen(to, from, x)                                                                    \
    (sizeof(from) == 4 ? (to)(from)(x) : COCL_BY_SHIFTS(to, u##to, from, x))
#elif defined(COCL_WRONG_WIDENING)
#define cocl_widen(to, from, x) COCL_BY_SHIFTS(to, u##to, from, x)
#else
#define cocl_widen(to, from, x) ((to)(from)(x))
#endif

#define cocl_popcount32(x) popcount((uint)(x))

#define cocl_popcount64(x) popcount((ulong)(x))

#define cocl_clz32(x) clz((uint)(x))

#define cocl_clz64(x) clz((ulong)(x))

COCL_MATH uint cocl_ctz32(uint x) {
    COCL_ON_NVIDIA(clz(cocl_reverse_bits32(x)));
    return popcount(~x & (x - 1));
}

COCL_MATH ulong cocl_ctz64(ulong x) { return popcount(~x & (x - 1)); }

#define cocl_mulhi(a, b) ((uint)mul_hi((int)(a), (int)(b)))

#define cocl_umulhi(a, b) mul_hi((uint)(a), (uint)(b))

// Some drivers' mul_hi of 64 bits is a call to four multiplications.
COCL_MATH ulong cocl_umul64hi(ulong a, ulong b) {
#if defined(COCL_CPU) && defined(__SIZEOF_INT128__) && COCL_NATIVE_CPU
    return (ulong)((unsigned __int128)a * b >> 64);
#else
    return mul_hi(a, b);
#endif
}

// Mesa 22.3 miscompiles this when it is derived from the unsigned product.
COCL_MATH ulong cocl_mul64hi(ulong a, ulong b) {
#if defined(COCL_CPU) && defined(__SIZEOF_INT128__) && COCL_NATIVE_CPU
    return (ulong)((__int128)(long)a * (long)b >> 64);
#else
    return (ulong)mul_hi((long)a, (long)b);
#endif
}

// Each digit of the selector names one of eight bytes. With its top bit, it takes only the sign.
COCL_MATH uint cocl_pick_byte(ulong bytes, uint selector) {
    uint byte = (uint)(bytes >> (selector & 7) * 8) & 0xff;
    return selector & 8 ? (byte >> 7) * 0xff : byte;
}

COCL_MATH uint cocl_byte_perm(uint low, uint high, uint selector) {
    COCL_ON_NVIDIA(COCL_PTX_3(uint, r, "prmt.b32", low, high, selector, 0));
    ulong bytes = upsample(high, low);
    return cocl_pick_byte(bytes, selector) | cocl_pick_byte(bytes, selector >> 4) << 8 |
           cocl_pick_byte(bytes, selector >> 8) << 16 | cocl_pick_byte(bytes, selector >> 12) << 24;
}

COCL_MATH uint cocl_reverse_bytes32(uint x) {
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

COCL_MATH ulong cocl_reverse_bytes64(ulong x) {
    return upsample(cocl_reverse_bytes32((uint)x), cocl_reverse_bytes32((uint)(x >> 32)));
}

// With masks in place of bitselect, Oclgrind's optimiser makes an intrinsic that it can't run.
COCL_MATH uint cocl_reverse_bits32(uint x) {
    COCL_ON_NVIDIA(COCL_PTX_1(uint, r, "brev.b32", r, x, 0));
    x = bitselect(x >> 1, x << 1, 0xaaaaaaaau);
    x = bitselect(x >> 2, x << 2, 0xccccccccu);
    return cocl_reverse_bytes32(bitselect(x >> 4, x << 4, 0xf0f0f0f0u));
}

COCL_MATH ulong cocl_reverse_bits64(ulong x) {
    return upsample(cocl_reverse_bits32((uint)x), cocl_reverse_bits32((uint)(x >> 32)));
}

// The position of the set bit that is `offset` set bits from `base`, counting that bit, or ~0.
static uint cocl_find_nth_set(uint mask, uint base, uint offset) {
    COCL_ON_NVIDIA(COCL_PTX_3(uint, r, "fns.b32", mask, base, offset, 0));
    if (offset == 0) return base < 32 && mask >> base & 1 ? base : ~0u;
    uint left = abs((int)offset), at = base;
    while (at < 32 && (left -= mask >> at & 1)) at += (int)offset > 0 ? 1 : ~0u;
    return at < 32 ? at : ~0u;
}

// Funnel shifts take their amount modulo the width, as OpenCL's own shifts do.
COCL_MATH uint cocl_funnel_left32(uint high, uint low, uint amount) {
    return COCL_PTX_3(uint, r, "shf.l.wrap.b32", low, high, amount,
                      high << amount | low >> 1 >> ~amount);
}

COCL_MATH uint cocl_funnel_right32(uint high, uint low, uint amount) {
    return COCL_PTX_3(uint, r, "shf.r.wrap.b32", low, high, amount,
                      high << 1 << ~amount | low >> amount);
}

COCL_MATH ulong cocl_rotate64(ulong x, ulong amount) { return x << amount | x >> -amount; }

// CUDA's shifts do not wrap: an amount of the width or more shifts everything out.
#if defined(COCL_PTX) && !defined(COCL_NO_FP64)
#define COCL_SHIFT(type, letter, instruction, x, amount, otherwise)                                \
    COCL_PTX_VALUE(type, __asm__(instruction " %0, %1, %2;"                                        \
                                 : "=" #letter(ptx_value_)                                         \
                                 : #letter(x), "r"(amount)))
#else
#define COCL_SHIFT(type, letter, instruction, x, amount, otherwise) (otherwise)
#endif

COCL_MATH uint cocl_shl32(uint x, uint amount) {
    return COCL_SHIFT(uint, r, "shl.b32", x, amount, amount < 32 ? x << amount : 0);
}

COCL_MATH uint cocl_lshr32(uint x, uint amount) {
    return COCL_SHIFT(uint, r, "shr.u32", x, amount, amount < 32 ? x >> amount : 0);
}

COCL_MATH uint cocl_ashr32(uint x, uint amount) {
    return COCL_SHIFT(uint, r, "shr.s32", x, amount, (uint)((int)x >> (amount < 32 ? amount : 31)));
}

COCL_MATH ulong cocl_shl64(ulong x, uint amount) {
    return COCL_SHIFT(ulong, l, "shl.b64", x, amount, amount < 64 ? x << amount : 0);
}

COCL_MATH ulong cocl_lshr64(ulong x, uint amount) {
    return COCL_SHIFT(ulong, l, "shr.u64", x, amount, amount < 64 ? x >> amount : 0);
}

COCL_MATH ulong cocl_ashr64(ulong x, uint amount) {
    return COCL_SHIFT(ulong, l, "shr.s64", x, amount,
                      (ulong)((long)x >> (amount < 64 ? amount : 63)));
}

// Dividing by zero, or the least integer by -1, ends a CPU's process. Away from NVIDIA both divide
// by 1 instead, and a zero divisor gives all ones, as it does there.
// Mesa drops that choice inside a program's own test for zero, and then divides before the test,
// from which NVIDIA's Vulkan compiler concludes that the divisor isn't zero. A maximum stays.
#ifdef COCL_JOINS_WRONGLY
#define COCL_SAFE_DIVISOR(type, b, overflows) ((overflows) ? 1 : (type)max(b, (__typeof__(b))1))
#else
#define COCL_SAFE_DIVISOR(type, b, overflows) ((b) == 0 || (overflows) ? 1 : (type)(b))
#endif
#ifndef COCL_PTX
#define COCL_DIVIDE(type, a, operator, b, overflows)                                               \
    ((type)(a) operator COCL_SAFE_DIVISOR(type, b, overflows) | ((b) == 0 ? (type)-1 : 0))
#else
#define COCL_DIVIDE(type, a, operator, b, overflows) ((type)(a) operator(type)(b))
#endif

COCL_MATH uint cocl_udiv32(uint a, uint b) { return COCL_DIVIDE(uint, a, /, b, false); }

COCL_MATH uint cocl_urem32(uint a, uint b) { return COCL_DIVIDE(uint, a, %, b, false); }

// The quotient and the remainder. Where a driver would make one bit at a time, in a thousand
// instructions, they come from long division.
#ifdef COCL_SLOW_DIVIDE_64
COCL_MATH ulong2 cocl_divide64(ulong a, ulong b, bool is_signed) {
    if (b == 0) return (ulong2)(~0ul);
    ulong a_sign = is_signed ? -(a >> 63) : 0, b_sign = is_signed ? -(b >> 63) : 0;
    a = (a ^ a_sign) - a_sign, b = (b ^ b_sign) - b_sign;
    ulong2 both =
        (a | b) >> 32 ? cocl_divide_long(0, a, b) : (ulong2)((uint)a / (uint)b, (uint)a % (uint)b);
    ulong2 signs = (ulong2)(a_sign ^ b_sign, a_sign);
    return (both ^ signs) - signs;
}
#define cocl_udiv64(a, b) cocl_divide64(a, b, false).x
#define cocl_urem64(a, b) cocl_divide64(a, b, false).y
#define cocl_sdiv64(a, b) cocl_divide64(a, b, true).x
#define cocl_srem64(a, b) cocl_divide64(a, b, true).y
#else
COCL_MATH ulong cocl_udiv64(ulong a, ulong b) { return COCL_DIVIDE(ulong, a, /, b, false); }
COCL_MATH ulong cocl_urem64(ulong a, ulong b) { return COCL_DIVIDE(ulong, a, %, b, false); }
COCL_MATH ulong cocl_sdiv64(ulong a, ulong b) {
    return (ulong)COCL_DIVIDE(long, a, /, b, a == 1ul << 63 && b == ~0ul);
}
COCL_MATH ulong cocl_srem64(ulong a, ulong b) {
    return (ulong)COCL_DIVIDE(long, a, %, b, a == 1ul << 63 && b == ~0ul);
}
#endif

COCL_MATH uint cocl_sdiv32(uint a, uint b) {
    return (uint)COCL_DIVIDE(int, a, /, b, a == 1u << 31 && b == ~0u);
}

COCL_MATH uint cocl_srem32(uint a, uint b) {
    return (uint)COCL_DIVIDE(int, a, %, b, a == 1u << 31 && b == ~0u);
}

// a / b, for a b of about 2^31 or more and a quotient of about 2^32 or less. Each estimate falls
// a little short, and what it leaves is divided again.
COCL_MATH ulong cocl_divide_by_word(ulong a, uint b) {
    float reciprocal = 0x1.ffffcp-1f / (float)b;
    ulong first = (uint)((float)(uint)(a >> 32) * reciprocal * 0x1p32f), rest = a - first * b;
    ulong second = (uint)((float)(uint)(rest >> 16) * reciprocal * 0x1p16f);
    return first + second + (rest - second * b >= b);
}

// One 32-bit digit of (top, next) / divisor, then the remainder (Knuth's algorithm D). The
// divisor's top bit is set and `top` is less than it, so the estimate is at most two too large.
COCL_MATH ulong2 cocl_divide_digit(ulong top, uint next, ulong divisor) {
    uint high = (uint)(divisor >> 32);
    ulong digit = min(cocl_divide_by_word(top, high), 0xfffffffful), rest = top - digit * high;
    ulong product = digit * (uint)divisor, available = rest << 32 | next;
    digit -= (uint)((!(rest >> 32) & (product > available)) << (product - available > divisor));
    return (ulong2)(digit, (top << 32 | next) - digit * divisor);
}

// The quotient and remainder of (high, low) / divisor, where `high` is less than the divisor.
static ulong2 cocl_divide_long(ulong high, ulong low, ulong divisor) {
    ulong shift = clz(divisor);
    divisor <<= shift;
    high = high << shift | low >> 1 >> ~shift;
    low <<= shift;
    ulong2 upper = cocl_divide_digit(high, (uint)(low >> 32), divisor);
    ulong2 lower = cocl_divide_digit(upper.y, (uint)low, divisor);
    return (ulong2)(upper.x << 32 | lower.x, lower.y >> shift);
}

// The quotient and the remainder of 128-bit numbers, each with its low half first. A large
// divisor's top 64 bits give a quotient that is right or one too small.
static ulong4 cocl_udivrem128(ulong a_low, ulong a_high, ulong b_low, ulong b_high) {
    if (b_high == 0) {
        if (b_low == 0) return (ulong4)(~0ul);
        ulong high = a_high < b_low ? 0 : cocl_udiv64(a_high, b_low);
        ulong2 low = cocl_divide_long(a_high - high * b_low, a_low, b_low);
        return (ulong4)(low.x, high, low.y, 0);
    }
    ulong shift = clz(b_high), top = b_high << shift | b_low >> 1 >> ~shift;
    ulong quotient = cocl_divide_long(a_high >> 1, a_high << 63 | a_low >> 1, top).x >> ~shift;
    quotient -= quotient != 0;
    ulong taken = quotient * b_low, low = a_low - taken;
    ulong high = a_high - quotient * b_high - cocl_umul64hi(quotient, b_low) - (a_low < taken);
    if (high < b_high || (high == b_high && low < b_low)) return (ulong4)(quotient, 0, low, high);
    return (ulong4)(quotient + 1, 0, low - b_low, high - b_high - (low < b_low));
}
