// flags: -lcublas -std=c++17
// Batched LU factors solve the systems that they came from, and a singular matrix is reported.
#include "blas_model.h"

const int N = 11, SIDES = 3, LD = 12, STEP = LD * N, BATCH = 4, SINGULAR = 2;

// Three evenly spaced matrices, and one that is not.
static int start(int member) { return (member + 1) % BATCH * STEP; }

template <class T> static T **pointers_to(const Array<T> &array) {
    T **pointers;
    OK(cudaMallocManaged(&pointers, BATCH * sizeof(T *)));
    for (int n = 0; n < BATCH; n++) pointers[n] = array.device + start(n);
    return pointers;
}

template <class T> static void check_solve(cublasOperation_t op, bool pivoting) {
    Array<T> a(BATCH * STEP), x(BATCH * STEP);
    int *pivots, *failures, bad_argument;
    OK(cudaMallocManaged(&pivots, BATCH * N * sizeof(int)));
    OK(cudaMallocManaged(&failures, BATCH * sizeof(int)));
    // Each column has one large element, off the diagonal if rows may be exchanged.
    for (int n = 0; n < BATCH; n++)
        for (int j = 0; j < N; j++) a.set(start(n) + (pivoting ? (3 * j + n) % N : j) + j * LD, 9);
    a.upload();
    std::vector<T> solutions = x.host;
    for (int n = 0; n < BATCH; n++) {
        Elements sides = product(apply(op, a.matrix(LD, start(n))), x.matrix(LD, start(n)), N);
        for (int j = 0; j < SIDES; j++)
            for (int i = 0; i < N; i++) x.set(start(n) + i + j * LD, sides(i, j));
    }
    x.upload();
    x.host = solutions;
    T **matrices = pointers_to(a), **sides = pointers_to(x);
    int *wanted = pivoting ? pivots : nullptr;
    OK(BLAS(getrfBatched)(handle, N, matrices, LD, wanted, failures, BATCH));
    OK(BLAS(getrsBatched)(handle, op, N, SIDES, matrices, LD, wanted, sides, LD, &bad_argument,
                          BATCH));
    x.check("getrsBatched");
    OK(cudaDeviceSynchronize());
    for (int n = 0; n < BATCH; n++)
        CHECK(failures[n] == 0 && (!pivoting || pivots[n * N] == n + 1));

    for (int i = 0; i < N; i++) a.set(start(SINGULAR) + i + 4 * LD, 0);
    a.upload();
    OK(BLAS(getrfBatched)(handle, N, matrices, LD, wanted, failures, BATCH));
    OK(cudaDeviceSynchronize());
    for (int n = 0; n < BATCH; n++) CHECK_EQ(failures[n], n == SINGULAR ? 5 : 0);

    CHECK_EQ(BLAS(getrfBatched)(handle, N, matrices, LD, wanted, nullptr, BATCH),
             CUBLAS_STATUS_INVALID_VALUE);
    CHECK_EQ(BLAS(getrsBatched)(handle, op, N, SIDES, matrices, N - 1, wanted, sides, LD,
                                &bad_argument, BATCH),
             CUBLAS_STATUS_INVALID_VALUE);
    CHECK_EQ(bad_argument, -5);
}

int main() {
    OK(cublasCreate(&handle));
    for (cublasOperation_t op : OPERATIONS)
        for (bool pivoting : {true, false}) {
            check_solve<float>(op, pivoting);
            check_solve<cuDoubleComplex>(op, pivoting);
        }
    return pass();
}
