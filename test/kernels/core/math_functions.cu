// Float and double math functions stay within a few ulps of their documented error bounds, and
// directed rounding, NaN, infinities, signed zeros and denormals come out exactly.
#include "check.h"
#include <limits>

typedef long double wide;
const wide pi = 3.14159265358979323846264338327950288L;
const int samples = 32, slack = 4;

static wide erfc_inverse(wide y) {
    wide low = -6, high = 6;
    for (int i = 0; i < 90; i++) (erfcl((low + high) / 2) > y ? low : high) = (low + high) / 2;
    return low;
}

// Name, arguments, host value, range of x, and the larger of the float and double ulp bounds.
#define SAME(X, name, low, high, ulps) X(name, (x), name##l(x), low, high, ulps)
#define PAIR(X, name, low, high, ulps) X(name, (x, y), name##l(x, y), low, high, ulps)
// clang-format off
#define FUNCTIONS(X)                                                                               \
    SAME(X, sqrt, 0, 99, 0) SAME(X, cbrt, -99, 99, 1) SAME(X, exp, -30, 30, 2)                     \
    SAME(X, exp2, -30, 30, 2) SAME(X, exp10, -9, 9, 2) SAME(X, expm1, -0.01, 0.01, 1)              \
    SAME(X, log, 0, 99, 1) SAME(X, log2, 0, 99, 1) SAME(X, log10, 0, 99, 2)                        \
    SAME(X, log1p, -0.01, 0.01, 1) SAME(X, sin, -1e6, 1e6, 2) SAME(X, cos, -9, 9, 2)               \
    SAME(X, tan, -9, 9, 4) SAME(X, asin, -1, 1, 2) SAME(X, acos, -1, 1, 2)                         \
    SAME(X, atan, -9, 9, 2) SAME(X, sinh, -9, 9, 3) SAME(X, cosh, -9, 9, 2)                        \
    SAME(X, tanh, -4, 4, 2) SAME(X, asinh, -9, 9, 3) SAME(X, acosh, 1, 99, 4)                      \
    SAME(X, atanh, -1, 1, 3) SAME(X, erf, -3, 3, 2) SAME(X, erfc, -2, 6, 5)                        \
    SAME(X, lgamma, 3, 50, 6) SAME(X, tgamma, 0, 12, 10) SAME(X, j0, -2, 2, 9)                     \
    SAME(X, j1, -3, 3, 9) SAME(X, y0, 1.5, 3.4, 9) SAME(X, y1, 2.8, 4.8, 9)                        \
    SAME(X, floor, -9, 9, 0) SAME(X, ceil, -9, 9, 0) SAME(X, trunc, -9, 9, 0)                      \
    SAME(X, logb, 0, 99, 0) PAIR(X, atan2, -9, 9, 3) PAIR(X, hypot, -9, 9, 3)                      \
    PAIR(X, pow, 0, 9, 4) PAIR(X, fmod, -99, 99, 0) PAIR(X, remainder, -99, 99, 0)                 \
    PAIR(X, fdim, -9, 9, 0) PAIR(X, copysign, -9, 9, 0) PAIR(X, fmin, -9, 9, 0)                    \
    X(pow, (x, T(7 + (y > 0))), powl(x, 7 + (y > 0)), -9, -1, 4)                                   \
    X(rsqrt, (x), 1 / sqrtl(x), 0, 99, 2) X(rcbrt, (x), 1 / cbrtl(x), -99, 99, 1)                  \
    X(rhypot, (x, y), 1 / hypotl(x, y), -9, 9, 2) X(erfinv, (x), erfc_inverse(1 - x), -1, 1, 5)    \
    X(erfcinv, (x), erfc_inverse(x), 0, 0.9, 6) X(erfcx, (x), expl(x * x) * erfcl(x), -1, 5, 4)    \
    X(normcdf, (x), erfcl(-x / sqrtl(2)) / 2, -5, 5, 5)                                            \
    X(normcdfinv, (x), -sqrtl(2) * erfc_inverse(2 * x), 0, 1, 8)                                   \
    X(sinpi, (x), sinl(pi * x), -1, 1, 2) X(cospi, (x), cosl(pi * x), -1, 1, 2)                    \
    X(paired_sine, (x), sinl(pi * x), -1, 1, 2) X(paired_cosine, (x), cosl(pi * x), -1, 1, 2)
// clang-format on

__device__ float paired_sinef(float x) {
    float s, c;
    sincospif(x, &s, &c);
    return s;
}
__device__ float paired_cosinef(float x) {
    float s, c;
    sincospif(x, &s, &c);
    return c;
}
__device__ double paired_sine(double x) {
    double s, c;
    sincospi(x, &s, &c);
    return s;
}
__device__ double paired_cosine(double x) {
    double s, c;
    sincospi(x, &s, &c);
    return c;
}

// Writes x, y and the result for each function.
template <class T> __global__ void evaluate(T *out) {
    T x, y = T(threadIdx.x * 7 % samples) / 4 - T(3.875);
#define EVALUATE(name, arguments, want, low, high, ulps)                                           \
    x = T((low) + ((high) - (low)) * (threadIdx.x + 0.37) / samples);                              \
    out[3 * threadIdx.x] = x, out[3 * threadIdx.x + 1] = y;                                        \
    if constexpr (sizeof(T) == 4)                                                                  \
        out[3 * threadIdx.x + 2] = name##f arguments;                                              \
    else                                                                                           \
        out[3 * threadIdx.x + 2] = name arguments;                                                 \
    out += 3 * samples;
    FUNCTIONS(EVALUATE)
}

