// also: rusticl
// The integer, SIMD and dot-product intrinsics agree with plain arithmetic on each element, over
// edge values and random ones.
#include "table.h"
#include <algorithm>

__device__ Word word_of(unsigned x) { return x; }
__device__ Word word_of(int x) { return (unsigned)x; }

// Element i of a word. `bits` is negative for signed elements.
static long long element(unsigned word, int bits, int i) {
    int width = abs(bits);
    unsigned top = word << (32 - width * (i + 1));
    return bits < 0 ? (long long)((int)top >> (32 - width)) : top >> (32 - width);
}

template <class Function> unsigned each(int bits, unsigned a, unsigned b, Function function) {
    int width = abs(bits);
    unsigned word = 0;
    for (int i = 0; i < 32 / width; i++)
        word |= (function(element(a, bits, i), element(b, bits, i)) & ((1ll << width) - 1))
                << width * i;
    return word;
}
#define EACH(bits, value)                                                                          \
    each(bits, a, b, [](long long x, long long y) -> long long { return value; })

static long long saturate(long long x, int bits) {
    long long low = bits < 0 ? -(1ll << (-bits - 1)) : 0;
    return std::min(std::max(x, low), low + (1ll << abs(bits)) - 1);
}

static unsigned sum_of(int bits, unsigned word) {
    unsigned sum = 0;
    for (int i = 0; i < 32 / bits; i++) sum += element(word, bits, i);
    return sum;
}

static unsigned dot(int bits, int byte_bits, int first_byte, unsigned a, unsigned b, unsigned sum) {
    for (int i = 0; i < 32 / abs(bits); i++)
        sum += element(a, bits, i) * element(b, byte_bits, first_byte + i);
    return sum;
}

static unsigned nth_set(unsigned mask, int base, int offset) {
    if (offset == 0) return mask >> base & 1 ? base : ~0u;
    for (int left = abs(offset); base >= 0 && base < 32; base += offset < 0 ? -1 : 1)
        if (mask >> base & 1 && --left == 0) return base;
    return ~0u;
}

