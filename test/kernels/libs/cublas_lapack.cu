// flags: -lcublas -std=c++17
// Batched inverses, QR factors and least squares, and the packing of triangles, against the model.
#include "blas_model.h"

const int M = 6, N = 4, SIDES = 2, LD = 7, STEP = LD * M, BATCH = 3;

template <class T> struct Batch : Array<T> {
    T **pointers;
    Batch() : Array<T>(BATCH * STEP) {
        OK(cudaMallocManaged(&pointers, BATCH * sizeof(T *)));
        for (int n = 0; n < BATCH; n++) pointers[n] = this->device + n * STEP;
    }
    Elements member(int n) const { return this->matrix(LD, n * STEP); }
    void download() {
        OK(cudaMemcpy(this->host.data(), this->base, this->host.size() * sizeof(T),
                      cudaMemcpyDeviceToHost));
    }
};

static void check_same(Elements got, Elements want, int rows, int columns) {
    for (int j = 0; j < columns; j++)
        for (int i = 0; i < rows; i++) CHECK_NEAR(abs(got(i, j) - want(i, j)), 0, 1e-5);
}

static int *integers(int count) {
    int *array;
    OK(cudaMallocManaged(&array, count * sizeof(int)));
    std::fill_n(array, count, -1);
    return array;
}

// The last matrix is singular.
template <class T> static void check_inverses() {
    Batch<T> a, direct, factored;
    for (int n = 0; n < BATCH; n++)
        for (int j = 0; j < N; j++) a.set(n * STEP + (j + n + 1) % N + j * LD, 5);
    for (int i = 0; i < N; i++) a.set((BATCH - 1) * STEP + i + 2 * LD, 0);
    a.upload();
    int *pivots = integers(BATCH * N), *failures = integers(3 * BATCH);
    OK(BLAS(matinvBatched)(handle, N, a.pointers, LD, direct.pointers, LD, failures, BATCH));
    a.check("matinvBatched's input");
    OK(BLAS(getrfBatched)(handle, N, a.pointers, LD, pivots, failures + BATCH, BATCH));
    OK(BLAS(getriBatched)(handle, N, a.pointers, LD, pivots, factored.pointers, LD,
                          failures + 2 * BATCH, BATCH));
    OK(cudaDeviceSynchronize());
    for (int n = 0; n < 3 * BATCH; n++) CHECK_EQ(failures[n], n % BATCH == BATCH - 1 ? 3 : 0);
    for (Batch<T> *inverse : {&direct, &factored}) {
        inverse->download();
        for (int n = 0; n < BATCH - 1; n++)
            check_same(
                product(a.member(n), inverse->member(n), N), [](int i, int j) { return i == j; }, N,
                N);
    }
}

// The reflectors, applied to R from the last, give back the matrix.
template <class T> static void check_qr() {
    Batch<T> a, tau;
    Elements originals[BATCH];
    for (int n = 0; n < BATCH; n++) originals[n] = a.member(n);
    int bad_argument = 1;
    OK(BLAS(geqrfBatched)(handle, M, N, a.pointers, LD, tau.pointers, &bad_argument, BATCH));
    CHECK_EQ(bad_argument, 0);
    a.download(), tau.download();
    for (int n = 0; n < BATCH; n++) {
        Elements r = triangular(a.member(n), CUBLAS_FILL_MODE_UPPER, CUBLAS_DIAG_NON_UNIT);
        Elements v = triangular(a.member(n), CUBLAS_FILL_MODE_LOWER, CUBLAS_DIAG_UNIT);
        Value x[N][M];
        for (int j = 0; j < N; j++) {
            for (int i = 0; i < M; i++) x[j][i] = r(i, j);
            for (int step = N - 1; step >= 0; step--) {
                Value share = 0;
                for (int i = 0; i < M; i++) share += conj(v(i, step)) * x[j][i];
                for (int i = 0; i < M; i++) x[j][i] -= tau[n * STEP + step] * v(i, step) * share;
            }
        }
        check_same([&](int i, int j) { return x[j][i]; }, originals[n], M, N);
    }
    CHECK_EQ(BLAS(geqrfBatched)(handle, M, N, a.pointers, M - 1, tau.pointers, &bad_argument, 1),
             CUBLAS_STATUS_INVALID_VALUE);
    CHECK_EQ(bad_argument, -4);
}

// The best x leaves a residual that is orthogonal to a's columns. The last a has a column of zeros.
template <class T> static void check_least_squares() {
    Batch<T> a, c;
    for (int i = 0; i < M; i++) a.set((BATCH - 1) * STEP + i + LD, 0);
    a.upload();
    Elements sides[BATCH];
    for (int n = 0; n < BATCH; n++) sides[n] = c.member(n);
    int bad_argument, *failures = integers(BATCH);
    OK(BLAS(gelsBatched)(handle, CUBLAS_OP_N, M, N, SIDES, a.pointers, LD, c.pointers, LD,
                         &bad_argument, failures, BATCH));
    OK(cudaDeviceSynchronize());
    c.download();
    for (int n = 0; n < BATCH - 1; n++) {
        Elements adjoint = apply(CUBLAS_OP_C, a.member(n));
        check_same(product(adjoint, product(a.member(n), c.member(n), N), M),
                   product(adjoint, sides[n], M), N, SIDES);
    }
    for (int n = 0; n < BATCH; n++) CHECK_EQ(failures[n], n == BATCH - 1 ? 2 : 0);
    CHECK_EQ(BLAS(gelsBatched)(handle, CUBLAS_OP_N, N, M, SIDES, a.pointers, LD, c.pointers, LD,
                               &bad_argument, failures, BATCH),
             CUBLAS_STATUS_NOT_SUPPORTED);
}

template <class T> static void check_packing(cublasFillMode_t fill) {
    Array<T> a(STEP), packed(STEP), unpacked(STEP);
    OK(BLAS(trttp)(handle, fill, M, a.device, LD, packed.device));
    OK(BLAS(tpttr)(handle, fill, M, packed.device, unpacked.device, LD));
    for (int j = 0, at = 0; j < M; j++)
        for (int i = 0; i < M; i++)
            if (in_triangle(fill, i, j)) {
                packed.set(at++, a[i + j * LD]);
                unpacked.set(i + j * LD, a[i + j * LD]);
            }
    packed.check("trttp");
    unpacked.check("tpttr");
}

template <class T> static void check_all() {
    check_inverses<T>();
    check_qr<T>();
    check_least_squares<T>();
    for (cublasFillMode_t fill : FILLS) check_packing<T>(fill);
}

int main() {
    OK(cublasCreate(&handle));
    check_all<float>();
    check_all<cuDoubleComplex>();
    return pass();
}
