// Matrices for cuSOLVER's tests. The host's are complex doubles, and the device's have whichever
// precision is in `type`, so that one test serves all four.
#pragma once

#include "check.h"
#include <algorithm>
#include <complex>
#include <cusolverDn.h>
#include <string.h>
#include <vector>

typedef std::complex<double> Number;
static cusolverDnHandle_t handle;
static cudaDataType type = CUDA_R_32F;
static unsigned seed = 1;

static bool is_complex(cudaDataType of = type) { return of == CUDA_C_32F || of == CUDA_C_64F; }
static bool is_double(cudaDataType of = type) { return of == CUDA_R_64F || of == CUDA_C_64F; }
static cudaDataType real_type() { return is_double() ? CUDA_R_64F : CUDA_R_32F; }
static int size_of(cudaDataType of) { return 4 << is_complex(of) << is_double(of); }
static int below(int limit) { return (int)(next_random(&seed) / 16 % (unsigned)limit); }

struct Matrix {
    int rows, columns;
    std::vector<Number> cells;
    template <class F> Matrix(int rows, int columns, F f) : rows(rows), columns(columns) {
        for (int j = 0; j < columns; j++)
            for (int i = 0; i < rows; i++) cells.push_back(f(i, j));
    }
    Number &operator()(int i, int j = 0) { return cells[i + j * rows]; }
    Number operator()(int i, int j = 0) const { return cells[i + j * rows]; }
};
#define MATRIX(rows, columns, cell)                                                                \
    Matrix(rows, columns, [&](int i, int j) { return Number(cell); })

static Matrix random_matrix(int m, int n) {
    auto part = [] { return 2 * next_unit(&seed) - 1; };
    return Matrix(m, n, [&](int, int) { return Number{part(), is_complex() ? part() : 0}; });
}
static Matrix identity(int n) { return MATRIX(n, n, i == j); }
static Matrix corner(const Matrix &a, int m, int n) { return MATRIX(m, n, a(i, j)); }
static Matrix upper(const Matrix &a) { return MATRIX(a.rows, a.columns, i <= j ? a(i, j) : 0); }
static Matrix transpose(const Matrix &a) { return MATRIX(a.columns, a.rows, a(j, i)); }
static Matrix adjoint(const Matrix &a) { return MATRIX(a.columns, a.rows, conj(a(j, i))); }
static Matrix diagonal(const Matrix &d) { return MATRIX(d.rows, d.rows, i == j ? d(i) : 0); }
static Matrix operator+(const Matrix &a, const Matrix &b) {
    return MATRIX(a.rows, a.columns, a(i, j) + b(i, j));
}
static Matrix operator*(const Matrix &a, const Matrix &b) {
    return Matrix(a.rows, b.columns, [&](int i, int j) {
        const double *x = (const double *)a.cells.data() + 2 * i;
        const double *y = (const double *)b.cells.data() + 2 * j * b.rows;
        double re = 0, im = 0;
        for (int p = 0; p < a.columns; p++, x += 2 * a.rows, y += 2)
            re += x[0] * y[0] - x[1] * y[1], im += x[0] * y[1] + x[1] * y[0];
        return Number(re, im);
    });
}
// Hermitian, with eigenvalues that are well above 0.
static Matrix definite_matrix(int n) {
    Matrix a = random_matrix(n, n);
    return a + adjoint(a) + MATRIX(n, n, i == j ? 6 * sqrt(n) : 0);
}

// Converts to any kind of pointer.
struct Pointer {
    void *address;
    template <class T> operator T *() const { return (T *)address; }
};

struct Memory : Pointer {
    size_t bytes;
    explicit Memory(size_t bytes) : bytes(bytes) {
        OK(cudaMalloc(&address, bytes + 1));
        OK(cudaMemset(address, 0x55, bytes));
    }
    template <class T> explicit Memory(const std::vector<T> &items)
        : Memory(items.size() * sizeof(T)) {
        OK(cudaMemcpy(address, items.data(), bytes, cudaMemcpyHostToDevice));
    }
    Memory(const Memory &) = delete;
    ~Memory() { OK(cudaFree(address)); }
    template <class T> std::vector<T> read() const {
        std::vector<T> items(bytes / sizeof(T));
        OK(cudaMemcpy(items.data(), address, bytes, cudaMemcpyDeviceToHost));
        return items;
    }
};

// A matrix with gaps between its columns, which must keep their bytes.
struct Device : Memory {
    int rows, columns, ld;
    cudaDataType format;
    Device(int m, int n, cudaDataType of = type, int gap = below(4))
        : Memory((size_t)(std::max(m, 1) + gap) * n * size_of(of)), rows(m), columns(n),
          ld(std::max(m, 1) + gap), format(of) {}
    explicit Device(const Matrix &a) : Device(a.rows, a.columns) { write(a); }
    void *column(int j) const { return (char *)address + (size_t)j * ld * size_of(format); }

    void write(const Matrix &a) {
        std::vector<char> host(bytes, 0x55);
        for (int e = 0; e < rows * columns; e++) {
            std::complex<float> narrow(a.cells[e]);
            memcpy(&host[(e % rows + e / rows * ld) * size_of(format)],
                   is_double(format) ? (const void *)&a.cells[e] : &narrow, size_of(format));
        }
        OK(cudaMemcpy(address, host.data(), bytes, cudaMemcpyHostToDevice));
    }

    Matrix get() const {
        std::vector<char> host = read<char>();
        int size = size_of(format);
        for (int j = 0; j < columns; j++)
            for (int i = rows * size; i < ld * size; i++) CHECK_EQ(host[j * ld * size + i], 0x55);
        return Matrix(rows, columns, [&](int i, int j) {
            Number wide;
            std::complex<float> narrow;
            memcpy(is_double(format) ? (void *)&wide : &narrow, &host[(i + j * ld) * size], size);
            return is_double(format) ? wide : Number(narrow);
        });
    }
};

// Calls the function for `type`. A pair has one name for real numbers and one for complex.
#define PAIR(real, complex, ...)                                                                   \
    (type == CUDA_R_32F   ? cusolverDnS##real(handle, __VA_ARGS__)                                 \
     : type == CUDA_R_64F ? cusolverDnD##real(handle, __VA_ARGS__)                                 \
     : type == CUDA_C_32F ? cusolverDnC##complex(handle, __VA_ARGS__)                              \
                          : cusolverDnZ##complex(handle, __VA_ARGS__))
#define CALL(name, ...) PAIR(name, name, __VA_ARGS__)

static double largest(const Matrix &a) {
    double size = 0;
    for (Number x : a.cells) size = fmax(size, abs(x));
    return size;
}

// Equal but for the rounding of a stable method, on terms as large as `scale`.
#define SAME(got, want, scale) check_same(__LINE__, got, want, scale)
static void check_same(int line, const Matrix &got, const Matrix &want, double scale) {
    double bound = (is_double() ? 3e-16 : 2e-7) * (100 + 4 * (want.rows + want.columns)) * scale;
    CHECK(got.rows == want.rows && got.columns == want.columns);
    for (int j = 0; j < want.columns; j++)
        for (int i = 0; i < want.rows; i++)
            if (!(abs(got(i, j) - want(i, j)) <= bound))
                FAIL("line %d, type %d: (%d, %d) of %d by %d is off by %g, not at most %g", line,
                     type, i, j, want.rows, want.columns, abs(got(i, j) - want(i, j)), bound);
}
