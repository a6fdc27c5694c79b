// The device's side of <math.h> and <cmath>. Each function has a double form, a float form whose
// name ends in f, an overload for floats, and an overload that takes other numbers as doubles.
#pragma once
// Only from a system header can these overload constexpr functions of the C++ library.
#pragma clang system_header

#define __COCL_STANDARD static __COCL_DEVICE_INLINE

#ifdef __CUDACC_RTC__
#define __COCL_IN_STD(name)
#else
#define __COCL_IN_STD(name)                                                                        \
    namespace std {                                                                                \
    using ::name;                                                                                  \
    }
#endif

// `type` is Result if every argument is a number, and is absent otherwise.
template <bool, class Result> struct __cocl_enable {};
template <class Result> struct __cocl_enable<true, Result> { typedef Result type; };
template <class Result, class X, class Y = int, class Z = int> struct __cocl_if_numbers
    : __cocl_enable<__is_arithmetic(X) && __is_arithmetic(Y) && __is_arithmetic(Z), Result> {};

#define __COCL_PROMOTE_1(Result, name)                                                             \
    template <class X>                                                                             \
    __COCL_DEVICE_INLINE typename __cocl_if_numbers<Result, X>::type name(X x) {                   \
        return name((double)x);                                                                    \
    }
#define __COCL_PROMOTE_2(Result, name)                                                             \
    template <class X, class Y>                                                                    \
    __COCL_DEVICE_INLINE typename __cocl_if_numbers<Result, X, Y>::type name(X x, Y y) {           \
        return name((double)x, (double)y);                                                         \
    }

