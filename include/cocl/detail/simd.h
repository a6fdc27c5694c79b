// The SIMD intrinsics, which treat a word as two halves or four bytes; the dot products; and the
// minima and maxima of dynamic programming. In a name, s and u mean signed and unsigned elements,
// a second s means saturating, and the digit counts the elements.
#pragma once

extern "C" {
__COCL_PURE unsigned __cocl_vabsdiffu4(unsigned a, unsigned b);
__COCL_PURE unsigned __cocl_vsadu4(unsigned a, unsigned b);
}

namespace __cocl {
// Operations on a word of `Width`-bit unsigned elements. They work on all elements at once, by
// keeping each element's top bit out of the arithmetic so that nothing carries into the next.
template <int Width> struct Packed {
    enum : unsigned { ones = ~0u / ((1u << Width) - 1), tops = ones << (Width - 1) };

#define __COCL_PACKED(name, ...)                                                                   \
    static __COCL_DEVICE_INLINE unsigned name(unsigned a, unsigned b) { return __VA_ARGS__; }
    __COCL_PACKED(add, ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops))
    __COCL_PACKED(sub, ((a | tops) - (b & ~tops)) ^ (~(a ^ b) & tops))
    __COCL_PACKED(haddu, (a & b) + (((a ^ b) & ~ones) >> 1))
    __COCL_PACKED(avgu, (a | b) - (((a ^ b) & ~ones) >> 1))
    // Signed averages round away from zero.
    __COCL_PACKED(avgs, sub(avgu(a ^ tops, b ^ tops) ^ tops,
                            (a ^ b) & ones & ~haddu(a ^ tops, b ^ tops) >> (Width - 1)))
    __COCL_PACKED(gtu, spread(haddu(a, ~b)))
    __COCL_PACKED(gts, gtu(a ^ tops, b ^ tops))
    __COCL_PACKED(ne, gtu(a ^ b, 0))
    __COCL_PACKED(maxu, choose(gtu(a, b), a, b))
    __COCL_PACKED(minu, choose(gtu(a, b), b, a))
    __COCL_PACKED(maxs, choose(gts(a, b), a, b))
    __COCL_PACKED(mins, choose(gts(a, b), b, a))
    __COCL_PACKED(addus, add(a, b) | gtu(a, ~b))
    __COCL_PACKED(subus, maxu(a, b) - b)
    __COCL_PACKED(addss, choose(spread(~(a ^ b) & (a ^ add(a, b))), spread(a) ^ ~tops, add(a, b)))
    __COCL_PACKED(subss, choose(spread((a ^ b) & (a ^ sub(a, b))), spread(a) ^ ~tops, sub(a, b)))
    __COCL_PACKED(absdiffu, Width == 8 ? __cocl_vabsdiffu4(a, b) : maxu(a, b) - minu(a, b))
    __COCL_PACKED(absdiffs, absdiffu(a ^ tops, b ^ tops))
    __COCL_PACKED(sadu, Width == 8 ? __cocl_vsadu4(a, b)
                                   : (absdiffu(a, b) & 0xffff) + (absdiffu(a, b) >> 16))
    __COCL_PACKED(sads, sadu(a ^ tops, b ^ tops))
#undef __COCL_PACKED

    // Fills each element with its top bit.
    static __COCL_DEVICE_INLINE unsigned spread(unsigned word) {
        return (word >> (Width - 1) & ones) * ((1u << Width) - 1);
    }
    static __COCL_DEVICE_INLINE unsigned choose(unsigned mask, unsigned set, unsigned clear) {
        return (set & mask) | (clear & ~mask);
    }
};
typedef Packed<16> Halves;
typedef Packed<8> Bytes;
} // namespace __cocl

// The lanes are a template parameter so that nothing is instantiated until it is called.
#define __COCL_SIMD(name, parameters, result)                                                      \
    template <class Lanes = __cocl::Halves>                                                        \
    __COCL_DEVICE_INLINE unsigned __v##name##2 parameters {                                        \
        return result;                                                                             \
    }                                                                                              \
    template <class Lanes = __cocl::Bytes> __COCL_DEVICE_INLINE unsigned __v##name##4 parameters { \
        return result;                                                                             \
    }
#define __COCL_SIMD_BINARY(name) __COCL_SIMD(name, (unsigned a, unsigned b), Lanes::name(a, b))

