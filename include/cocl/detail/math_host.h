// The functions that CUDA adds to the host's maths library. They work in long double, whose extra
// bits let plain formulas round well. Being templates, they give way to a C library that has them.
#pragma once

namespace __cocl_host {

typedef long double Wide;

inline Wide pi() { return 3.14159265358979323846264338327950288L; }

// sin(pi * (x + quarters / 2)). Whole quarter turns come off exactly, before pi is rounded.
inline Wide sine_of_half_turns(Wide x, int quarters) {
    if (!__builtin_isfinite(x)) return x - x;
    int whole;
    Wide angle = pi() * remquol(x, 0.5L, &whole);
    whole += quarters;
    Wide value = whole & 1 ? cosl(angle) : sinl(angle);
    if (value == 0) return quarters ? 0 : copysignl(0, x);
    return whole & 2 ? -value : value;
}

inline Wide scaled_erfc(Wide x) {
    if (x < -30) return __builtin_infl();
    if (x < 25) return expl(x * x) * erfcl(x);
    Wide fraction = x; // Laplace's continued fraction
    for (int k = 12; k > 0; k--) fraction = x + k / (2 * fraction);
    return 1 / (sqrtl(pi()) * fraction);
}

// The x for which erf(x) is y, given also 1 - |y|, since either may hold digits the other lost.
// Newton's method works on erf near 0, and in the tails on log erfc, which is nearly a parabola.
inline Wide inverse_erf(Wide y, Wide tail) {
    if (!(tail > 0)) return tail == 0 ? copysignl(__builtin_infl(), y) : __builtin_nanl("");
    Wide slope = 2 / sqrtl(pi()), x = tail > 0.5L ? 0 : sqrtl(-logl(tail));
    for (int i = 0; i < 7; i++) {
        x += tail > 0.5L ? (fabsl(y) - erfl(x)) * expl(x * x) / slope
                         : (logl(scaled_erfc(x) / tail) - x * x) * scaled_erfc(x) / slope;
    }
    return copysignl(x, y);
}

inline Wide inverse_erfc(Wide x) { return inverse_erf(1 - x, x > 1 ? 2 - x : x); }

} // namespace __cocl_host

#define __COCL_HOST_FUNCTION(name, value)                                                          \
    template <int = 0> inline double name(double argument) {                                       \
        __cocl_host::Wide x = argument;                                                            \
        return (double)(value);                                                                    \
    }                                                                                              \
    template <int = 0> inline float name##f(float x) { return (float)name((double)x); }            \
    template <int = 0> inline float name(float x) { return name##f(x); }                           \
    template <class X> inline typename __cocl_if_numbers<double, X>::type name(X x) {              \
        return name((double)x);                                                                    \
    }

__COCL_HOST_FUNCTION(rsqrt, 1 / sqrtl(x))
__COCL_HOST_FUNCTION(rcbrt, 1 / cbrtl(x))
__COCL_HOST_FUNCTION(sinpi, __cocl_host::sine_of_half_turns(x, 0))
__COCL_HOST_FUNCTION(cospi, __cocl_host::sine_of_half_turns(x, 1))
__COCL_HOST_FUNCTION(erfinv, __cocl_host::inverse_erf(x, 1 - fabsl(x)))
__COCL_HOST_FUNCTION(erfcinv, __cocl_host::inverse_erfc(x))
__COCL_HOST_FUNCTION(erfcx, __cocl_host::scaled_erfc(x))
__COCL_HOST_FUNCTION(normcdf, erfcl(-x / sqrtl(2)) / 2)
__COCL_HOST_FUNCTION(normcdfinv, 0 - sqrtl(2) * __cocl_host::inverse_erfc(2 * x))

#define __COCL_HOST_SINCOSPI(T, name)                                                              \
    template <int = 0> inline void name(T x, T *sine, T *cosine) {                                 \
        *sine = sinpi(x);                                                                          \
        *cosine = cospi(x);                                                                        \
    }

__COCL_HOST_SINCOSPI(double, sincospi)
__COCL_HOST_SINCOSPI(float, sincospi)
__COCL_HOST_SINCOSPI(float, sincospif)

template <int = 0> inline void sincos(float x, float *sine, float *cosine) {
    sincosf(x, sine, cosine);
}
