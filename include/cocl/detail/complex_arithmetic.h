// What Clang calls to multiply and divide _Complex numbers, and so std::complex ones. As C's annex
// G asks, a number with one infinite part is infinite even if its other part is a NaN.
#pragma once

namespace __cocl {
template <class Real> struct Complex {
    Real x, y;

    __COCL_DEVICE_INLINE bool is_infinite() const {
        return __builtin_isinf(x) || __builtin_isinf(y);
    }
    __COCL_DEVICE_INLINE bool is_finite() const {
        return __builtin_isfinite(x) && __builtin_isfinite(y);
    }
    __COCL_DEVICE_INLINE bool is_lost() const { return x != x && y != y; }

    // A finite number that points the same way.
    __COCL_DEVICE_INLINE Complex direction() const { return {part(x), part(y)}; }
    __COCL_DEVICE_INLINE Real part(Real value) const {
        if (!is_infinite() && !__builtin_isnan(value)) return value;
        return __builtin_elementwise_copysign((Real)(__builtin_isinf(value) != 0), value);
    }

    __COCL_DEVICE_INLINE Complex times(Complex b, Real scale) const {
        return {scale * (x * b.x - y * b.y), scale * (x * b.y + y * b.x)};
    }

    __COCL_DEVICE_INLINE Complex product(Complex b) const {
        Complex plain = times(b, 1);
        if (!plain.is_lost() || !(is_infinite() || b.is_infinite())) return plain;
        return direction().times(b.direction(), (Real)__builtin_inff());
    }

    // Smith's method, which divides through by the divisor's larger part to stay in range.
    __COCL_DEVICE_INLINE Complex quotient(Complex b) const {
        const Real infinity = (Real)__builtin_inff();
        bool flat = __builtin_elementwise_abs(b.x) >= __builtin_elementwise_abs(b.y);
        Real ratio = flat ? b.y / b.x : b.x / b.y,
             size = flat ? b.x + b.y * ratio : b.y + b.x * ratio;
        Complex plain = {(flat ? x + y * ratio : y + x * ratio) / size,
                         (flat ? y - x * ratio : y * ratio - x) / size};
        if (!plain.is_lost()) return plain;
        if (b.x == 0 && b.y == 0) return {x / b.x, y / b.x};
        if (is_infinite() && b.is_finite()) return direction().times({b.x, -b.y}, infinity);
        if (is_finite() && b.is_infinite()) return times(Complex{b.x, -b.y}.direction(), 0);
        return plain;
    }
};
} // namespace __cocl

#define __COCL_COMPLEX_OPERATION(name, Real, operation)                                            \
    extern "C" __COCL_DEVICE_INLINE _Complex Real name(Real a, Real b, Real c, Real d) {           \
        __cocl::Complex<Real> z = __cocl::Complex<Real>{a, b}.operation({c, d});                   \
        return {z.x, z.y};                                                                         \
    }
__COCL_COMPLEX_OPERATION(__mulsc3, float, product)
__COCL_COMPLEX_OPERATION(__muldc3, double, product)
__COCL_COMPLEX_OPERATION(__divsc3, float, quotient)
__COCL_COMPLEX_OPERATION(__divdc3, double, quotient)
