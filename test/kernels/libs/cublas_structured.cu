// flags: -lcublas
// Level 2 in every precision, on full, banded and packed storage.
#include "blas_model.h"

// Larger than the triangles that are solved in one piece.
const int M = 45, N = 71, LD = 73, WIDTH = 40;
enum Storage { FULL, BANDED, PACKED };

static int place(Storage storage, cublasFillMode_t fill, int i, int j) {
    bool lower = fill == CUBLAS_FILL_MODE_LOWER;
    if (storage == BANDED) return (lower ? 0 : WIDTH) + i - j + j * LD;
    if (storage == PACKED) return lower ? i + (2 * N - j - 1) * j / 2 : i + j * (j + 1) / 2;
    return i + j * LD;
}

template <class T> Elements stored_half(const Array<T> &a, Storage storage, cublasFillMode_t fill) {
    return [=, all = a.matrix(0)](int i, int j) {
        return storage == BANDED && abs(i - j) > WIDTH ? 0 : all(place(storage, fill, i, j), 0);
    };
}

// A factor of zero must not read what it scales.
template <class T, class Run>
void check_product(const char *what, Elements a, int rows, int columns, Run run) {
    for (int round = 0; round < 3; round++) {
        Vector<T> x(columns, round == 2 ? -2 : round + 1), y(rows, round == 2 ? -1 : 3 - 2 * round);
        T alpha = random_number<T>(), beta = round ? random_number<T>() : number<T>(0);
        for (int i = 0; i < rows && round == 0; i++) y.put(i, NAN);
        y.upload();
        OK(run(&alpha, x.device, x.stride, &beta, y.device, y.stride));
        Elements ax = product(a, x.column(), columns);
        for (int i = 0; i < rows; i++)
            y.put(i, value(alpha) * ax(i, 0) + (round ? value(beta) * y(i) : 0));
        y.check(what);
    }
}

template <class T> void check_products() {
    Array<T> a(LD * N);
    Elements all = a.matrix(LD);
    Elements band = [=](int i, int j) { return i - j > 2 || j - i > 5 ? 0 : all(5 + i - j, j); };
    for (cublasOperation_t op : OPERATIONS) {
        int rows = op == CUBLAS_OP_N ? M : N, columns = M + N - rows;
        check_product<T>("gemv", apply(op, all), rows, columns, [&](T *alpha, auto... rest) {
            return BLAS(gemv)(handle, op, M, N, alpha, a.device, LD, rest...);
        });
        check_product<T>("gbmv", apply(op, band), rows, columns, [&](T *alpha, auto... rest) {
            return BLAS(gbmv)(handle, op, M, N, 2, 5, alpha, a.device, LD, rest...);
        });
    }
    for (cublasFillMode_t fill : FILLS) {
        check_product<T>("symv", mirrored(all, fill, false), N, N, [&](T *alpha, auto... rest) {
            return BLAS(symv)(handle, fill, N, alpha, a.device, LD, rest...);
        });
        for (Storage storage : {FULL, BANDED, PACKED})
            check_product<T>(
                "hemv, hbmv or hpmv", mirrored(stored_half(a, storage, fill), fill, true), N, N,
                [&](T *alpha, auto... rest) {
                    if (storage == FULL)
                        return SELF_ADJOINT(symv, hemv)(handle, fill, N, alpha, a.device, LD,
                                                        rest...);
                    if (storage == PACKED)
                        return SELF_ADJOINT(spmv, hpmv)(handle, fill, N, alpha, a.device, rest...);
                    return SELF_ADJOINT(sbmv, hbmv)(handle, fill, N, WIDTH, alpha, a.device, LD,
                                                    rest...);
                });
    }
}

// Shapes that divide the work differently: few long rows, many short ones, and whole strips.
template <class T> void check_shapes() {
    const int shapes[][2] = {{1, 1100}, {3, 301}, {20, 33}, {32, 64}, {600, 1}, {257, 3}};
    for (const int *shape : shapes) {
        int m = shape[0], n = shape[1];
        Array<T> a((m + 1) * n);
        for (cublasOperation_t op : {CUBLAS_OP_N, CUBLAS_OP_C}) {
            int rows = op == CUBLAS_OP_N ? m : n;
            check_product<T>("gemv", apply(op, a.matrix(m + 1)), rows, m + n - rows,
                             [&](T *alpha, auto... rest) {
                                 return BLAS(gemv)(handle, op, m, n, alpha, a.device, m + 1,
                                                   rest...);
                             });
        }
    }
}

template <class T> void check_batch(cublasOperation_t op, int m, int n) {
    const int count = 3, step = 80, rows = op == CUBLAS_OP_N ? m : n;
    Array<T> a(count * m * n), x(count * step), y(count * step);
    T alpha = random_number<T>(), beta = random_number<T>();
    OK(BLAS(gemvStridedBatched)(handle, op, m, n, &alpha, a.device, m, m * n, x.device, 1, step,
                                &beta, y.device, 1, step, count));
    for (int member = 0; member < count; member++) {
        int start = member * step;
        Elements ax =
            product(apply(op, a.matrix(m, member * m * n)), x.matrix(0, start), m + n - rows);
        for (int i = 0; i < rows; i++)
            y.set(start + i, value(alpha) * ax(i, 0) + value(beta) * y[start + i]);
    }
    y.check("gemvStridedBatched");
}