#define ORDERED(ROW, sign, count, bits)                                                            \
    ROW(__vmax##sign##count(a, b), EACH(bits, std::max(x, y)))                                     \
    ROW(__vmin##sign##count(a, b), EACH(bits, std::min(x, y)))                                     \
    ROW(__vadd##sign##s##count(a, b), EACH(bits, saturate(x + y, bits)))                           \
    ROW(__vsub##sign##s##count(a, b), EACH(bits, saturate(x - y, bits)))                           \
    ROW(__vavg##sign##count(a, b), EACH(bits, (x + y + (x + y >= 0)) >> 1))                        \
    ROW(__vabsdiff##sign##count(a, b), EACH(bits, llabs(x - y)))                                   \
    ROW(__vsad##sign##count(a, b), sum_of(abs(bits), EACH(bits, llabs(x - y))))                    \
    ROW(__vcmpgt##sign##count(a, b), EACH(bits, -(x > y)))                                         \
    ROW(__vcmple##sign##count(a, b), EACH(bits, -(x <= y)))                                        \
    ROW(__vsetge##sign##count(a, b), EACH(bits, x >= y))                                           \
    ROW(__vsetlt##sign##count(a, b), EACH(bits, x < y))

#define PACKED(ROW, count, bits)                                                                   \
    ORDERED(ROW, u, count, bits)                                                                   \
    ORDERED(ROW, s, count, -bits)                                                                  \
    ROW(__vadd##count(a, b), EACH(bits, x + y))                                                    \
    ROW(__vsub##count(a, b), EACH(bits, x - y))                                                    \
    ROW(__vhaddu##count(a, b), EACH(bits, (x + y) / 2))                                            \
    ROW(__vcmpeq##count(a, b), EACH(bits, -(x == y)))                                              \
    ROW(__vsetne##count(a, b), EACH(bits, x != y))                                                 \
    ROW(__vneg##count(a), EACH(bits, -x))                                                          \
    ROW(__vnegss##count(a), EACH(-bits, saturate(-x, -bits)))                                      \
    ROW(__vabs##count(a), EACH(-bits, llabs(x)))                                                   \
    ROW(__vabsss##count(a), EACH(-bits, saturate(llabs(x), -bits)))

#define JOINED ((Word)b << 32 | a)
#define INTRINSICS(ROW)                                                                            \
    PACKED(ROW, 2, 16)                                                                             \
    PACKED(ROW, 4, 8)                                                                              \
    ROW(__dp4a(a, b, c), dot(8, 8, 0, a, b, c))                                                    \
    ROW(__dp4a((int)a, (int)b, (int)c), dot(-8, -8, 0, a, b, c))                                   \
    ROW(__dp2a_lo(a, b, c), dot(16, 8, 0, a, b, c))                                                \
    ROW(__dp2a_hi(a, b, c), dot(16, 8, 2, a, b, c))                                                \
    ROW(__dp2a_lo((int)a, (int)b, (int)c), dot(-16, -8, 0, a, b, c))                               \
    ROW(__dp2a_hi((int)a, (int)b, (int)c), dot(-16, -8, 2, a, b, c))                               \
    ROW(__vimax3_s32(a, b, c), (unsigned)std::max({(int)a, (int)b, (int)c}))                       \
    ROW(__viaddmin_u32(a, b, c), std::min(a + b, c))                                               \
    ROW(__vimin_s16x2_relu(a, b), EACH(-16, std::max(std::min(x, y), 0ll)))                        \
    ROW(__hadd((int)a, (int)b), EACH(-32, (x + y) >> 1))                                           \
    ROW(__rhadd(a, b), EACH(-32, (x + y + 1) >> 1))                                                \
    ROW(__uhadd(a, b), EACH(32, (x + y) >> 1))                                                     \
    ROW(__urhadd(a, b), EACH(32, (x + y + 1) >> 1))                                                \
    ROW(__sad(a, b, c), EACH(-32, llabs(x - y)) + c)                                               \
    ROW(__mul24(a, b), (unsigned)(element(a, -24, 0) * element(b, -24, 0)))                        \
    ROW(__umul24(a, b), (unsigned)(element(a, 24, 0) * element(b, 24, 0)))                         \
    ROW(__mulhi(a, b), EACH(-32, x * y >> 32))                                                     \
    ROW(__funnelshift_l(a, b, c), JOINED << c % 32 >> 32)                                          \
    ROW(__funnelshift_lc(a, b, c), JOINED << std::min(c, 32u) >> 32)                               \
    ROW(__funnelshift_r(a, b, c), (unsigned)(JOINED >> c % 32))                                    \
    ROW(__funnelshift_rc(a, b, c), (unsigned)(JOINED >> std::min(c, 32u)))                         \
    ROW(__byte_perm(a, b, c) >> 8 & 255, JOINED >> (c >> 4 & 7) * 8 & 255)                         \
    ROW(__fns(a, b % 32, (int)(c % 33) - 16), nth_set(a, b % 32, (int)(c % 33) - 16))              \
    ROW(__clz(a), a ? 31 - ilogb(a) : 32)                                                          \
    ROW(__ffs(a), nth_set(a, 0, 1) + 1)

TABLE_CHECK(check_intrinsics, INTRINSICS, (unsigned), unsigned)

int main() {
    std::vector<Operands> rows =
        triples_of({0, 1, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff, 0x80808080, 0x7f7f7f7f,
                    0x80007fff, 0x00ff807f, 0x01010101, 0xfffe0001, 0x00800000});
    unsigned seed = 1;
    for (int i = 0; i < 2000; i++)
        rows.push_back({random_word(&seed), random_word(&seed), random_word(&seed)});
    check_intrinsics(rows);
    CHECK_EQ(wrong_columns, 0);
    return pass();
}
