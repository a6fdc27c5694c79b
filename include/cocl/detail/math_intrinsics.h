// The floating-point intrinsics: fast approximations, and operations that name their rounding.
#pragma once

#include "../device_types.h"
#include "../vector_types.h"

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

// These act on both halves of a pair.
#define __COCL_PAIRWISE(mode)                                                                      \
    __COCL_BUILTIN float2 __fadd2_##mode(float2 a, float2 b) {                                     \
        return {__fadd_##mode(a.x, b.x), __fadd_##mode(a.y, b.y)};                                 \
    }                                                                                              \
    __COCL_BUILTIN float2 __fmul2_##mode(float2 a, float2 b) {                                     \
        return {__fmul_##mode(a.x, b.x), __fmul_##mode(a.y, b.y)};                                 \
    }                                                                                              \
    __COCL_BUILTIN float2 __ffma2_##mode(float2 a, float2 b, float2 c) {                           \
        return {__fmaf_##mode(a.x, b.x, c.x), __fmaf_##mode(a.y, b.y, c.y)};                       \
    }
__COCL_PAIRWISE(rn)
__COCL_PAIRWISE(rz)
__COCL_PAIRWISE(ru)
__COCL_PAIRWISE(rd)

// These take their rounding as a last argument, which `usual` gives a default.
#define __COCL_BY_MODE(Result, name, parameters, arguments, usual)                                 \
    __COCL_BUILTIN Result name(__COCL_UNWRAP parameters, cudaRoundMode mode usual) {               \
        return mode == cudaRoundZero     ? __##name##_rz arguments                                 \
               : mode == cudaRoundPosInf ? __##name##_ru arguments                                 \
               : mode == cudaRoundMinInf ? __##name##_rd arguments                                 \
                                         : __##name##_rn arguments;                                \
    }
__COCL_BY_MODE(double, fma, (double x, double y, double z), (x, y, z), )
__COCL_BY_MODE(double, dadd, (double x, double y), (x, y), = cudaRoundNearest)
__COCL_BY_MODE(double, dsub, (double x, double y), (x, y), = cudaRoundNearest)
__COCL_BY_MODE(double, dmul, (double x, double y), (x, y), = cudaRoundNearest)
__COCL_BY_MODE(double, ll2double, (long long x), (x), = cudaRoundNearest)
__COCL_BY_MODE(double, ull2double, (unsigned long long x), (x), = cudaRoundNearest)
__COCL_BY_MODE(int, double2int, (double x), (x), = cudaRoundZero)
__COCL_BY_MODE(unsigned, double2uint, (double x), (x), = cudaRoundZero)
__COCL_BY_MODE(long long, double2ll, (double x), (x), = cudaRoundZero)
__COCL_BY_MODE(unsigned long long, double2ull, (double x), (x), = cudaRoundZero)
__COCL_BUILTIN double int2double(int x, cudaRoundMode = cudaRoundNearest) { return x; }
__COCL_BUILTIN double uint2double(unsigned x, cudaRoundMode = cudaRoundNearest) { return x; }
__COCL_BUILTIN double float2double(float x, cudaRoundMode = cudaRoundNearest) { return x; }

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