// Multiplies by a triangle, and solves to get the vector back.
template <class T> void check_triangle(Storage storage, cublasFillMode_t fill) {
    Array<T> a(LD * N);
    for (int i = 0; i < LD * N; i++) a.set(i, a[i] / 4.0);
    for (int i = 0; i < N; i++) a.set(place(storage, fill, i, i), Value(2, 1));
    a.upload();
    for (cublasOperation_t op : OPERATIONS)
        for (cublasDiagType_t unit : DIAGONALS) {
            Vector<T> x(N, unit ? -1 : 2);
            std::vector<T> first = x.host;
            Elements ax = product(apply(op, triangular(stored_half(a, storage, fill), fill, unit)),
                                  x.column(), N);
            if (storage == FULL)
                OK(BLAS(trmv)(handle, fill, op, unit, N, a.device, LD, x.device, x.stride));
            if (storage == BANDED)
                OK(BLAS(tbmv)(handle, fill, op, unit, N, WIDTH, a.device, LD, x.device, x.stride));
            if (storage == PACKED)
                OK(BLAS(tpmv)(handle, fill, op, unit, N, a.device, x.device, x.stride));
            for (int i = 0; i < N; i++) x.put(i, ax(i, 0));
            x.check("trmv, tbmv or tpmv");
            if (storage == FULL)
                OK(BLAS(trsv)(handle, fill, op, unit, N, a.device, LD, x.device, x.stride));
            if (storage == BANDED)
                OK(BLAS(tbsv)(handle, fill, op, unit, N, WIDTH, a.device, LD, x.device, x.stride));
            if (storage == PACKED)
                OK(BLAS(tpsv)(handle, fill, op, unit, N, a.device, x.device, x.stride));
            x.host = first;
            x.check("trsv, tbsv or tpsv");
        }
}

template <class T> void check_triangles() {
    for (Storage storage : {FULL, BANDED, PACKED})
        for (cublasFillMode_t fill : FILLS) check_triangle<T>(storage, fill);
}

template <class T> void check_updates() {
    Array<T> a(LD * N);
    Vector<T> x(N, -2), y(N, 3);
    T factor = random_number<T>();
    Value alpha = value(factor);
    RealOf<T> real = 0.75;
    OK(NAMES(Sger, Dger, Cgeru, Zgeru)(handle, N, N, &factor, x.device, -2, y.device, 3, a.device,
                                       LD));
    OK(NAMES(Sger, Dger, Cgerc, Zgerc)(handle, N, N, &factor, y.device, 3, x.device, -2, a.device,
                                       LD));
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            a.set(i + j * LD, a[i + j * LD] + alpha * (x(i) * y(j) + y(i) * conj(x(j))));
    a.check("ger");

    for (cublasFillMode_t fill : FILLS) {
        auto expect = [&](const char *what, Storage storage, bool hermitian, Elements change) {
            for (int i = 0; i < N; i++)
                for (int j = 0; j < N; j++) {
                    if (!in_triangle(fill, i, j)) continue;
                    Value sum = a[place(storage, fill, i, j)] + change(i, j);
                    a.set(place(storage, fill, i, j), hermitian && i == j ? sum.real() : sum);
                }
            a.check(what);
        };
        OK(BLAS(syr)(handle, fill, N, &factor, x.device, -2, a.device, LD));
        OK(BLAS(syr2)(handle, fill, N, &factor, x.device, -2, y.device, 3, a.device, LD));
        expect("syr and syr2", FULL, false,
               [&](int i, int j) { return alpha * (x(i) * x(j) + x(i) * y(j) + y(i) * x(j)); });
        Elements both = [&](int i, int j) {
            return 0.75 * x(i) * conj(x(j)) + alpha * x(i) * conj(y(j)) +
                   conj(alpha) * y(i) * conj(x(j));
        };
        OK(SELF_ADJOINT(syr, her)(handle, fill, N, &real, x.device, -2, a.device, LD));
        OK(SELF_ADJOINT(syr2, her2)(handle, fill, N, &factor, x.device, -2, y.device, 3, a.device,
                                    LD));
        expect("her and her2", FULL, true, both);
        OK(SELF_ADJOINT(spr, hpr)(handle, fill, N, &real, x.device, -2, a.device));
        OK(SELF_ADJOINT(spr2, hpr2)(handle, fill, N, &factor, x.device, -2, y.device, 3, a.device));
        expect("hpr and hpr2", PACKED, true, both);
    }
}

int main() {
    OK(cublasCreate(&handle));
    IN_EVERY_PRECISION(check_products);
    check_shapes<float>(), check_shapes<cuComplex>();
    for (cublasOperation_t op : OPERATIONS)
        check_batch<float>(op, M, N), check_batch<cuComplex>(op, 19, N);
    IN_EVERY_PRECISION(check_triangles);
    IN_EVERY_PRECISION(check_updates);
    OK(cublasDestroy(handle));
    return pass();
}
