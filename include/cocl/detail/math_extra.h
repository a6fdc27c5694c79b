// The maths functions that CUDA has and standard C++ lacks, as the device sees them.
#pragma once

#define __COCL_EXTRA(name, parameters, arguments)                                                  \
    __COCL_FORWARD(__COCL_BUILTIN, double, name, name, parameters(double), arguments)              \
    __COCL_FORWARD(__COCL_BUILTIN, float, name##f, name##f, parameters(float), arguments)

// Adds an overload for floats, and one that takes integers as doubles.
#define __COCL_OVERLOAD_1(name)                                                                    \
    __COCL_BUILTIN float name(float x) { return name##f(x); }                                      \
    __COCL_PROMOTE_1(double, name)
#define __COCL_EXTRA_1(name) __COCL_EXTRA(name, __COCL_X, (x)) __COCL_OVERLOAD_1(name)

__COCL_EXTRA_1(rsqrt)
__COCL_EXTRA_1(rcbrt)
__COCL_EXTRA_1(sinpi)
__COCL_EXTRA_1(cospi)
__COCL_EXTRA_1(erfinv)
__COCL_EXTRA_1(erfcinv)
__COCL_EXTRA_1(erfcx)
__COCL_EXTRA_1(normcdf)
__COCL_EXTRA_1(normcdfinv)
__COCL_EXTRA_1(j0)
__COCL_EXTRA_1(j1)
__COCL_EXTRA_1(y0)
__COCL_EXTRA_1(y1)
__COCL_EXTRA_1(cyl_bessel_i0)
__COCL_EXTRA_1(cyl_bessel_i1)

__COCL_DECLARE(__COCL_REAL, exp10, __COCL_X)
__COCL_BUILTIN double exp10(double x) { return __nv_exp10(x); }
__COCL_BUILTIN float exp10f(float x) { return __COCL_FAST_OR_FULL(exp10f)(x); }
__COCL_OVERLOAD_1(exp10)

#define __COCL_NX(T) (int n, T x)
__COCL_EXTRA(jn, __COCL_NX, (n, x))
__COCL_EXTRA(yn, __COCL_NX, (n, x))
__COCL_BUILTIN float jn(int n, float x) { return jnf(n, x); }
__COCL_BUILTIN float yn(int n, float x) { return ynf(n, x); }

#define __COCL_XYZW(T) (T x, T y, T z, T w)
__COCL_EXTRA(rhypot, __COCL_XY, (x, y))
__COCL_EXTRA(norm3d, __COCL_XYZ, (x, y, z))
__COCL_EXTRA(rnorm3d, __COCL_XYZ, (x, y, z))
__COCL_EXTRA(norm4d, __COCL_XYZW, (x, y, z, w))
__COCL_EXTRA(rnorm4d, __COCL_XYZW, (x, y, z, w))

// The length of a vector, or its reciprocal. Scaling by a power of two keeps the squares in range.
template <class T>
__COCL_DEVICE_INLINE T __cocl_length(int count, const T *vector, bool reciprocal) {
    T largest = 0, sum = 0;
    for (int i = 0; i < count; i++) largest = fmax(largest, fabs(vector[i]));
    if (isinf(largest)) return reciprocal ? 0 : largest;
    int exponent = largest > 0 ? ilogb(largest) : 0;
    for (int i = 0; i < count; i++) {
        T scaled = ldexp(vector[i], -exponent);
        sum = fma(scaled, scaled, sum);
    }
    return reciprocal ? ldexp(rsqrt(sum), -exponent) : ldexp(sqrt(sum), exponent);
}

__COCL_BUILTIN double norm(int count, const double *x) { return __cocl_length(count, x, false); }
__COCL_BUILTIN double rnorm(int count, const double *x) { return __cocl_length(count, x, true); }
__COCL_BUILTIN float normf(int count, const float *x) { return __cocl_length(count, x, false); }
__COCL_BUILTIN float rnormf(int count, const float *x) { return __cocl_length(count, x, true); }

#define __COCL_SINE_AND_COSINE(T, name)                                                            \
    extern "C" __COCL_PURE __cocl_##T##_pair __cocl_##name(T x);                                   \
    __COCL_BUILTIN void name(T x, T *sine, T *cosine) {                                            \
        *sine = __cocl_split(__cocl_##name(x), cosine);                                            \
    }

__COCL_SINE_AND_COSINE(double, sincos)
__COCL_SINE_AND_COSINE(double, sincospi)
__COCL_SINE_AND_COSINE(float, sincospif)

#ifdef __COCL_FAST_MATH__
__COCL_BUILTIN void sincosf(float x, float *sine, float *cosine) { __sincosf(x, sine, cosine); }
__COCL_BUILTIN float fdividef(float x, float y) { return __fdividef(x, y); }
#else
__COCL_SINE_AND_COSINE(float, sincosf)
__COCL_BUILTIN float fdividef(float x, float y) { return x / y; }
#endif
__COCL_BUILTIN double fdivide(double x, double y) { return x / y; }
__COCL_BUILTIN void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
__COCL_BUILTIN void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }

// Host code has these too.
#define __COCL_REAL_MIN_MAX(Result, X, Y, suffix)                                                  \
    __COCL_HD_BUILTIN constexpr Result min(X x, Y y) { return __builtin_fmin##suffix(x, y); }      \
    __COCL_HD_BUILTIN constexpr Result max(X x, Y y) { return __builtin_fmax##suffix(x, y); }

__COCL_REAL_MIN_MAX(float, float, float, f)
__COCL_REAL_MIN_MAX(double, double, double, )
__COCL_REAL_MIN_MAX(double, float, double, )
__COCL_REAL_MIN_MAX(double, double, float, )
