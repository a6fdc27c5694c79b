// The checks that halves and bfloats share. The including test defines Scalar, Pair, FRACTION (the
// bits after the point) and NAME(before, after), which puts the type's name into a function's.
// Models compute in long doubles and round once. Every NaN that is computed must be 0x7fff.
#pragma once

#include "table.h"
#include <string.h>

const int BIAS = (1 << (14 - FRACTION)) - 1, INF = 0x7fff >> FRACTION << FRACTION;
enum Mode { NEAREST, ZERO, UP, DOWN };

static long double whole(long double x, Mode mode) {
    return mode == NEAREST ? nearbyintl(x)
           : mode == ZERO  ? truncl(x)
           : mode == UP    ? ceill(x)
                           : floorl(x);
}

static Word encode(long double x, Mode mode = NEAREST) {
    if (x != x) return 0x7fff;
    int sign = copysignl(1, x) < 0 ? 0x8000 : 0;
    if (x == 0 || x == x / 2) return sign | (x == 0 ? 0 : INF);
    int exponent = ilogbl(x) < 1 - BIAS ? 1 - BIAS : ilogbl(x);
    long bits = ((long)(exponent + BIAS - 1) << FRACTION) +
                (long)fabsl(whole(ldexpl(x, FRACTION - exponent), mode));
    bool outward = mode == NEAREST || mode == (sign ? DOWN : UP);
    return sign | (bits < INF ? bits : outward ? INF : INF - 1);
}

static long double value_of(Word bits) {
    int exponent = (bits & 0x7fff) >> FRACTION, fraction = bits & ((1 << FRACTION) - 1);
    long double x = (bits & INF) == INF ? (fraction ? NAN : INFINITY)
                    : exponent ? ldexpl(fraction + (1 << FRACTION), exponent - BIAS - FRACTION)
                               : ldexpl(fraction, 1 - BIAS - FRACTION);
    return bits & 0x8000 ? -x : x;
}

static long double decode(Word bits) {
    static std::vector<long double> values;
    while (values.size() < 65536) values.push_back(value_of(values.size()));
    return values[bits & 0xffff];
}

struct Value {
    long double x;
    explicit Value(Word bits) : x(decode(bits)) {}
};

// An inexact sum is moved a little towards the true one, so that it can't pass for a tie.
static Word fused(long double a, long double b, long double c) {
    long double product = a * b, sum = product + c, part = sum - product;
    long double error = (product - (sum - part)) + (c - part);
    return encode(error > 0 || error < 0 ? nextafterl(sum, error * INFINITY) : sum);
}

static Word saturated(Word bits) {
    return decode(bits) > 1 ? encode(1) : decode(bits) > 0 ? bits : 0;
}
static Word rectified(Word bits) { return bits & 0x8000 ? 0 : bits; }

static Word larger(long double a, long double b) {
    return a == 0 && b == 0 ? encode(a + b) : encode(fmaxl(a, b));
}
static Word negated(Word bits) { return bits == 0x7fff ? bits : bits ^ 0x8000; }

// Within one unit of the true value's rounding, if that is a finite number.
static Word near(Word got, long double x) {
    Word want = encode(x);
    return (want & INF) != INF && got + 1 >= want && got <= want + 1 ? got : want;
}

static Word integer(long double x, Mode mode, int bits, bool is_signed) {
    long double low = is_signed ? -ldexpl(1, bits - 1) : 0, high = low + ldexpl(1, bits) - 1;
    if (x != x) return bits == 64 ? 1ull << 63 : 0;
    x = fminl(fmaxl(whole(x, mode), low), high);
    return x < 0 ? (Word)(long long)x : (Word)x;
}

template <class To> __host__ __device__ To from_bits(Word bits) {
    To value;
    memcpy((void *)&value, &bits, sizeof value);
    return value;
}

template <class Integer> __host__ __device__ Word word_of(Integer x) { return (Word)x; }
__host__ __device__ Word word_of(Scalar x) { return NAME(__, _as_ushort)(x); }
__host__ __device__ Word word_of(Pair x) { return word_of(x.x) | word_of(x.y) << 16; }