// Defines the double and float forms as expressions, and the overload for floats. `Result` and
// `parameters` are macros that take the floating-point type.
#define __COCL_FORMS(Result, name, parameters, arguments, for_double, for_float)                   \
    __COCL_STANDARD Result(double) name parameters(double) { return for_double; }                  \
    __COCL_STANDARD Result(float) name##f parameters(float) { return for_float; }                  \
    __COCL_STANDARD Result(float) name parameters(float) { return name##f arguments; }
#define __COCL_EXPORT(name) __COCL_IN_STD(name) __COCL_IN_STD(name##f)

#define __COCL_REAL(T) T
#define __COCL_INT(T) int
#define __COCL_LONG(T) long
#define __COCL_LONG_LONG(T) long long
#define __COCL_X(T) (T x)
#define __COCL_XY(T) (T x, T y)
#define __COCL_XYZ(T) (T x, T y, T z)
#define __COCL_XN(T) (T x, int n)

#define __COCL_DECLARE(Result, name, parameters)                                                   \
    extern "C" __COCL_PURE Result(double) __nv_##name parameters(double);                          \
    extern "C" __COCL_PURE Result(float) __nv_##name##f parameters(float);

#define __COCL_DEFINE_1(Result, name, for_double, for_float)                                       \
    __COCL_FORMS(Result, name, __COCL_X, (x), for_double, for_float)                               \
    __COCL_PROMOTE_1(Result(double), name)                                                         \
    __COCL_EXPORT(name)
#define __COCL_DEFINE_2(name, for_double, for_float)                                               \
    __COCL_FORMS(__COCL_REAL, name, __COCL_XY, (x, y), for_double, for_float)                      \
    __COCL_PROMOTE_2(double, name)                                                                 \
    __COCL_EXPORT(name)

// Functions that LLVM folds exactly.

#define __COCL_EXACT_1(name)                                                                       \
    __COCL_DEFINE_1(__COCL_REAL, name, __builtin_##name(x), __builtin_##name##f(x))
#define __COCL_EXACT_2(name)                                                                       \
    __COCL_DEFINE_2(name, __builtin_##name(x, y), __builtin_##name##f(x, y))

__COCL_EXACT_1(fabs)
__COCL_EXACT_1(floor)
__COCL_EXACT_1(ceil)
__COCL_EXACT_1(trunc)
__COCL_EXACT_1(rint)
__COCL_EXACT_1(nearbyint)
__COCL_EXACT_1(round)
__COCL_EXACT_2(copysign)
__COCL_EXACT_2(fmin)
__COCL_EXACT_2(fmax)
__COCL_DEFINE_1(__COCL_REAL, sqrt, __builtin_elementwise_sqrt(x), __builtin_elementwise_sqrt(x))

__COCL_FORMS(__COCL_REAL, fma, __COCL_XYZ, (x, y, z), __builtin_elementwise_fma(x, y, z),
             __builtin_elementwise_fma(x, y, z))
template <class X, class Y, class Z>
__COCL_DEVICE_INLINE typename __cocl_if_numbers<double, X, Y, Z>::type fma(X x, Y y, Z z) {
    return fma((double)x, (double)y, (double)z);
}
__COCL_EXPORT(fma)

// Functions of the device library.

#define __COCL_LIBRARY_1(name)                                                                     \
    __COCL_DECLARE(__COCL_REAL, name, __COCL_X)                                                    \
    __COCL_DEFINE_1(__COCL_REAL, name, __nv_##name(x), __nv_##name##f(x))
#define __COCL_LIBRARY_2(name)                                                                     \
    __COCL_DECLARE(__COCL_REAL, name, __COCL_XY)                                                   \
    __COCL_DEFINE_2(name, __nv_##name(x, y), __nv_##name##f(x, y))

__COCL_LIBRARY_1(cbrt)
__COCL_LIBRARY_1(exp2)
__COCL_LIBRARY_1(expm1)
__COCL_LIBRARY_1(log1p)
__COCL_LIBRARY_1(logb)
__COCL_LIBRARY_1(asin)
__COCL_LIBRARY_1(acos)
__COCL_LIBRARY_1(atan)
__COCL_LIBRARY_1(sinh)
__COCL_LIBRARY_1(cosh)
__COCL_LIBRARY_1(asinh)
__COCL_LIBRARY_1(acosh)
__COCL_LIBRARY_1(atanh)
__COCL_LIBRARY_1(erf)
__COCL_LIBRARY_1(erfc)
__COCL_LIBRARY_1(lgamma)
__COCL_LIBRARY_1(tgamma)
__COCL_LIBRARY_2(atan2)
__COCL_LIBRARY_2(hypot)
__COCL_LIBRARY_2(fdim)
__COCL_LIBRARY_2(fmod)
__COCL_LIBRARY_2(remainder)
__COCL_LIBRARY_2(nextafter)

// Those whose float form --use_fast_math replaces with an intrinsic.

#ifdef __COCL_FAST_MATH__
#define __COCL_FAST_OR_FULL(name) __nv_fast_##name
#else
#define __COCL_FAST_OR_FULL(name) __nv_##name
#endif
#define __COCL_REPLACEABLE(name)                                                                   \
    __COCL_DECLARE(__COCL_REAL, name, __COCL_X)                                                    \
    __COCL_DEFINE_1(__COCL_REAL, name, __nv_##name(x), __COCL_FAST_OR_FULL(name##f)(x))

__COCL_REPLACEABLE(exp)
__COCL_REPLACEABLE(log)
__COCL_REPLACEABLE(log2)
__COCL_REPLACEABLE(log10)
__COCL_REPLACEABLE(sin)
__COCL_REPLACEABLE(cos)
__COCL_REPLACEABLE(tan)
__COCL_REPLACEABLE(tanh)

// Programs often square with pow, and the product is the correctly rounded answer.
#define __COCL_SQUARE_OR(power) (__builtin_constant_p(y) && y == 2 ? x * x : power(x, y))
__COCL_DECLARE(__COCL_REAL, pow, __COCL_XY)
__COCL_DEFINE_2(pow, __COCL_SQUARE_OR(__nv_pow), __COCL_SQUARE_OR(__COCL_FAST_OR_FULL(powf)))

// Functions with an integer argument or result.

__COCL_DECLARE(__COCL_INT, ilogb, __COCL_X)
__COCL_DEFINE_1(__COCL_INT, ilogb, __nv_ilogb(x), __nv_ilogbf(x))
__COCL_DECLARE(__COCL_LONG_LONG, llrint, __COCL_X)
__COCL_DEFINE_1(__COCL_LONG_LONG, llrint, __nv_llrint(x), __nv_llrintf(x))
__COCL_DEFINE_1(__COCL_LONG, lrint, __nv_llrint(x), __nv_llrintf(x))
__COCL_DECLARE(__COCL_LONG_LONG, llround, __COCL_X)
__COCL_DEFINE_1(__COCL_LONG_LONG, llround, __nv_llround(x), __nv_llroundf(x))
__COCL_DEFINE_1(__COCL_LONG, lround, __nv_llround(x), __nv_llroundf(x))

__COCL_DECLARE(__COCL_REAL, ldexp, __COCL_XN)
#define __COCL_SCALE(name, parameters, Power, power)                                               \
    __COCL_FORMS(__COCL_REAL, name, parameters, (x, n), __nv_ldexp(x, power),                      \
                 __nv_ldexpf(x, power))                                                            \
    template <class X>                                                                             \
    __COCL_DEVICE_INLINE typename __cocl_enable<__is_integral(X), double>::type name(X x,          \
                                                                                     Power n) {    \
        return name((double)x, n);                                                                 \
    }                                                                                              \
    __COCL_EXPORT(name)
#define __COCL_X_LONG(T) (T x, long n)

__COCL_SCALE(ldexp, __COCL_XN, int, n)
__COCL_SCALE(scalbn, __COCL_XN, int, n)
__COCL_SCALE(scalbln, __COCL_X_LONG, long, (int)(n > 4096 ? 4096 : n < -4096 ? -4096 : n))

// Functions with two results, which the device library returns as a vector.

typedef float __cocl_float_pair __attribute__((ext_vector_type(2)));
typedef double __cocl_double_pair __attribute__((ext_vector_type(2)));

// Stores the second result and returns the first.
template <class Pair, class Second>
__COCL_DEVICE_INLINE auto __cocl_split(Pair pair, Second *second) -> decltype(+pair.x) {
    *second = (Second)pair.y;
    return pair.x;
}

#define __COCL_TWO_RESULTS(name, inputs, input_names, parameters, arguments)                       \
    extern "C" __COCL_PURE __cocl_double_pair __cocl_##name inputs(double);                        \
    extern "C" __COCL_PURE __cocl_float_pair __cocl_##name##f inputs(float);                       \
    __COCL_FORMS(__COCL_REAL, name, parameters, arguments,                                         \
                 __cocl_split(__cocl_##name input_names, second),                                  \
                 __cocl_split(__cocl_##name##f input_names, second))                               \
    __COCL_EXPORT(name)
#define __COCL_X_TO_REAL(T) (T x, T * second)
#define __COCL_X_TO_INT(T) (T x, int *second)
#define __COCL_XY_TO_INT(T) (T x, T y, int *second)

__COCL_TWO_RESULTS(modf, __COCL_X, (x), __COCL_X_TO_REAL, (x, second))
__COCL_TWO_RESULTS(frexp, __COCL_X, (x), __COCL_X_TO_INT, (x, second))
__COCL_TWO_RESULTS(remquo, __COCL_XY, (x, y), __COCL_XY_TO_INT, (x, y, second))

// What a tag means is up to the implementation. Here it means nothing.
__COCL_STANDARD double nan(const char *) { return __builtin_nan(""); }
__COCL_STANDARD float nanf(const char *) { return __builtin_nanf(""); }
__COCL_EXPORT(nan)

// Classification, which has no float forms ending in f.

#define __COCL_CLASS_1(Result, name, value)                                                        \
    __COCL_STANDARD Result name(double x) { return value; }                                        \
    __COCL_STANDARD Result name(float x) { return value; }                                         \
    __COCL_PROMOTE_1(Result, name)                                                                 \
    __COCL_IN_STD(name)
#define __COCL_CLASS_2(name)                                                                       \
    __COCL_STANDARD bool name(double x, double y) { return __builtin_##name(x, y); }               \
    __COCL_STANDARD bool name(float x, float y) { return __builtin_##name(x, y); }                 \
    __COCL_PROMOTE_2(bool, name)                                                                   \
    __COCL_IN_STD(name)

__COCL_CLASS_1(bool, isnan, __builtin_isnan(x))
__COCL_CLASS_1(bool, isinf, __builtin_isinf(x))
__COCL_CLASS_1(bool, isfinite, __builtin_isfinite(x))
__COCL_CLASS_1(bool, isnormal, __builtin_isnormal(x))
__COCL_CLASS_1(bool, signbit, __builtin_signbit(x))
// The numbers are FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL and FP_ZERO.
__COCL_CLASS_1(int, fpclassify, __builtin_fpclassify(0, 1, 4, 3, 2, x))
__COCL_CLASS_2(isgreater)
__COCL_CLASS_2(isgreaterequal)
__COCL_CLASS_2(isless)
__COCL_CLASS_2(islessequal)
__COCL_CLASS_2(islessgreater)
__COCL_CLASS_2(isunordered)

// The least integer is its own absolute value, as on the GPU, so negate without a sign.
#define __COCL_ABS(T, name)                                                                        \
    __COCL_STANDARD constexpr T name(T x) { return x < 0 ? (T)(0 - (unsigned T)x) : x; }

__COCL_ABS(int, abs)
__COCL_ABS(long, abs)
__COCL_ABS(long long, abs)
__COCL_ABS(long, labs)
__COCL_ABS(long long, llabs)
// libstdc++'s <stdlib.h> has these two as constexpr functions, which the device can call.
#ifndef __GLIBCXX__
__COCL_STANDARD float abs(float x) { return fabsf(x); }
__COCL_STANDARD double abs(double x) { return fabs(x); }
#endif
__COCL_IN_STD(abs)
__COCL_IN_STD(labs)
__COCL_IN_STD(llabs)
