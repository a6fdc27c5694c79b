// The floating-point intrinsics: fast approximations, and operations that name their rounding.
#pragma once

// Declares the device library's function __nv_NAME, and defines `name` to call it.
#define __COCL_FORWARD(specifiers, Result, name, library_name, parameters, arguments)              \
    extern "C" __COCL_PURE Result __nv_##library_name parameters;                                  \
    specifiers Result name parameters { return __nv_##library_name arguments; }

#define __COCL_ROUNDINGS(Result, name, library_name, parameters, arguments)                        \
    __COCL_FORWARD(__COCL_BUILTIN, Result, name##_rn, library_name##_rn, parameters, arguments)    \
    __COCL_FORWARD(__COCL_BUILTIN, Result, name##_rz, library_name##_rz, parameters, arguments)    \
    __COCL_FORWARD(__COCL_BUILTIN, Result, name##_ru, library_name##_ru, parameters, arguments)    \
    __COCL_FORWARD(__COCL_BUILTIN, Result, name##_rd, library_name##_rd, parameters, arguments)
#define __COCL_ROUNDED_1(To, name, From) __COCL_ROUNDINGS(To, __##name, name, (From x), (x))
#define __COCL_ROUNDED_2(T, name) __COCL_ROUNDINGS(T, __##name, name, (T x, T y), (x, y))
#define __COCL_ROUNDED_3(T, name) __COCL_ROUNDINGS(T, __##name, name, (T x, T y, T z), (x, y, z))

#define __COCL_ROUNDED_OPERATIONS(T, letter)                                                       \
    __COCL_ROUNDED_2(T, letter##add)                                                               \
    __COCL_ROUNDED_2(T, letter##sub)                                                               \
    __COCL_ROUNDED_2(T, letter##mul)                                                               \
    __COCL_ROUNDED_2(T, letter##div)                                                               \
    __COCL_ROUNDED_1(T, letter##rcp, T)                                                            \
    __COCL_ROUNDED_1(T, letter##sqrt, T)                                                           \
    __COCL_ROUNDED_1(int, T##2int, T)                                                              \
    __COCL_ROUNDED_1(unsigned, T##2uint, T)                                                        \
    __COCL_ROUNDED_1(long long, T##2ll, T)                                                         \
    __COCL_ROUNDED_1(unsigned long long, T##2ull, T)                                               \
    __COCL_ROUNDED_1(T, ll2##T, long long)                                                         \
    __COCL_ROUNDED_1(T, ull2##T, unsigned long long)

__COCL_ROUNDED_OPERATIONS(float, f)
__COCL_ROUNDED_OPERATIONS(double, d)
__COCL_ROUNDED_3(float, fmaf)
__COCL_ROUNDED_3(float, fmaf_ieee)
__COCL_ROUNDED_3(double, fma)
__COCL_ROUNDED_1(float, int2float, int)
__COCL_ROUNDED_1(float, uint2float, unsigned)
__COCL_ROUNDED_1(float, double2float, double)
__COCL_FORWARD(__COCL_BUILTIN, float, __frsqrt_rn, frsqrt_rn, (float x), (x))
__COCL_FORWARD(__COCL_BUILTIN, float, __saturatef, saturatef, (float x), (x))
__COCL_BUILTIN double __int2double_rn(int x) { return x; }
__COCL_BUILTIN double __uint2double_rn(unsigned x) { return x; }

#define __COCL_FAST(name, parameters, arguments)                                                   \
    __COCL_FORWARD(__COCL_BUILTIN, float, __##name, fast_##name, parameters, arguments)

__COCL_FAST(expf, (float x), (x))
__COCL_FAST(exp10f, (float x), (x))
__COCL_FAST(logf, (float x), (x))
__COCL_FAST(log2f, (float x), (x))
__COCL_FAST(log10f, (float x), (x))
__COCL_FAST(sinf, (float x), (x))
__COCL_FAST(cosf, (float x), (x))
__COCL_FAST(tanf, (float x), (x))
__COCL_FAST(tanhf, (float x), (x))
__COCL_FAST(powf, (float x, float y), (x, y))
__COCL_FAST(fdividef, (float x, float y), (x, y))

__COCL_BUILTIN void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

#define __COCL_CLASSIFY(name, builtin)                                                             \
    __COCL_BUILTIN int name(double x) { return builtin(x); }                                       \
    __COCL_BUILTIN int name##f(float x) { return builtin(x); }

__COCL_CLASSIFY(__isnan, __builtin_isnan)
__COCL_CLASSIFY(__isinf, __builtin_isinf)
__COCL_CLASSIFY(__finite, __builtin_isfinite)
__COCL_CLASSIFY(__signbit, __builtin_signbit)
