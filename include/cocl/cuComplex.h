// Complex numbers as float2 and double2, for C and C++, on host and device.
#pragma once
#define CU_COMPLEX_H_

#ifndef __CUDACC_RTC__
#include <math.h>
#endif

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

// `f` is the suffix of the single-precision names, and empty for double. Division and abs scale
// their operands first, so that squaring them can't overflow.
#define __COCL_COMPLEX_FUNCTIONS(Complex, Real, f)                                                 \
    __COCL_HOST_DEVICE Complex make_##Complex(Real real, Real imaginary) {                         \
        Complex z = {real, imaginary};                                                             \
        return z;                                                                                  \
    }                                                                                              \
    __COCL_HOST_DEVICE Real cuCreal##f(Complex z) { return z.x; }                                  \
    __COCL_HOST_DEVICE Real cuCimag##f(Complex z) { return z.y; }                                  \
    __COCL_HOST_DEVICE Complex cuConj##f(Complex z) { return make_##Complex(z.x, -z.y); }          \
    __COCL_HOST_DEVICE Complex cuCadd##f(Complex a, Complex b) {                                   \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    __COCL_HOST_DEVICE Complex cuCsub##f(Complex a, Complex b) {                                   \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    __COCL_HOST_DEVICE Complex cuCmul##f(Complex a, Complex b) {                                   \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    __COCL_HOST_DEVICE Complex cuCfma##f(Complex a, Complex b, Complex c) {                        \
        return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);           \
    }                                                                                              \
    __COCL_HOST_DEVICE Complex cuCdiv##f(Complex a, Complex b) {                                   \
        Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                            \
        Complex divisor = make_##Complex(b.x * scale, b.y * scale);                                \
        Complex z = cuCmul##f(make_##Complex(a.x * scale, a.y * scale), cuConj##f(divisor));       \
        scale = 1 / (divisor.x * divisor.x + divisor.y * divisor.y);                               \
        return make_##Complex(z.x * scale, z.y * scale);                                           \
    }                                                                                              \
    __COCL_HOST_DEVICE Real cuCabs##f(Complex z) {                                                 \
        Real x = fabs##f(z.x), y = fabs##f(z.y);                                                   \
        Real larger = x > y ? x : y, ratio = (x > y ? y : x) / larger;                             \
        if (larger == 0 || __builtin_isinf(larger)) return x + y;                                  \
        return larger * sqrt##f(1 + ratio * ratio);                                                \
    }

__COCL_COMPLEX_FUNCTIONS(cuFloatComplex, float, f)
__COCL_COMPLEX_FUNCTIONS(cuDoubleComplex, double, )

__COCL_HOST_DEVICE cuComplex make_cuComplex(float real, float imaginary) {
    return make_cuFloatComplex(real, imaginary);
}

__COCL_HOST_DEVICE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
    return make_cuDoubleComplex((double)z.x, (double)z.y);
}

__COCL_HOST_DEVICE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_cuFloatComplex((float)z.x, (float)z.y);
}
