// flags: -lcublas -O1
// Level 3 on both sides, in sizes that are split into blocks and in sizes of one.
#include "blas_model.h"

const cublasSideMode_t SIDES[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};

template <class T> void expect(const char *what, Array<T> &c, int m, int n, int ld, Elements want) {
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) c.set(i + j * ld, want(i, j));
    c.check(what);
}

static Elements sum(Value alpha, Elements a, Value beta, Elements b) {
    return [=](int i, int j) { return alpha * a(i, j) + (beta == 0.0 ? 0 : beta * b(i, j)); };
}

template <class T> void check_general(int m, int n, int k) {
    int ld = std::max({m, n, k}) + 1;
    Array<T> a(ld * ld), b(ld * ld), c(ld * ld);
    T alpha = random_number<T>(), beta = random_number<T>();
    for (cublasOperation_t op_a : OPERATIONS)
        for (cublasOperation_t op_b : OPERATIONS) {
            Elements left = apply(op_a, a.matrix(ld)), right = apply(op_b, b.matrix(ld));
            OK(BLAS(gemm)(handle, op_a, op_b, m, n, k, &alpha, a.device, ld, b.device, ld, &beta,
                          c.device, ld));
            expect("gemm", c, m, n, ld,
                   sum(value(alpha), product(left, right, k), value(beta), c.matrix(ld)));
            OK(BLAS(geam)(handle, op_a, op_b, m, n, &alpha, a.device, ld, &beta, b.device, ld,
                          c.device, ld));
            expect("geam", c, m, n, ld, sum(value(alpha), left, value(beta), right));
        }
    for (cublasSideMode_t side : SIDES) {
        Vector<T> x(side == CUBLAS_SIDE_LEFT ? m : n, 2);
        OK(BLAS(dgmm)(handle, side, m, n, a.device, ld, x.device, 2, c.device, ld));
        expect("dgmm", c, m, n, ld,
               [&](int i, int j) { return a[i + j * ld] * x(side == CUBLAS_SIDE_LEFT ? i : j); });
    }
}

template <class T> void check_square(int m, int n, cublasSideMode_t side, cublasFillMode_t fill) {
    int ld = std::max(m, n) + 1;
    Array<T> a(ld * ld), b(ld * n), c(ld * n);
    for (int i = 0; i < ld * ld; i++) a.set(i, i % (ld + 1) ? a[i] / 4.0 : Value(2, -1));
    a.upload();
    T alpha = number<T>({0.5, 1}), inverse = number<T>(1.0 / value(alpha)),
      beta = random_number<T>();
    auto times_b = [&](Elements square) {
        return side == CUBLAS_SIDE_LEFT ? product(square, b.matrix(ld), m)
                                        : product(b.matrix(ld), square, n);
    };
    for (bool hermitian : {false, true}) {
        OK((hermitian ? SELF_ADJOINT(symm, hemm) : BLAS(symm))(
            handle, side, fill, m, n, &alpha, a.device, ld, b.device, ld, &beta, c.device, ld));
        expect("symm or hemm", c, m, n, ld,
               sum(value(alpha), times_b(mirrored(a.matrix(ld), fill, hermitian)), value(beta),
                   c.matrix(ld)));
    }
    for (cublasOperation_t op : OPERATIONS)
        for (cublasDiagType_t unit : DIAGONALS) {
            Array<T> &result = unit ? b : c;
            Elements first = b.matrix(ld),
                     want = times_b(apply(op, triangular(a.matrix(ld), fill, unit)));
            OK(BLAS(trmm)(handle, side, fill, op, unit, m, n, &alpha, a.device, ld, b.device, ld,
                          result.device, ld));
            expect("trmm", result, m, n, ld, sum(value(alpha), want, 0, want));
            OK(BLAS(trsm)(handle, side, fill, op, unit, m, n, &inverse, a.device, ld, result.device,
                          ld));
            expect("trsm", result, m, n, ld, first);
        }
}

template <class T>
void check_update(int n, int k, cublasFillMode_t fill, bool transposed, bool hermitian) {
    int ld = std::max(n, k) + 1;
    Array<T> a(ld * ld), b(ld * ld), c(ld * n);
    T alpha = random_number<T>(), beta = number<T>(0.5), zero = number<T>(0);
    RealOf<T> real_alpha = 2, real_beta = 0.5, real_zero = 0;
    cublasOperation_t flip = hermitian ? CUBLAS_OP_C : CUBLAS_OP_T,
                      op = transposed ? flip : CUBLAS_OP_N;
    Elements left = apply(op, a.matrix(ld)), right = apply(op, b.matrix(ld));
    auto expect_triangle = [&](const char *what, Elements want) {
        expect(what, c, n, n, ld, [&](int i, int j) {
            if (!in_triangle(fill, i, j)) return c[i + j * ld];
            return hermitian && i == j ? want(i, j).real() : want(i, j);
        });
    };
    for (int i = 0; i < n; i++) c.set(i + i * ld, NAN);
    c.upload();
    if (hermitian)
        OK(SELF_ADJOINT(syrk, herk)(handle, fill, op, n, k, &real_alpha, a.device, ld, &real_zero,
                                    c.device, ld));
    else
        OK(BLAS(syrk)(handle, fill, op, n, k, &alpha, a.device, ld, &zero, c.device, ld));
    expect_triangle("syrk or herk", sum(hermitian ? 2 : value(alpha),
                                        product(left, apply(flip, left), k), 0, left));

    if (hermitian)
        OK(SELF_ADJOINT(syr2k, her2k)(handle, fill, op, n, k, &alpha, a.device, ld, b.device, ld,
                                      &real_beta, c.device, ld));
    else
        OK(BLAS(syr2k)(handle, fill, op, n, k, &alpha, a.device, ld, b.device, ld, &beta, c.device,
                       ld));
    Elements term = sum(value(alpha), product(left, apply(flip, right), k), 0, left);
    expect_triangle("syr2k or her2k",
                    sum(1, sum(1, term, 1, apply(flip, term)), 0.5, c.matrix(ld)));
}

// An infinity reaches only the elements that depend on it.
static void check_infinity() {
    const int n = 40;
    const float one = 1;
    Array<float> a(n * n), b(n * n), c(n * n);
    b.set(n - 1, INFINITY);
    b.upload();
    OK(cublasStrmm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT,
                   n, n, &one, a.device, n, b.device, n, c.device, n));
    float got[n];
    OK(cudaMemcpy(got, c.device, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; i++) CHECK(i < n - 1 ? std::isfinite(got[i]) : got[i] == INFINITY);
}

template <class T> void check_all() {
    const std::pair<int, int> shapes[] = {{37, 70}, {1, 40}, {40, 1}};
    for (auto [m, n] : shapes) {
        for (int k : {1, 19}) check_general<T>(m, n, k);
        for (cublasSideMode_t side : SIDES)
            for (cublasFillMode_t fill : FILLS) check_square<T>(m, n, side, fill);
    }
    for (cublasFillMode_t fill : FILLS)
        for (int variant = 0; variant < 4; variant++) {
            check_update<T>(1, 9, fill, variant & 1, variant & 2);
            check_update<T>(259, 3, fill, variant & 1, variant & 2);
        }
}

int main() {
    OK(cublasCreate(&handle));
    IN_EVERY_PRECISION(check_all);
    check_infinity();
    OK(cublasDestroy(handle));
    return pass();
}
