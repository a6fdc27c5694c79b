// MPFR's numbers with operators, and the true values of the functions that MPFR lacks.
#pragma once

#include <cmath>
#include <cstdint>
#include <mpfr.h>

// Operations round to MPFR's default precision, in its default mode.
struct Real {
    mpfr_t value;

    Real(long double x = 0) {
        mpfr_init(value);
        mpfr_set_ld(value, x, MPFR_RNDN);
    }
    Real(const Real &other) : Real() { *this = other; }
    ~Real() { mpfr_clear(value); }
    Real &operator=(const Real &other) {
        if (this != &other) mpfr_set(value, other.value, MPFR_RNDN);
        return *this;
    }
    long double approximate() const { return mpfr_get_ld(value, MPFR_RNDN); }
};

inline mpfr_srcptr operand(const Real &x) { return x.value; }
inline long operand(long n) { return n; }

template <class Function, class... Operands>
Real apply(Function function, const Operands &...operands) {
    Real result;
    function(result.value, operand(operands)..., mpfr_get_default_rounding_mode());
    return result;
}
#define MP(name, ...) apply(mpfr_##name, __VA_ARGS__)

inline Real operator+(const Real &a, const Real &b) { return MP(add, a, b); }
inline Real operator-(const Real &a, const Real &b) { return MP(sub, a, b); }
inline Real operator*(const Real &a, const Real &b) { return MP(mul, a, b); }
inline Real operator/(const Real &a, const Real &b) { return MP(div, a, b); }
inline Real operator-(const Real &x) { return MP(neg, x); }
inline bool operator<(const Real &a, const Real &b) { return mpfr_less_p(a.value, b.value); }
inline bool operator==(const Real &a, const Real &b) { return mpfr_equal_p(a.value, b.value); }

namespace truth {

inline Real root_pi() { return MP(sqrt, apply(mpfr_const_pi)); }
inline Real root_2() { return MP(sqrt, Real(2)); }

inline Real erfcx(const Real &x) {
    if (x < -30) return INFINITY;
    if (x < 1e4) return MP(exp, x * x) * MP(erfc, x);
    Real step = 0.5 / (x * x);
    return (1 - step * (1 - 3 * step * (1 - 5 * step))) / (x * root_pi());
}

// Newton's method, from the host's answer. That must be close, so it is tested too.
inline Real polish(double start, Real (*function)(const Real &), const Real &goal) {
    if (!std::isfinite(start) || start == 0) return start;
    Real x = start;
    x = x - (function(x) - goal) * MP(exp, x * x) * root_pi() / 2;
    return std::fabs(x.approximate() - start) <= 0x1p-52 * std::fabs(start) + 0x1p-1074 ? x : NAN;
}

inline Real erfinv(const Real &y) {
    return polish(
        ::erfinv((double)y.approximate()), [](const Real &x) { return MP(erf, x); }, y);
}

inline Real erfcinv(const Real &y) {
    return polish(
        ::erfcinv((double)y.approximate()), [](const Real &x) { return -MP(erfc, x); }, -y);
}

inline Real lgamma(const Real &x) {
    Real result;
    int sign;
    mpfr_lgamma(result.value, &sign, x.value, MPFR_RNDN);
    return result;
}

inline Real bessel_i(int order, const Real &x) {
    if (!(MP(abs, x) < 720)) return order ? x * INFINITY : x * x * INFINITY;
    Real term = order ? x / 2 : 1, sum = term, ratio = x * x / 4;
    for (int k = 1; MP(abs, sum) < MP(abs, term) * 0x1p100; k++) {
        term = term * ratio / (k * (k + order));
        sum = sum + term;
    }
    return sum;
}

// The sign and last three bits of the quotient.
inline Real remquo_bits(const Real &x, const Real &y) {
    Real rest;
    long quotient = 0;
    mpfr_remquo(rest.value, &quotient, x.value, y.value, MPFR_RNDN);
    return mpfr_nan_p(rest.value) ? 0 : quotient % 8;
}

// The exponent that frexp gives.
inline long exponent(const Real &x) { return mpfr_regular_p(x.value) ? mpfr_get_exp(x.value) : 0; }

inline Real logb(const Real &x) {
    return mpfr_regular_p(x.value) ? Real(exponent(x) - 1) : MP(log, MP(abs, x));
}

inline Real whole(const Real &x) {
    Real result;
    mpfr_rint(result.value, x.value, mpfr_get_default_rounding_mode());
    return result;
}

} // namespace truth