#define PAIR(low, high) NAME(__halves2, 2)(low, high)
#define BOTH(low, high) ((Word)(low) | (Word)(high) << 16)

#define TO_INTEGERS(ROW, suffix, mode)                                                             \
    ROW(NAME(__, 2short##suffix)(a), integer(a.x, mode, 16, true))                                 \
    ROW(NAME(__, 2ushort##suffix)(a), integer(a.x, mode, 16, false))                               \
    ROW(NAME(__, 2int##suffix)(a), integer(a.x, mode, 32, true))                                   \
    ROW(NAME(__, 2uint##suffix)(a), integer(a.x, mode, 32, false))                                 \
    ROW(NAME(__, 2ll##suffix)(a), integer(a.x, mode, 64, true))                                    \
    ROW(NAME(__, 2ull##suffix)(a), integer(a.x, mode, 64, false))

#define UNARY(ROW)                                                                                 \
    TO_INTEGERS(ROW, _rn, NEAREST)                                                                 \
    TO_INTEGERS(ROW, _rz, ZERO)                                                                    \
    TO_INTEGERS(ROW, _ru, UP)                                                                      \
    TO_INTEGERS(ROW, _rd, DOWN)                                                                    \
    ROW((signed char)a, integer(a.x, ZERO, 8, true))                                               \
    ROW((unsigned char)a, integer(a.x, ZERO, 8, false))                                            \
    ROW((bool)a, a.x != 0)                                                                         \
    ROW(__hisinf(a), a.x == INFINITY ? 1 : a.x == -INFINITY ? -1 : 0)                              \
    ROW(__hisnan(a), a.x != a.x)                                                                   \
    ROW(__habs(a), a.x != a.x ? ANYTHING : encode(fabsl(a.x)))                                     \
    ROW(-a, a.x != a.x ? ANYTHING : encode(-a.x))                                                  \
    ROW(hceil(a), encode(ceill(a.x)))                                                              \
    ROW(hfloor(a), encode(floorl(a.x)))                                                            \
    ROW(htrunc(a), encode(truncl(a.x)))                                                            \
    ROW(hrint(a), encode(nearbyintl(a.x)))                                                         \
    ROW(hsqrt(a), encode(sqrtl(a.x)))                                                              \
    ROW(hrcp(a), encode(1 / a.x))                                                                  \
    ROW(hrsqrt(a), near(got, 1 / sqrtl(a.x)))                                                      \
    ROW(hexp(a), near(got, a.x > 1000 ? INFINITY : expl(a.x)))                                     \
    ROW(hexp2(a), near(got, a.x > 1000 ? INFINITY : exp2l(a.x)))                                   \
    ROW(hexp10(a), near(got, a.x > 1000 ? INFINITY : exp10l(a.x)))                                 \
    ROW(hlog(a), near(got, logl(a.x)))                                                             \
    ROW(hlog2(a), near(got, log2l(a.x)))                                                           \
    ROW(hlog10(a), near(got, log10l(a.x)))                                                         \
    ROW(hsin(a), near(got, sinl(a.x)))                                                             \
    ROW(hcos(a), near(got, cosl(a.x)))                                                             \
    ROW(htanh(a), near(got, tanhl(a.x)))

#define COMPARISON(ROW, name, holds)                                                               \
    ROW(__h##name(a, b), (holds))                                                                  \
    ROW(__h##name##2(PAIR(a, a), PAIR(b, b)), (holds) ? BOTH(encode(1), encode(1)) : 0)            \
    ROW(__h##name##2_mask(PAIR(c, a), PAIR(c, b)) >> 16, (holds) ? 0xffff : 0)                     \
    ROW(__hb##name##2(PAIR(a, a), PAIR(b, b)), (holds))

#define ARITHMETIC(ROW)                                                                            \
    ROW(__hadd_rn(a, b), fused(a.x, 1, b.x))                                                       \
    ROW(a - b, fused(b.x, -1, a.x))                                                                \
    ROW(__hsub_rn(b, c), fused(c.x, -1, b.x))                                                      \
    ROW(a *b, encode(a.x *b.x))                                                                    \
    ROW(a / b, near(got, a.x / b.x))                                                               \
    ROW(__hadd_rn(__hmul_rn(b, c), a), fused(decode(encode(b.x *c.x)), 1, a.x))                    \
    ROW(__hfma(a, b, c), fused(a.x, b.x, c.x))                                                     \
    ROW(__hadd_sat(a, b), saturated(fused(a.x, 1, b.x)))                                           \
    ROW(__hmul_sat(a, b), saturated(encode(a.x *b.x)))                                             \
    ROW(__hfma_sat(a, b, c), saturated(fused(a.x, b.x, c.x)))                                      \
    ROW(__hfma_relu(a, b, c), rectified(fused(a.x, b.x, c.x)))                                     \
    ROW(__hmax(a, b), larger(a.x, b.x))                                                            \
    ROW(__hmin(a, b), negated(larger(-a.x, -b.x)))                                                 \
    ROW(__hmax_nan(a, b), a.x != a.x || b.x != b.x ? 0x7fff : larger(a.x, b.x))                    \
    ROW(PAIR(a, b) + PAIR(b, c), BOTH(fused(a.x, 1, b.x), fused(b.x, 1, c.x)))                     \
    ROW(PAIR(a, b) - PAIR(b, c), BOTH(fused(b.x, -1, a.x), fused(c.x, -1, b.x)))                   \
    ROW(PAIR(a, b) * PAIR(b, c), BOTH(encode(a.x * b.x), encode(b.x * c.x)))                       \
    ROW(__hfma2(PAIR(a, b), PAIR(b, c), PAIR(c, a)),                                               \
        BOTH(fused(a.x, b.x, c.x), fused(b.x, c.x, a.x)))                                          \
    ROW(__hcmadd(PAIR(a, b), PAIR(b, c), PAIR(c, a)),                                              \
        BOTH(fused(-b.x, c.x, decode(fused(a.x, b.x, c.x))),                                       \
             fused(b.x, b.x, decode(fused(a.x, c.x, a.x)))))                                       \
    COMPARISON(ROW, eq, a.x == b.x)                                                                \
    COMPARISON(ROW, ne, a.x<b.x || a.x> b.x)                                                       \
    COMPARISON(ROW, lt, a.x < b.x)                                                                 \
    COMPARISON(ROW, ge, a.x >= b.x)                                                                \
    COMPARISON(ROW, equ, !(a.x < b.x || a.x > b.x))                                                \
    COMPARISON(ROW, neu, a.x != b.x)                                                               \
    COMPARISON(ROW, leu, !(a.x > b.x))                                                             \
    COMPARISON(ROW, gtu, !(a.x <= b.x))

#define FROM_NUMBERS(ROW, suffix, mode)                                                            \
    ROW(NAME(__float2, suffix)(from_bits<float>(a)), encode(from_bits<float>(a), mode))            \
    ROW(NAME(__short2, suffix)(b), encode((short)b, mode))                                         \
    ROW(NAME(__ushort2, suffix)(b), encode((unsigned short)b, mode))                               \
    ROW(NAME(__int2, suffix)(b), encode((int)b, mode))                                             \
    ROW(NAME(__uint2, suffix)(b), encode((unsigned)b, mode))                                       \
    ROW(NAME(__ll2, suffix)(b), encode((long long)b, mode))                                        \
    ROW(NAME(__ull2, suffix)(b), encode(b, mode))

#define NARROWING(ROW)                                                                             \
    FROM_NUMBERS(ROW, _rn, NEAREST)                                                                \
    FROM_NUMBERS(ROW, _rz, ZERO)                                                                   \
    FROM_NUMBERS(ROW, _ru, UP)                                                                     \
    FROM_NUMBERS(ROW, _rd, DOWN)                                                                   \
    ROW(Scalar(from_bits<double>(c)),                                                              \
        from_bits<double>(c) != from_bits<double>(c) ? ANYTHING : encode(from_bits<double>(c)))

TABLE_CHECK(check_unary, UNARY, from_bits<Scalar>, Value)
TABLE_CHECK(check_arithmetic, ARITHMETIC, from_bits<Scalar>, Value)
TABLE_CHECK(check_narrowing, NARROWING, (Word), Word)

template <class Real> Word bits_of(Real x) {
    Word bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

// Floats, integers and doubles at, and one step either side of, a value and the tie above it.
static std::vector<Operands> narrowing_rows(const std::vector<Word> &values) {
    std::vector<Operands> rows;
    for (Word bits : values) {
        long double low = decode(bits), high = decode(bits + 1);
        if ((bits & 0x7fff) == INF - 1) high = 2 * low - decode(bits - 1);
        for (long double x : {low, (low + high) / 2})
            for (int step = -1; step <= 1; step++)
                rows.push_back({bits_of((float)x) + step, integer(x, ZERO, 64, x < 0) + step,
                                bits_of((double)x) + step});
    }
    return rows;
}

// The host has its own conversions and arithmetic.
static void check_host(const std::vector<Operands> &numbers, const std::vector<Operands> &triples) {
    for (Operands row : numbers) {
        float x = from_bits<float>(row.a);
        CHECK_EQ(word_of(Scalar(x)), encode(x));
        CHECK_EQ(word_of(NAME(__float2, _rd)(x)), encode(x, DOWN));
        CHECK_EQ(word_of(Scalar((long long)row.b)), encode((long long)row.b));
    }
    for (Operands row : triples) {
        Scalar a = from_bits<Scalar>(row.a), b = from_bits<Scalar>(row.b);
        CHECK_EQ(encode((float)a), encode(decode(row.a)));
        CHECK_EQ(word_of(a + b), fused(decode(row.a), 1, decode(row.b)));
        CHECK_EQ(word_of(a * b), encode(decode(row.a) * decode(row.b)));
    }
}

__global__ void add_pairs(Pair *sum) {
    Pair one = NAME(__floats2, 2_rn)(1, -1);
    atomicAdd(sum, __shfl_xor_sync(~0u, threadIdx.x % 2 ? one : one + one, 1));
}

// With an argument, every value of the type is tried instead of a sample.
int main(int argc, char **) {
    const Word one = encode(1), tiny = 1 << FRACTION;
    std::vector<Word> edges = {0,       1,         tiny - 1, tiny, one - 1, one,
                               one + 1, encode(3), INF - 1,  INF,  INF + 1};
    for (int i = 0, count = edges.size(); i < count; i++) edges.push_back(edges[i] | 0x8000);
    std::vector<Word> values = edges;
    const Word step = argc > 1 ? 1 : 29;
    for (Word bits = 0; bits < 65536; bits += step) values.push_back(bits);

    std::vector<Operands> singles, triples = triples_of(edges), numbers = narrowing_rows(values);
    for (Word bits : values) singles.push_back({bits, 0, 0});
    unsigned seed = 3;
    for (int i = 0; i < (argc > 1 ? 50000 : 4000); i++) {
        Word bits = random_word(&seed), mask = i % 2 ? 0xffff : 0x8000 | (4 * tiny - 1);
        Word base = one & ~mask;
        triples.push_back({base | (bits & mask), base | (bits >> 16 & mask), bits >> 32 & 0xffff});
    }
    check_host(numbers, triples);
    check_unary(singles);
    check_arithmetic(triples);
    check_narrowing(numbers);
    CHECK_EQ(wrong_columns, 0);

    Pair *sum, got;
    OK(cudaMalloc(&sum, sizeof got));
    OK(cudaMemset(sum, 0, sizeof got));
    add_pairs<<<2, 64>>>(sum);
    OK(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(word_of(got), BOTH(encode(192), encode(-192)));
    return pass();
}