template <class T> static void check_functions(void *out) {
    static T got[64 * samples * 3];
    evaluate<<<1, samples>>>((T *)out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    const T *p = got;
#define COMPARE(name, arguments, want, low, high, ulps)                                            \
    for (int i = 0; i < samples; i++, p += 3) {                                                    \
        wide x = p[0], y = p[1], exact = want;                                                     \
        wide ulp = exact ? ldexpl(std::numeric_limits<T>::epsilon(), ilogbl(exact)) : 0;           \
        CHECK_NEAR(x, (low) + ((high) - (low)) * (i + 0.37) / samples, 1e-6);                      \
        if (!(fabsl(p[2] - exact) <= (ulps ? ulps + slack : 0.501L) * ulp))                        \
            FAIL("%zu-byte %s at %Lg, %Lg is %.17g, want %.17Lg", sizeof(T), #name, x, y,          \
                 (double)p[2], exact);                                                             \
    }
    FUNCTIONS(COMPARE)
}

// Hides a value from constant folding.
template <class T> __device__ T v(T x) {
    volatile T hidden = x;
    return hidden;
}

// clang-format off
#define EXACT(X)                                                                                   \
    X(__fadd_ru(v(1.f), 0x1p-30f), 1 + 0x1p-23) X(__fadd_rd(v(1.f), -0x1p-30f), 1 - 0x1p-24)       \
    X(__fadd_rz(v(-1.f), 0x1p-30f), -1 + 0x1p-24) X(__dadd_ru(v(1.0), 0x1p-80), 1 + 0x1p-52)       \
    X(__fmul_ru(v(0x1.000002p0f), 0x1.000002p0f), 0x1.000006p0) X(__saturatef(v(1.5f)), 1)         \
    X(__fdiv_rd(v(1.f), 3.f), 0x1.555554p-2) X(__fdiv_rn(v(1.f), 3.f), 0x1.555556p-2)              \
    X(__ddiv_ru(v(1.0), 3.0), 0x1.5555555555556p-2) X(__fsqrt_ru(v(2.f)), 0x1.6a09e8p0)            \
    X(__double2float_rd(v(0.1)), 0x1.999998p-4) X(__int2float_ru(v(16777217)), 16777218)           \
    X(fmaf(v(0x1.001p0f), 0x1.001p0f, -1.f), 0x1.0008p-11)                                         \
    X(__fadd_rn(__fmul_rn(v(0x1.001p0f), 0x1.001p0f), -1.f), 0x1p-11)                              \
    X(roundf(v(-2.5f)), -3) X(rintf(v(2.5f)), 2) X(round(v(0.49999999999999994)), 0)               \
    X(nearbyint(v(-0.5)), -0.0) X(llround(v(-3.5)), -4) X(ldexpf(v(3.f), -149), 0x3p-149)          \
    X(v(0x1p-126f) * 0.25f, 0x1p-128) X(v(0x1p-1074) + 0x1p-1074, 0x1p-1073)                       \
    X(nextafterf(v(0.f), 1.f), 0x1p-149) X(ilogbf(v(0x1p-140f)), -140) X(sqrtf(v(-1.f)), NAN)      \
    X(logf(v(0.f)), -INFINITY) X(expf(v(-INFINITY)), 0) X(exp(v(1000.0)), INFINITY)                \
    X(fminf(v(NAN), 2.f), 2) X(fmax(v(-1.0), (double)NAN), -1) X(powf(v(-2.f), 0.5f), NAN)         \
    X(powf(v(NAN), v(0.f)), 1) X(pow(v(-0.0), -3.0), -INFINITY) X(rsqrtf(v(0.f)), INFINITY)        \
    X(erfinvf(v(-1.f)), -INFINITY) X(erfinv(v(2.0)), NAN) X(1 / v(-0.f), -INFINITY)                \
    X(v(INFINITY) - v(INFINITY), NAN) X(v(NAN) != v(NAN), 1) X(v(NAN) >= 0.f, 0)                   \
    X(!!isinf(v(-INFINITY)), 1) X(!!isnan(v(NAN)), 1) X(!!signbit(v(-0.0)), 1) X(-v(0.f), -0.0)
// clang-format on

__global__ void edges(double *out) {
#define STORE(expression, want) *out++ = (double)(expression);
    EXACT(STORE)
}

static bool same(double a, double b) {
    return isnan(b) ? isnan(a) : a == b && !signbit(a) == !signbit(b);
}

int main() {
    double got[64], *next = got, *out;
    OK(cudaMalloc(&out, 64 * samples * 3 * sizeof(double)));
    check_functions<float>(out);
    check_functions<double>(out);
    edges<<<1, 1>>>(out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
#define MATCH(expression, want)                                                                    \
    if (!same(*next++, want)) FAIL("%s is %a, want %s", #expression, next[-1], #want);
    EXACT(MATCH)
    return pass();
}
