// Integer min and max, which host code has too, and the integer intrinsics. Those written in C++
// fold when their operands are constant; the rest are in lib/device/integer.cl.
#pragma once

#define __COCL_MIN_MAX(prefix, Result, Left, Right)                                                \
    __COCL_HD_BUILTIN __COCL_CONSTEXPR Result prefix##min(Left a, Right b) {                       \
        return (Result)b < (Result)a ? (Result)b : (Result)a;                                      \
    }                                                                                              \
    __COCL_HD_BUILTIN __COCL_CONSTEXPR Result prefix##max(Left a, Right b) {                       \
        return (Result)a < (Result)b ? (Result)b : (Result)a;                                      \
    }

// A signed and an unsigned operand compare as unsigned.
#define __COCL_MIN_MAX_OVERLOADS(Signed)                                                           \
    __COCL_MIN_MAX(, Signed, Signed, Signed)                                                       \
    __COCL_MIN_MAX(, unsigned Signed, unsigned Signed, unsigned Signed)                            \
    __COCL_MIN_MAX(, unsigned Signed, Signed, unsigned Signed)                                     \
    __COCL_MIN_MAX(, unsigned Signed, unsigned Signed, Signed)

__COCL_MIN_MAX_OVERLOADS(int)
__COCL_MIN_MAX_OVERLOADS(long)
__COCL_MIN_MAX_OVERLOADS(long long)
__COCL_MIN_MAX(u, unsigned, unsigned, unsigned)
__COCL_MIN_MAX(ll, long long, long long, long long)
__COCL_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)

extern "C" {
__COCL_PURE int __cocl_mulhi(int a, int b);
__COCL_PURE unsigned __cocl_umulhi(unsigned a, unsigned b);
__COCL_PURE long long __cocl_mul64hi(long long a, long long b);
__COCL_PURE unsigned long long __cocl_umul64hi(unsigned long long a, unsigned long long b);
__COCL_PURE unsigned __cocl_byte_perm(unsigned low, unsigned high, unsigned selector);
__COCL_PURE unsigned __cocl_find_nth_set(unsigned mask, unsigned base, int offset);
}

__COCL_BUILTIN int __popc(unsigned x) { return __builtin_popcount(x); }
__COCL_BUILTIN int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__COCL_BUILTIN int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
__COCL_BUILTIN int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__COCL_BUILTIN int __ffs(int x) { return __builtin_ffs(x); }
__COCL_BUILTIN int __ffsll(long long x) { return __builtin_ffsll(x); }
__COCL_BUILTIN unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__COCL_BUILTIN unsigned long long __brevll(unsigned long long x) {
    return __builtin_bitreverse64(x);
}
__COCL_BUILTIN unsigned __fns(unsigned mask, unsigned base, int offset) {
    return __cocl_find_nth_set(mask, base, offset);
}
__COCL_BUILTIN unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    return __cocl_byte_perm(low, high, selector & 0x7777);
}
__COCL_HD_BUILTIN unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
__COCL_HD_BUILTIN unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
__COCL_HD_BUILTIN unsigned long long __nv_bswap64(unsigned long long x) {
    return __builtin_bswap64(x);
}

__COCL_BUILTIN int __mulhi(int a, int b) { return __cocl_mulhi(a, b); }
__COCL_BUILTIN unsigned __umulhi(unsigned a, unsigned b) { return __cocl_umulhi(a, b); }
__COCL_BUILTIN long long __mul64hi(long long a, long long b) { return __cocl_mul64hi(a, b); }
__COCL_BUILTIN unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return __cocl_umul64hi(a, b);
}
__COCL_BUILTIN int __mul24(int a, int b) {
    return (int)((unsigned)((int)((unsigned)a << 8) >> 8) *
                 (unsigned)((int)((unsigned)b << 8) >> 8));
}
__COCL_BUILTIN unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

__COCL_BUILTIN unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a < b ? (unsigned)b - (unsigned)a : (unsigned)a - (unsigned)b);
}
__COCL_BUILTIN unsigned __usad(unsigned a, unsigned b, unsigned sum) {
    return sum + (a < b ? b - a : a - b);
}

// Averages that can't overflow, rounded down and (with r) up.
__COCL_BUILTIN int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__COCL_BUILTIN int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__COCL_BUILTIN unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__COCL_BUILTIN unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

// The shift wraps at 32, or (with c) is clamped there.
__COCL_BUILTIN unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return shift % 32 ? high << shift % 32 | low >> (32 - shift % 32) : high;
}
__COCL_BUILTIN unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return shift % 32 ? low >> shift % 32 | high << (32 - shift % 32) : low;
}
__COCL_BUILTIN unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__COCL_BUILTIN unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}
