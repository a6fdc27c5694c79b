// Calls with mixed and integer arguments pick the overloads that C++ says, in std:: and outside it,
// and whole-number results of pow and its kin are exact, since programs cast them to integers.
#include "check.h"
#include <cmath>
#include <math_constants.h>
#include <type_traits>

// The type of each call, and its value, given two = 2, half = 0.5f and three = 3.0.
#define CALLS(X)                                                                                   \
    X(double, sqrt(two * 8), 4)                                                                    \
    X(float, std::sqrt(half *half), 0.5)                                                           \
    X(float, std::exp2(half * 6), 8)                                                               \
    X(double, std::log2(two), 1)                                                                   \
    X(double, pow(half, two), 0.25)                                                                \
    X(double, std::pow(two, 10), 1024)                                                             \
    X(double, pow(three, 2), 9)                                                                    \
    X(double, pow(three + 7, two * 7), 1e14)                                                       \
    X(float, powf(half * 20, 4), 10000)                                                            \
    X(float, powf(half * -6, 5), -243)                                                             \
    X(float, log10f(half * 2000), 3)                                                               \
    X(float, cbrtf(half * 54), 3)                                                                  \
    X(double, std::fmax(half, three), 3)                                                           \
    X(double, std::fma(half, two, 1), 2)                                                           \
    X(double, ldexp(two, 3), 16)                                                                   \
    X(float, scalbln(half, 1L << 40), CUDART_INF_F)                                                \
    X(long, std::lround(half), 1)                                                                  \
    X(long long, llrint(half), 0)                                                                  \
    X(int, ilogb(three), 1)                                                                        \
    X(int, abs(-two), 2)                                                                           \
    X(long, std::abs(-3L * two), 6)                                                                \
    X(float, abs(-half), 0.5)                                                                      \
    X(float, min(half, 1.0f), 0.5)                                                                 \
    X(double, max(half, three), 3)                                                                 \
    X(long, min(-3L * two, 1L), -6)                                                                \
    X(long long, max(1LL << 40, 1LL * two), 1LL << 40)                                             \
    X(unsigned long, min(sizeof(int), -1L * two), 4)                                               \
    X(unsigned long long, max(1ULL << 40, 1LL * two), 1LL << 40)                                   \
    X(unsigned, min(-two, 7U), 7)                                                                  \
    X(bool, std::isnan(two), 0)                                                                    \
    X(bool, isinf(three / 0), 1)                                                                   \
    X(bool, std::signbit(-half), 1)                                                                \
    X(int, std::fpclassify(half), FP_NORMAL)                                                       \
    X(float, sinpi(half), 1)                                                                       \
    X(double, cospi(three), -1)                                                                    \
    X(double, rcbrt(two * 4.0), 0.5)                                                               \
    X(float, normcdf(half - half), 0.5)

__host__ __device__ void call_all(double *out, int two, float half, double three) {
#define CALL(Type, expression, want)                                                               \
    static_assert(std::is_same<decltype(expression), Type>::value, #expression);                   \
    *out++ = expression;
    CALLS(CALL)
}

__global__ void call_on_device(double *out, int two, float half, double three) {
    call_all(out, two, half, three);
}

// Vectors whose squares overflow and underflow.
__global__ void lengths(double *out, float scale) {
    float large[] = {2 * scale, -3 * scale, 6 * scale}, small[] = {0, 4 / scale};
    out[0] = normf(3, large) / scale;
    out[1] = rnormf(2, small) / scale;
}

static void check_all(const char *side, const double *got) {
#define COMPARE(Type, expression, want)                                                            \
    if (*got++ != (want)) FAIL("%s is %a on the %s", #expression, got[-1], side);
    CALLS(COMPARE)
}

int main() {
    double got[64], *out;
    call_all(got, 2, 0.5f, 3.0);
    check_all("host", got);

    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemset(out, 0, sizeof got));
    call_on_device<<<1, 1>>>(out, 2, 0.5f, 3.0);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    check_all("device", got);

    lengths<<<1, 1>>>(out, 0x1p100f);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_NEAR(got[0], 7, 1e-6);
    CHECK_NEAR(got[1], 0.25, 1e-6);
    return pass();
}
