// Every maths function, as a row that gives its call, CUDA's bound in ulps, the range where it is
// most interesting, and its true value. A row's arguments are x, y, z and w.
#pragma once

#include <climits>
#include <cmath>

enum class Rounding { rn, rz, ru, rd };

template <int index> struct Row;

// Programs that need only the calls leave TRUTH undefined.
#ifndef TRUTH
#define TRUTH(T, value, slack)
#endif

// `slack` is an absolute error that is allowed whatever the bound, given x and the true value
// `want`.
#define FULL_ROW(T, label, call, ulps, from, to, value, slack, mode)                               \
    template <> struct Row<__COUNTER__ - first_row> {                                              \
        using Argument = T;                                                                        \
        static constexpr const char *name = label;                                                 \
        static constexpr int bound = ulps;                                                         \
        static constexpr double low = from, high = to;                                             \
        static constexpr Rounding rounding = Rounding::mode;                                       \
        static __device__ auto run(T x, T y, T z, T w) { return call; }                            \
        TRUTH(T, value, slack)                                                                     \
    };
constexpr int first_row = __COUNTER__ + 1;

#define ROW(T, name, arguments, ulps, from, to, value, slack)                                      \
    FULL_ROW(T, #name, name arguments, ulps, from, to, value, slack, rn)
#define BOTH(name, arguments, float_ulps, double_ulps, from, to, value)                            \
    ROW(float, name##f, arguments, float_ulps, from, to, value, 0)                                 \
    ROW(double, name, arguments, double_ulps, from, to, value, 0)
#define UNARY(name, float_ulps, double_ulps, from, to)                                             \
    BOTH(name, (x), float_ulps, double_ulps, from, to, MP(name, x))
#define BINARY(name, float_ulps, double_ulps, from, to)                                            \
    BOTH(name, (x, y), float_ulps, double_ulps, from, to, MP(name, x, y))

// Calls that give a second result through a pointer, or take an integer, in the shape of the
// others.
#define ADAPTER(name, T, statements)                                                               \
    __device__ inline auto name(T x, T y) {                                                        \
        [[maybe_unused]] T a, b;                                                                   \
        [[maybe_unused]] int n;                                                                    \
        statements;                                                                                \
    }
#define ADAPTERS(name, statements)                                                                 \
    ADAPTER(name##f, float, statements) ADAPTER(name, double, statements)
ADAPTERS(sincos_sine, sincos(x, &a, &b); return a)
ADAPTERS(sincos_cosine, sincos(x, &a, &b); return b)
ADAPTERS(sincospi_sine, sincospi(x, &a, &b); return a)
ADAPTERS(sincospi_cosine, sincospi(x, &a, &b); return b)
ADAPTERS(frexp_fraction, return frexp(x, &n))
ADAPTERS(frexp_exponent, frexp(x, &n); return n)
ADAPTERS(modf_fraction, return modf(x, &a))
ADAPTERS(remquo_bits, a = remquo(x, y, &n); return isnan(a) ? 0 : n % 8)
ADAPTERS(compare, return (x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x != y))

// clang-format off
UNARY(exp, 2, 1, -110, 110)
UNARY(exp2, 2, 1, -150, 150)
UNARY(exp10, 2, 1, -45, 45)
UNARY(expm1, 1, 1, -20, 20)
UNARY(log, 1, 1, 0, 4)
UNARY(log2, 1, 1, 0, 4)
UNARY(log10, 2, 1, 0, 4)
UNARY(log1p, 1, 1, -1, 3)
BINARY(pow, 4, 2, -2, 30)
// Where the logarithm's error is magnified most.
ROW(float, powf, (x, 250.0f), 4, 0.7, 1.43, MP(pow, x, Real(250)), 0)
ROW(double, pow, (x, 2030.0), 2, 0.7, 1.43, MP(pow, x, Real(2030)), 0)
UNARY(sinh, 3, 2, -4, 4)
UNARY(cosh, 2, 1, -4, 4)
UNARY(tanh, 2, 1, -3, 3)
UNARY(asinh, 3, 3, -4, 4)
UNARY(acosh, 4, 3, 1, 3)
UNARY(atanh, 3, 2, -1, 1)

UNARY(sin, 2, 2, -10, 10)
UNARY(cos, 2, 2, -10, 10)
UNARY(tan, 4, 2, -10, 10)
UNARY(sinpi, 1, 2, -3, 3)
UNARY(cospi, 1, 2, -3, 3)
BOTH(sincos_sine, (x, y), 2, 2, -10, 10, MP(sin, x))
BOTH(sincos_cosine, (x, y), 2, 2, -10, 10, MP(cos, x))
BOTH(sincospi_sine, (x, y), 1, 2, -3, 3, MP(sinpi, x))
BOTH(sincospi_cosine, (x, y), 1, 2, -3, 3, MP(cospi, x))
UNARY(asin, 2, 2, -1, 1)
UNARY(acos, 2, 2, -1, 1)
UNARY(atan, 2, 2, -3, 3)
BINARY(atan2, 3, 2, -3, 3)

BOTH(rsqrt, (x), 2, 1, 0, 4, 1 / MP(sqrt, x))
UNARY(cbrt, 1, 1, -8, 8)
BOTH(rcbrt, (x), 1, 1, -8, 8, 1 / MP(cbrt, x))
BINARY(hypot, 3, 2, -3, 3)
BOTH(rhypot, (x, y), 2, 1, -3, 3, 1 / MP(hypot, x, y))
BOTH(norm3d, (x, y, z), 3, 2, -3, 3, MP(hypot, MP(hypot, x, y), z))
BOTH(rnorm3d, (x, y, z), 2, 1, -3, 3, 1 / MP(hypot, MP(hypot, x, y), z))
BOTH(norm4d, (x, y, z, w), 3, 2, -3, 3, MP(hypot, MP(hypot, x, y), MP(hypot, z, w)))
BOTH(rnorm4d, (x, y, z, w), 2, 1, -3, 3, 1 / MP(hypot, MP(hypot, x, y), MP(hypot, z, w)))

UNARY(erf, 2, 2, -4, 4)
UNARY(erfc, 4, 5, -3, 11)
BOTH(erfcx, (x), 4, 4, -4, 11, truth::erfcx(x))
BOTH(erfinv, (x), 2, 5, -1, 1, truth::erfinv(x))
BOTH(erfcinv, (x), 4, 6, 0, 2, truth::erfcinv(x))
BOTH(normcdf, (x), 5, 5, -15, 6, MP(erfc, -x / truth::root_2()) / 2)
BOTH(normcdfinv, (x), 5, 8, 0, 1, 0 - truth::root_2() * truth::erfcinv(2 * x))
// CUDA bounds no error among the zeros of lgamma on the negative side.
ROW(float, lgammaf, (x), 6, -12, 12, truth::lgamma(x), x > -10.001 && x < -2.264 ? 1e-5 : 0)
ROW(double, lgamma, (x), 4, -12, 12, truth::lgamma(x), x > -23.0001 && x < -2.2637 ? 1e-13 : 0)
BOTH(tgamma, (x), 5, 10, -40, 40, MP(gamma, x))

#define BESSEL(name, arguments, from, to, value, limit)                                            \
    ROW(float, name##f, arguments, 9, from, to, value, fabs(x) >= (limit) ? 2.2e-6 * fmax(1, fabs(want)) : 0) \
    ROW(double, name, arguments, 7, from, to, value, fabs(x) >= (limit) ? 5e-12 * fmax(1, fabs(want)) : 0)
BESSEL(j0, (x), -12, 12, MP(j0, x), 8)
BESSEL(j1, (x), -12, 12, MP(j1, x), 8)
BESSEL(y0, (x), 0, 12, MP(y0, x), 8)
BESSEL(y1, (x), 0, 12, MP(y1, x), 8)
BESSEL(jn, (21, x), -40, 40, MP(jn, 21L, x), 0)
BESSEL(yn, (21, x), 0, 40, MP(yn, 21L, x), 0)
BOTH(cyl_bessel_i0, (x), 6, 6, -12, 12, truth::bessel_i(0, x))
BOTH(cyl_bessel_i1, (x), 6, 6, -12, 12, truth::bessel_i(1, x))

// Exact functions.
UNARY(sqrt, 0, 0, 0, 4)
#define OPERATOR(T, sign) FULL_ROW(T, #T #sign #T, x sign y, 0, -9, 9, x sign y, 0, rn)
OPERATOR(float, +) OPERATOR(float, -) OPERATOR(float, *) OPERATOR(float, /)
BOTH(fma, (x, y, z), 0, 0, -2, 2, MP(fma, x, y, z))
// A compiler must not round the product of constants.
BOTH(fma, (1.1f, 1.7f, x), 0, 0, -2, -1, MP(fma, Real(1.1f), Real(1.7f), x))
FULL_ROW(float, "float/41", x / 41, 0, -9, 9, x / 41, 0, rn)
BOTH(floor, (x), 0, 0, -4, 4, MP(rint_floor, x))
BOTH(ceil, (x), 0, 0, -4, 4, MP(rint_ceil, x))
BOTH(trunc, (x), 0, 0, -4, 4, MP(rint_trunc, x))
BOTH(round, (x), 0, 0, -4, 4, MP(rint_round, x))
BOTH(rint, (x), 0, 0, -4, 4, truth::whole(x))
BOTH(llround, (x), 0, 0, -4, 4, MP(rint_round, x))
BOTH(fmin, (x, y), 0, 0, -4, 4, MP(min, x, y))
BOTH(fmax, (x, y), 0, 0, -4, 4, MP(max, x, y))
BOTH(fdim, (x, y), 0, 0, -4, 4, MP(dim, x, y))
BINARY(fmod, 0, 0, -9, 9)
BINARY(remainder, 0, 0, -9, 9)
BOTH(remquo_bits, (x, y), 0, 0, -9, 9, truth::remquo_bits(x, y))
BOTH(logb, (x), 0, 0, -9, 9, truth::logb(x))
BOTH(ldexp, (x, -130), 0, 0, -9, 9, MP(mul_2si, x, -130L))
BOTH(frexp_fraction, (x, y), 0, 0, -9, 9, MP(div_2si, x, truth::exponent(x)))
BOTH(frexp_exponent, (x, y), 0, 0, -9, 9, truth::exponent(x))
BOTH(modf_fraction, (x, y), 0, 0, -9, 9, MP(frac, x))
BOTH(compare, (x, y), 0, 0, -9, 9, (x < y) + 2 * (x < y || x == y) + 4 * (x == y) + 8 * !(x == y))
BOTH(nextafter, (x, y), 0, 0, -9, 9, std::nextafter((Argument)x.approximate(), (Argument)y.approximate()))

// Intrinsics that name their rounding.
#define MODE(T, name, arguments, value, mode) FULL_ROW(T, #name "_" #mode, name##_##mode arguments, 0, -9, 9, value, 0, mode)
#define MODES(T, name, arguments, value)                                                           \
    MODE(T, name, arguments, value, rn) MODE(T, name, arguments, value, rz)                        \
    MODE(T, name, arguments, value, ru) MODE(T, name, arguments, value, rd)
#define DIRECTED(T, letter)                                                                        \
    MODES(T, __##letter##add, (x, y), x + y)                                                       \
    MODES(T, __##letter##sub, (x, y), x - y)                                                       \
    MODES(T, __##letter##mul, (x, y), x * y)                                                       \
    MODES(T, __##letter##div, (x, y), x / y)                                                       \
    MODES(T, __##letter##rcp, (x), 1 / x)                                                          \
    MODES(T, __##letter##sqrt, (x), MP(sqrt, x))                                                   \
    MODES(T, __##T##2int, (x), truth::whole(x))                                                    \
    MODES(T, __##T##2uint, (x), truth::whole(x))                                                   \
    MODES(T, __##T##2ll, (x), truth::whole(x))                                                     \
    MODES(T, __##T##2ull, (x), truth::whole(x))                                                    \
    MODES(long long, __ll2##T, (x), x)                                                             \
    MODES(unsigned long long, __ull2##T, (x), x)
DIRECTED(float, f)
DIRECTED(double, d)
MODES(float, __fmaf, (x, y, z), MP(fma, x, y, z))
MODES(double, __fma, (x, y, z), MP(fma, x, y, z))
MODES(int, __int2float, (x), x)
MODES(unsigned, __uint2float, (x), x)
MODES(double, __double2float, (x), x)
MODE(float, __frsqrt, (x), 1 / MP(sqrt, x), rn)
FULL_ROW(float, "float2double", (double)x, 0, -9, 9, x, 0, rn)
ROW(float, __saturatef, (x), 0, -1, 2, 1 < x ? 1 : 0 < x ? x : 0, 0)

// Fast intrinsics, which promise nothing outside their ranges.
#define ULPS(count) ((count) * 0x1p-23 * fabs(want))
ROW(float, __expf, (x), 2, -80, 80, MP(exp, x), ULPS(2 + 1.173 * fabs(x)))
ROW(float, __exp10f, (x), 2, -30, 30, MP(exp10, x), ULPS(2 + 2.97 * fabs(x)))
ROW(float, __logf, (x), 3, 0, 4, MP(log, x), x >= 0.5 && x <= 2 ? exp2(-21.41) : 0)
ROW(float, __log2f, (x), 2, 0, 4, MP(log2, x), x >= 0.5 && x <= 2 ? 0x1p-22 : 0)
ROW(float, __log10f, (x), 3, 0, 4, MP(log10, x), x >= 0.5 && x <= 2 ? 0x1p-24 : 0)
ROW(float, __sinf, (x), 0, -3.14, 3.14, MP(sin, x), fabs(x) <= M_PI ? exp2(-21.41) : INFINITY)
ROW(float, __cosf, (x), 0, -3.14, 3.14, MP(cos, x), fabs(x) <= M_PI ? exp2(-21.19) : INFINITY)
ROW(float, __fdividef, (x, 3.0f), 2, -9, 9, x / 3, 0)
    // clang-format on

    constexpr int row_count = __COUNTER__ - first_row;
