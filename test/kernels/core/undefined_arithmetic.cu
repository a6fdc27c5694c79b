// What C++ leaves undefined has the answers that NVIDIA's hardware gives: shifts by the width or
// more, conversions out of range and division by zero. None of it ends the process.
#include "check.h"
#include <limits.h>

typedef unsigned long long u64;

// Hides a value from every compiler on the way.
__device__ int zero;
template <class T> __device__ T v(T x) { return x + zero; }

// These operands are constants only after inlining. nvcc then gives an arbitrary value for the
// shift.
__device__ unsigned rotate(unsigned x, int bits) { return x << bits | x >> (32 - bits); }
__device__ int truncate(float x) { return (int)x; }

#define CASES(X)                                                                                   \
    X(v(1u) << v(32), 0)                                                                           \
    X(v(1u) << v(-1), 0)                                                                           \
    X((1u << v(32)) - 1, UINT_MAX)                                                                 \
    X(v(~0u) >> v(33), 0)                                                                          \
    X(v(-8) >> v(40), -1)                                                                          \
    X(v(1ull) << v(64), 0)                                                                         \
    X(v(~0ull) >> v(100), 0)                                                                       \
    X(v(LLONG_MIN) >> v(64), -1)                                                                   \
    X(v(1u) << (v(37) & 31), 32)                                                                   \
    X(rotate(v(0x12345678u), v(0)), 0x12345678)                                                    \
    X(rotate(v(0x12345678u), 0), 0x12345678)                                                       \
    X((int)v(3e9f), INT_MAX)                                                                       \
    X(truncate(-3e9f), INT_MIN)                                                                    \
    X((int)v(NAN), 0)                                                                              \
    X((unsigned)v(-2.0f), 0)                                                                       \
    X((long long)v(1e30), LLONG_MAX)                                                               \
    X((unsigned char)v(300.0f), 44)                                                                \
    X((unsigned char)v(-3.0f), 0)                                                                  \
    X((signed char)v(200.0f), -56)                                                                 \
    X((short)v(40000.0f), -25536)                                                                  \
    X((unsigned short)v(70000.0), 4464)                                                            \
    X(v(7u) / v(0u), UINT_MAX)                                                                     \
    X(v(8u) % v(0u), UINT_MAX)                                                                     \
    X(v(7) / v(0), -1)                                                                             \
    X(v(9) % v(0), -1)                                                                             \
    X(v(INT_MIN) / v(-1), INT_MIN)                                                                 \
    X(v(INT_MIN) % v(-1), 0)                                                                       \
    X(v(1ull << 40) / v(0ull), ~0ull)                                                              \
    X(v(LLONG_MIN) / v(-1ll), LLONG_MIN)

__global__ void compute(long long *out) {
#define STORE(expression, want) *out++ = (long long)(expression);
    CASES(STORE)
}

int main() {
    long long values[64], *next = values, *out;
    OK(cudaMalloc(&out, sizeof values));
    compute<<<1, 1>>>(out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost));
    int wrong = 0;
#define COMPARE(expression, want)                                                                  \
    if (*next++ != (long long)(want))                                                              \
        wrong++, printf("%s is %lld, want %s\n", #expression, next[-1], #want);
    CASES(COMPARE)
    CHECK_EQ(wrong, 0);
    return pass();
}