// Where a comparison holds, cmp gives all ones and set gives 1.
#define __COCL_SIMD_COMPARISON(name, mask)                                                         \
    __COCL_SIMD(cmp##name, (unsigned a, unsigned b), mask)                                         \
    __COCL_SIMD(set##name, (unsigned a, unsigned b), (mask)&Lanes::ones)
#define __COCL_SIMD_ORDER(sign)                                                                    \
    __COCL_SIMD_COMPARISON(gt##sign, Lanes::gt##sign(a, b))                                        \
    __COCL_SIMD_COMPARISON(lt##sign, Lanes::gt##sign(b, a))                                        \
    __COCL_SIMD_COMPARISON(ge##sign, ~Lanes::gt##sign(b, a))                                       \
    __COCL_SIMD_COMPARISON(le##sign, ~Lanes::gt##sign(a, b))                                       \
    __COCL_SIMD_BINARY(max##sign)                                                                  \
    __COCL_SIMD_BINARY(min##sign)                                                                  \
    __COCL_SIMD_BINARY(avg##sign)                                                                  \
    __COCL_SIMD_BINARY(sad##sign)                                                                  \
    __COCL_SIMD_BINARY(absdiff##sign)                                                              \
    __COCL_SIMD_BINARY(add##sign##s)                                                               \
    __COCL_SIMD_BINARY(sub##sign##s)

__COCL_SIMD_ORDER(s)
__COCL_SIMD_ORDER(u)
__COCL_SIMD_COMPARISON(ne, Lanes::ne(a, b))
__COCL_SIMD_COMPARISON(eq, ~Lanes::ne(a, b))
__COCL_SIMD_BINARY(add)
__COCL_SIMD_BINARY(sub)
__COCL_SIMD_BINARY(haddu)
__COCL_SIMD(neg, (unsigned a), Lanes::sub(0, a))
__COCL_SIMD(negss, (unsigned a), Lanes::subss(0, a))
__COCL_SIMD(abs, (unsigned a), Lanes::absdiffs(a, 0))
__COCL_SIMD(absss, (unsigned a), Lanes::maxs(a, Lanes::subss(0, a)))

#define __COCL_DOT(name, signs, Word, Left, Right)                                                 \
    extern "C" __COCL_PURE Word __cocl_##name##_##signs(Word a, Word b, Word sum);                 \
    __COCL_BUILTIN Word __##name(Word a, Word b, Word sum) {                                       \
        return __cocl_##name##_##signs(a, b, sum);                                                 \
    }                                                                                              \
    __COCL_BUILTIN Word __##name(Left a, Right b, Word sum) {                                      \
        return __##name(__builtin_bit_cast(Word, a), __builtin_bit_cast(Word, b), sum);            \
    }
__COCL_DOT(dp4a, ss, int, char4, char4)
__COCL_DOT(dp4a, uu, unsigned, uchar4, uchar4)
__COCL_DOT(dp2a_lo, ss, int, short2, char4)
__COCL_DOT(dp2a_lo, uu, unsigned, ushort2, uchar4)
__COCL_DOT(dp2a_hi, ss, int, short2, char4)
__COCL_DOT(dp2a_hi, uu, unsigned, ushort2, uchar4)

#define __COCL_EXTREMES(extreme, kind, Word, pick, sum)                                            \
    __COCL_BUILTIN Word __vi##extreme##3_##kind(Word a, Word b, Word c) {                          \
        return pick(pick(a, b), c);                                                                \
    }                                                                                              \
    __COCL_BUILTIN Word __viadd##extreme##_##kind(Word a, Word b, Word c) { return pick(sum, c); }

// With relu, a negative result becomes 0.
#define __COCL_SIGNED_EXTREMES(extreme, kind, Word, pick, sum, larger)                             \
    __COCL_EXTREMES(extreme, kind, Word, pick, sum)                                                \
    __COCL_BUILTIN Word __vi##extreme##_##kind##_relu(Word a, Word b) {                            \
        return larger(pick(a, b), 0);                                                              \
    }                                                                                              \
    __COCL_BUILTIN Word __vi##extreme##3_##kind##_relu(Word a, Word b, Word c) {                   \
        return larger(pick(pick(a, b), c), 0);                                                     \
    }                                                                                              \
    __COCL_BUILTIN Word __viadd##extreme##_##kind##_relu(Word a, Word b, Word c) {                 \
        return larger(pick(sum, c), 0);                                                            \
    }

// These also say whether the result is the first operand.
#define __COCL_WHICH_EXTREME(extreme, sign, Word)                                                  \
    __COCL_BUILTIN Word __vib##extreme##_##sign##32(Word a, Word b, bool *first) {                 \
        *first = extreme(a, b) == a;                                                               \
        return extreme(a, b);                                                                      \
    }                                                                                              \
    __COCL_BUILTIN unsigned __vib##extreme##_##sign##16x2(unsigned a, unsigned b, bool *high,      \
                                                          bool *low) {                             \
        unsigned result = __v##extreme##sign##2(a, b);                                             \
        *high = (result ^ a) >> 16 == 0;                                                           \
        *low = (result ^ a) << 16 == 0;                                                            \
        return result;                                                                             \
    }

#define __COCL_ALL_EXTREMES(extreme)                                                               \
    __COCL_EXTREMES(extreme, u32, unsigned, extreme, a + b)                                        \
    __COCL_EXTREMES(extreme, u16x2, unsigned, __v##extreme##u2, __vadd2(a, b))                     \
    __COCL_SIGNED_EXTREMES(extreme, s32, int, extreme, (int)((unsigned)a + (unsigned)b), max)      \
    __COCL_SIGNED_EXTREMES(extreme, s16x2, unsigned, __v##extreme##s2, __vadd2(a, b), __vmaxs2)    \
    __COCL_WHICH_EXTREME(extreme, s, int)                                                          \
    __COCL_WHICH_EXTREME(extreme, u, unsigned)
__COCL_ALL_EXTREMES(max)
__COCL_ALL_EXTREMES(min)
