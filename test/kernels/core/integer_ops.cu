// Integer arithmetic of every width, from 8 to 128 bits, and the integer intrinsics give exact
// results, signs included. Conversion intrinsics clamp out-of-range floats, as PTX cvt does.
#include "check.h"
#include <limits.h>

typedef unsigned long long u64;
typedef unsigned __int128 u128;

// Hides a value from constant folding.
template <class T> __device__ T v(T x) {
    volatile T hidden = x;
    return hidden;
}

// clang-format off
#define CASES(X)                                                                                   \
    X(__mulhi(v(-2), 0x40000001), -1) X(__umulhi(v(~0u), ~0u), 0xfffffffeu)                        \
    X(__mul64hi(v(LLONG_MIN), 6), -3) X(__umul64hi(v(~0ull), 1ull << 40), (1ll << 40) - 1)         \
    X(__mul24(v(0x7f000003), 0x00ffffff), -3) X(__umul24(v(0xff000003u), 0x01000005u), 15)         \
    X(__popc(v(0xf0f00001u)), 9) X(__popcll(v(~0ull << 3)), 61)                                    \
    X(__clz(v(0)), 32) X(__clz(v(0x1234)), 19) X(__clz(v(-1)), 0)                                  \
    X(__clzll(v(0ll)), 64) X(__clzll(v(1ll << 35)), 28)                                            \
    X(__ffs(v(0)), 0) X(__ffs(v(0x50)), 5) X(__ffsll(v(LLONG_MIN)), 64) X(__ffsll(v(0ll)), 0)      \
    X(__brev(v(0x12345678u)), 0x1e6a2c48) X(__brevll(v(0x0bull)), 0xd000000000000000ull)           \
    X(__funnelshift_l(v(0x89abcdefu), 0x01234567u, v(8)), 0x23456789)                              \
    X(__funnelshift_l(v(0x89abcdefu), 0x01234567u, v(32)), 0x01234567)                             \
    X(__funnelshift_lc(v(0x89abcdefu), 0x01234567u, v(40)), 0x89abcdefu)                           \
    X(__funnelshift_r(v(0x89abcdefu), 0x01234567u, v(36)), 0x789abcde)                             \
    X(__funnelshift_rc(v(0x89abcdefu), 0x01234567u, v(36)), 0x01234567)                            \
    X(__byte_perm(v(0x33221100u), 0x77665544u, v(0x0527)), 0x00552277)                             \
    X(__sad(v(-5), 7, 100), 112) X(__usad(v(3u), 10u, 1u), 8)                                      \
    X(__hadd(v(INT_MAX), INT_MAX - 1), INT_MAX - 1) X(__rhadd(v(-4), 1), -1)                       \
    X(__uhadd(v(~0u), ~0u), ~0u) X(abs(v(-9)), 9) X(llabs(v(-(1ll << 40))), 1ll << 40)             \
    X(min(v(-1), 1), -1) X(min(v(~0u), 1u), 1) X(max(v(~0ull), 1ull), ~0ull)                       \
    X(__float2int_rn(v(2.5f)), 2) X(__float2int_rn(v(-3.5f)), -4) X(__float2int_rz(v(-2.9f)), -2)  \
    X(__float2int_rd(v(-2.1f)), -3) X(__float2int_ru(v(2.1f)), 3)                                  \
    X(__float2int_rz(v(3e9f)), INT_MAX) X(__float2int_rn(v(-3e9f)), INT_MIN)                       \
    X(__float2uint_rz(v(-5.0f)), 0) X(__float2uint_rz(v(5e9f)), UINT_MAX)                          \
    X(__float2ll_rz(v(1e30f)), LLONG_MAX) X(__double2int_rz(v(-1e12)), INT_MIN)                    \
    X(__double2ull_rz(v(1e20)), ~0ull) X((u64)v(1e19), 10000000000000000000ull)                    \
    X((unsigned)v(3e9f), 3000000000u) X((double)v(~0u), 4294967295ll)
// clang-format on

__global__ void intrinsics(long long *out) {
#define STORE(expression, want) *out++ = (long long)(expression);
    CASES(STORE)
}

// The results of ordinary operators on one type, widened so that a wrong sign shows.
template <class T, class Unsigned> __host__ __device__ u64 *operate(u64 x, u64 y, u64 *out) {
    T a = (T)x, b = (T)y;
    if (b == 0 || b == T(-1)) b = 3;
    int shift = y % (8 * sizeof(T));
    const T results[8] = {T((u64)a + (u64)b), T((u64)a * (u64)b), T(a / b),
                          T(a % b),           T(a >> shift),      T((u64)(Unsigned)a << shift),
                          T(a / 8 + a % 7),   T(a < b ? a : b)};
    for (T result : results) *out++ = (u64)result;
    return out;
}

const int pairs = 128, results = 78;

__host__ __device__ void operate_all(u64 x, u64 y, u64 *out) {
    out = operate<signed char, unsigned char>(x, y, out);
    out = operate<unsigned char, unsigned char>(x, y, out);
    out = operate<short, unsigned short>(x, y, out);
    out = operate<unsigned short, unsigned short>(x, y, out);
    out = operate<int, unsigned>(x, y, out);
    out = operate<unsigned, unsigned>(x, y, out);
    out = operate<long long, u64>(x, y, out);
    out = operate<u64, u64>(x, y, out);
    u128 product = (u128)x * y, divisor = ((u128)y << x % 50) + 2;
    __int128 with_sign = (__int128)(long long)x * (long long)y, small = (int)(y >> 3) | 1;
    const u128 wide[7] = {product * (product + x),     product / divisor,
                          product % divisor,           (u128)with_sign,
                          (u128)(with_sign / small),   (u128)(with_sign % small),
                          (u128)(with_sign >> y % 128)};
    for (u128 result : wide) *out++ = (u64)result, *out++ = (u64)(result >> 64);
}

__global__ void operators(const u64 *in, u64 *out) {
    operate_all(in[2 * threadIdx.x], in[2 * threadIdx.x + 1], out + results * threadIdx.x);
}

int main() {
    static u64 in[2 * pairs], got[pairs][results];
    u64 *d_in, *out, state = 7, want[results];
    for (int i = 0; i < 2 * pairs; i++) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        in[i] = (long long)(state ^ state >> 29) >> (i % 3 ? 0 : i % 61);
    }
    OK(cudaMalloc(&d_in, sizeof in));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
    operators<<<1, pairs>>>(d_in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < pairs; i++) {
        operate_all(in[2 * i], in[2 * i + 1], want);
        for (int k = 0; k < results; k++)
            if (got[i][k] != want[k])
                FAIL("pair %d, result %d is %llx, want %llx", i, k, got[i][k], want[k]);
    }

    long long values[100], *next = values;
    intrinsics<<<1, 1>>>((long long *)out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost));
#define COMPARE(expression, want)                                                                  \
    if (*next++ != (long long)(want)) FAIL("%s is %lld, want %s", #expression, next[-1], #want);
    CASES(COMPARE)
    return pass();
}
