// A plain model of BLAS for the tests. An Array lives on the host and on the device; a test changes
// the host's copy as a routine should, and `check` compares the whole of both, padding included.
#pragma once

#include "check.h"
#include <algorithm>
#include <complex>
#include <cublas_v2.h>
#include <functional>
#include <vector>

typedef std::complex<double> Value;
typedef std::function<Value(int, int)> Elements;
static cublasHandle_t handle;
static unsigned seed = 7;

static inline Value value(float x) { return x; }
static inline Value value(double x) { return x; }
static inline Value value(cuComplex x) { return {x.x, x.y}; }
static inline Value value(cuDoubleComplex x) { return {x.x, x.y}; }

template <class T> constexpr bool is_complex = !std::is_floating_point<T>::value;
template <class T> using RealOf =
    std::conditional_t<sizeof(T) == (is_complex<T> ? 8 : 4), float, double>;

template <class T> T number(Value x) {
    if constexpr (is_complex<T>)
        return T{(RealOf<T>)x.real(), (RealOf<T>)x.imag()};
    else
        return (T)x.real();
}

template <class T> T random_number() {
    return number<T>({next_unit(&seed) - 0.5, next_unit(&seed) - 0.5});
}

// The routine of precision T, from its four names.
template <class T, class S, class D, class C, class Z> auto choose(S s, D d, C c, Z z) {
    if constexpr (std::is_same<T, float>::value)
        return s;
    else if constexpr (std::is_same<T, double>::value)
        return d;
    else if constexpr (std::is_same<T, cuComplex>::value)
        return c;
    else
        return z;
}
#define NAMES(s, d, c, z) choose<T>(cublas##s, cublas##d, cublas##c, cublas##z)
#define BLAS(name) NAMES(S##name, D##name, C##name, Z##name)
// The symmetric routine for real numbers, and the Hermitian one for complex numbers.
#define SELF_ADJOINT(real, complex) NAMES(S##real, D##real, C##complex, Z##complex)

template <class T> struct Array {
    static const int MARGIN = 3;
    std::vector<T> host;
    T *base, *device;
    explicit Array(size_t count) : host(count + 2 * MARGIN) {
        for (T &x : host) x = random_number<T>();
        OK(cudaMalloc(&base, host.size() * sizeof(T)));
        device = base + MARGIN;
        upload();
    }
    Array(const Array &) = delete;
    ~Array() { OK(cudaFree(base)); }
    Value operator[](size_t i) const { return value(host[MARGIN + i]); }
    void set(size_t i, Value x) { host[MARGIN + i] = number<T>(x); }
    void upload() {
        OK(cudaMemcpy(base, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
    }
    // Its elements as they are now, by columns.
    Elements matrix(int ld, size_t start = 0) const {
        return [copy = host, ld, start](int i, int j) {
            return value(copy[MARGIN + start + i + (size_t)j * ld]);
        };
    }
    void check(const char *what) {
        std::vector<T> got(host.size());
        OK(cudaMemcpy(got.data(), base, got.size() * sizeof(T), cudaMemcpyDeviceToHost));
        double tolerance = sizeof(RealOf<T>) == 4 ? 1e-4 : 1e-12;
        for (size_t i = 0; i < got.size(); i++)
            if (!(abs(value(got[i]) - value(host[i])) <= tolerance * fmax(1, abs(value(host[i])))))
                FAIL("%s of %zu-byte numbers: element %d is %g, want %g", what, sizeof(T),
                     (int)i - MARGIN, value(got[i]).real(), value(host[i]).real());
    }
};

template <class T> struct Vector : Array<T> {
    int count, stride;
    Vector(int count, int stride)
        : Array<T>((size_t)count * abs(stride)), count(count), stride(stride) {}
    int at(int i) const { return stride > 0 ? i * stride : (i - count + 1) * stride; }
    Value operator()(int i) const { return (*this)[at(i)]; }
    void put(int i, Value x) { this->set(at(i), x); }
    Elements column() const {
        std::vector<Value> values;
        for (int i = 0; i < count; i++) values.push_back((*this)(i));
        return [values](int i, int) { return values[i]; };
    }
};

const cublasOperation_t OPERATIONS[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
const cublasFillMode_t FILLS[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
const cublasDiagType_t DIAGONALS[] = {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT};

static inline bool in_triangle(cublasFillMode_t fill, int i, int j) {
    return fill == CUBLAS_FILL_MODE_LOWER ? i >= j : i <= j;
}

static inline Elements apply(cublasOperation_t op, Elements a) {
    return [=](int i, int j) {
        return op == CUBLAS_OP_N ? a(i, j) : op == CUBLAS_OP_T ? a(j, i) : conj(a(j, i));
    };
}

static inline Elements product(Elements a, Elements b, int k) {
    return [=](int i, int j) {
        Value sum = 0;
        for (int p = 0; p < k; p++) sum += a(i, p) * b(p, j);
        return sum;
    };
}

static inline Elements mirrored(Elements a, cublasFillMode_t fill, bool hermitian) {
    return [=](int i, int j) -> Value {
        if (hermitian && i == j) return a(i, i).real();
        return in_triangle(fill, i, j) ? a(i, j) : hermitian ? conj(a(j, i)) : a(j, i);
    };
}

static inline Elements triangular(Elements a, cublasFillMode_t fill, cublasDiagType_t diagonal) {
    return [=](int i, int j) -> Value {
        if (i == j && diagonal == CUBLAS_DIAG_UNIT) return 1;
        return in_triangle(fill, i, j) ? a(i, j) : 0;
    };
}

#define IN_EVERY_PRECISION(test)                                                                   \
    test<float>(), test<double>(), test<cuComplex>(), test<cuDoubleComplex>()
