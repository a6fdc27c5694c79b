// flags: -lcublas
// cuBLAS matrix routines on odd, padded, interior matrices with every transposition; beta = 0 does
// not read C, k = 0 only scales it, and calls take their place in the handle's stream.
#include "check.h"
#include <complex>
#include <cublas_v2.h>
#include <vector>

const int M = 33, N = 17, K = 21, LD = 37, START = 3, SIZE = START + LD * LD;
const cublasOperation_t OPS[3] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
typedef std::complex<float> Complex;
static cublasHandle_t handle;
static unsigned seed = 16;

static int small() { return (int)(next_random(&seed) % 9) - 4; }
template <class T> T pick() { return small(); }
template <> Complex pick<Complex>() { return Complex{(float)small(), (float)small()}; }
template <class T> T conjugate(T x) { return x; }
static Complex conjugate(Complex x) { return std::conj(x); }

template <class T> struct Matrix {
    std::vector<T> host;
    T *base, *device;
    Matrix() : host(SIZE) {
        for (T &x : host) x = pick<T>();
        OK(cudaMalloc(&base, SIZE * sizeof(T)));
        device = base + START;
        upload();
    }
    ~Matrix() { OK(cudaFree(base)); }
    T &operator()(int i, int j) { return host[START + i + j * LD]; }
    T operator()(cublasOperation_t op, int i, int j) {
        T x = op == CUBLAS_OP_N ? (*this)(i, j) : (*this)(j, i);
        return op == CUBLAS_OP_C ? conjugate(x) : x;
    }
    void upload() {
        OK(cudaMemcpy(base, host.data(), SIZE * sizeof(T), cudaMemcpyHostToDevice));
        OK(cudaDeviceSynchronize());
    }
    void check(const char *what) {
        std::vector<T> got(SIZE);
        OK(cudaMemcpy(got.data(), base, SIZE * sizeof(T), cudaMemcpyDeviceToHost));
        for (int i = 0; i < SIZE; i++)
            if (!(std::abs(got[i] - host[i]) < 1e-3)) FAIL("%s: element %d is wrong", what, i);
    }
};

template <class T, class Api, class Gemm>
void check_gemm(const char *what, Gemm gemm, T alpha, T beta, int k) {
    for (cublasOperation_t opa : OPS)
        for (cublasOperation_t opb : OPS) {
            Matrix<T> a, b, c;
            for (int i = 0; i < M * N && beta == T(0); i++) c(i % M, i / M) = NAN;
            c.upload();
            alignas(16) T scalars[2] = {alpha, beta};
            OK(gemm(handle, opa, opb, M, N, k, (Api *)&scalars[0], (Api *)a.device, LD,
                    (Api *)b.device, LD, (Api *)&scalars[1], (Api *)c.device, LD));
            for (int i = 0; i < M; i++)
                for (int j = 0; j < N; j++) {
                    c(i, j) = beta == T(0) ? T(0) : beta * c(i, j);
                    for (int p = 0; p < k; p++) c(i, j) += alpha * a(opa, i, p) * b(opb, p, j);
                }
            c.check(what);
        }
}

__global__ void add(float *x, float amount) {
    for (int i = threadIdx.x; i < SIZE; i += blockDim.x) x[i] += amount;
}

int main() {
    OK(cublasCreate(&handle));
    check_gemm<float, float>("sgemm", cublasSgemm, 2, -0.5f, K);
    check_gemm<float, float>("sgemm with beta = 0", cublasSgemm, 2, 0, K);
    check_gemm<float, float>("sgemm with k = 0", cublasSgemm, 2, 3, 0);
    check_gemm<double, double>("dgemm", cublasDgemm, 16777217, 3, K);
    check_gemm<Complex, cuComplex>("cgemm", cublasCgemm, {1, 2}, {-1, 0.5f}, K);

    Matrix<float> a, b, c;
    const float one = 1, two = 2, zero = 0;
    CHECK_EQ(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &one, a.device, M - 1, b.device,
                         LD, &zero, c.device, LD),
             CUBLAS_STATUS_INVALID_VALUE);
    c.check("refused sgemm");

    OK(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, &two, a.device, LD, &one, b.device, LD,
                   c.device, LD));
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) c(i, j) = 2 * a(j, i) + b(i, j);
    c.check("geam");

    OK(cublasSsyrk(handle, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, M, K, &two, a.device, LD, &one,
                   c.device, LD));
    for (int j = 0; j < M; j++)
        for (int i = 0; i <= j; i++)
            for (int p = 0; p < K; p++) c(i, j) += 2 * a(i, p) * a(j, p);
    c.check("syrk");

    // Solves X L' = 2 B, where B is made as half of X L'.
    Matrix<double> l, x;
    const double twice = 2;
    for (int i = 0; i < N; i++) l(i, i) += 16;
    std::vector<double> solution = x.host;
    for (int i = 0; i < M; i++)
        for (int j = N - 1; j >= 0; j--) {
            x(i, j) *= l(j, j) / 2;
            for (int p = 0; p < j; p++) x(i, j) += x(i, p) * l(j, p) / 2;
        }
    l.upload(), x.upload();
    OK(cublasDtrsm(handle, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T,
                   CUBLAS_DIAG_NON_UNIT, M, N, &twice, l.device, LD, x.device, LD));
    x.host = solution;
    x.check("trsm");

    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cublasSetStream(handle, stream));
    add<<<1, 64, 0, stream>>>(a.base, 1);
    OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &one, a.device, LD, b.device, LD,
                   &two, c.device, LD));
    add<<<1, 64, 0, stream>>>(c.base, 5);
    OK(cudaGetLastError());
    OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            c(i, j) *= 2;
            for (int p = 0; p < K; p++) c(i, j) += (a(i, p) + 1) * b(p, j);
        }
    for (float &value : c.host) value += 5;
    c.check("sgemm between kernels");
    OK(cublasDestroy(handle));
    return pass();
}
