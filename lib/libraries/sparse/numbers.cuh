// The arithmetic that lets one kernel serve real and complex numbers.
#pragma once

#include "tasks.h"

#define IN_EACH_PRECISION(kernel)                                                                  \
    {                                                                                              \
        KERNEL(kernel<float>), KERNEL(kernel<double>), KERNEL(kernel<Complex<float>>),             \
            KERNEL(kernel<Complex<double>>)                                                        \
    }

template <class R> struct alignas(2 * sizeof(R)) Complex {
    using T = Complex;
    R re, im;
    __device__ friend T operator+(T a, T b) { return {a.re + b.re, a.im + b.im}; }
    __device__ friend T operator-(T a, T b) { return {a.re - b.re, a.im - b.im}; }
    __device__ friend T operator*(T a, T b) {
        return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    }
    // The divisor is scaled first, so that its square can't overflow.
    __device__ friend T operator/(T a, T b) {
        R scale = fmax(fabs(b.re), fabs(b.im));
        T unit = {b.re / scale, -b.im / scale}, top = a * unit;
        R bottom = b.re * unit.re - b.im * unit.im;
        return {top.re / bottom, top.im / bottom};
    }
    __device__ friend bool operator==(T a, T b) { return a.re == b.re && a.im == b.im; }
};

template <class T> __device__ T real(T x) { return x; }
template <class R> __device__ R real(Complex<R> x) { return x.re; }
template <class T> __device__ T imaginary(T) { return 0; }
template <class R> __device__ R imaginary(Complex<R> x) { return x.im; }
template <class T> __device__ T magnitude(T x) { return fabs(x); }
template <class R> __device__ R magnitude(Complex<R> x) { return hypot(x.re, x.im); }
template <class T> __device__ T conjugate_if(bool, T x) { return x; }
template <class R> __device__ Complex<R> conjugate_if(bool is_conjugated, Complex<R> x) {
    return {x.re, is_conjugated ? -x.im : x.im};
}

template <class T> using Real = decltype(real(T()));
template <class T> constexpr bool IS_COMPLEX = sizeof(T) != sizeof(Real<T>);

template <class T> __device__ T make_number(Real<T> re, Real<T> im = 0) {
    if constexpr (IS_COMPLEX<T>)
        return {re, im};
    else
        return re;
}

template <class T> __device__ T value_of(const Scalar &scalar) {
    T given;
    memcpy(&given, scalar.bits, sizeof given);
    // As a plain read, it would become a choice of address, and put the task in private memory.
    const volatile Real<T> *parts = (const volatile Real<T> *)scalar.pointer;
    if (parts) given = make_number<T>(parts[0], IS_COMPLEX<T> ? parts[1] : 0);
    return given;
}

template <class T> __device__ T &element(const Dense &matrix, long long row, long long column) {
    return ((T *)matrix.data)[row * matrix.row_step + column * matrix.column_step];
}

// With a beta of 0, what was there is not read.
template <class T> __device__ void accumulate(T &to, T alpha, T sum, T beta) {
    T result = alpha * sum;
    if (!(beta == T())) result = result + beta * to;
    to = result;
}

template <class T> __device__ void add_atomically(T *to, T x) {
    atomicAdd((Real<T> *)to, real(x));
    if constexpr (IS_COMPLEX<T>) atomicAdd((Real<T> *)to + 1, imaginary(x));
}

template <class T> __device__ T shuffle(T x, int lane) {
    Real<T> re = __shfl_sync(~0u, real(x), lane);
    if constexpr (IS_COMPLEX<T>)
        return {re, __shfl_sync(~0u, imaginary(x), lane)};
    else
        return re;
}

// The sum over each run of 2 ^ bits lanes. The whole warp must call this.
template <class T> __device__ T team_sum(T x, int bits) {
    for (int bit = 0; bit < bits; bit++) x = x + shuffle(x, (threadIdx.x % 32) ^ (1 << bit));
    return x;
}
