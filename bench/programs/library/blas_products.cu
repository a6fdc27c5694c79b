// flags: -lcublas
// cuBLAS where a square product of floats says little: halves, skinny and batched shapes, a matrix
// with a vector, and triangular systems.
#include "bench.h"

#include <cublas_v2.h>

template <class T> static std::vector<T> sixteenths(size_t count) {
    std::vector<T> values;
    for (int value : random_integers(count, 17)) values.push_back(T((value - 8) / 16.0f));
    return values;
}

template <class T>
static void time_product(cublasHandle_t handle, const char *label, int m, int n, int k, int batch) {
    const float one = 1, zero = 0;
    const cudaDataType type = sizeof(T) == 2 ? CUDA_R_16F : CUDA_R_32F;
    std::vector<T> a = sixteenths<T>((size_t)m * k * batch),
                   b = sixteenths<T>((size_t)k * n * batch);
    DeviceArray<T> d_a(a), d_b(b);
    DeviceArray<float> c((size_t)m * n * batch);
    measure(label, 5, [&] {
        expect_equal(cublasGemmStridedBatchedEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                                                d_a, type, m, m * k, d_b, type, k, k * n, &zero, c,
                                                CUDA_R_32F, m, m * n, batch, CUBLAS_COMPUTE_32F,
                                                CUBLAS_GEMM_DEFAULT),
                     0);
    });
    for (size_t at : samples(m * n * batch)) {
        size_t column = at / m, row = at % m + column / n * m * k;
        double sum = 0;
        for (size_t p = 0; p < (size_t)k; p++)
            sum += float(a[row + p * m]) * float(b[column * k + p]);
        expect_near(c.at(at), sum, 1e-5);
    }
}

static void time_system(cublasHandle_t handle, const char *label, int n) {
    const float one = 1;
    std::vector<float> a = sixteenths<float>((size_t)n * n), b = sixteenths<float>(a.size());
    for (size_t i = 0; i < (size_t)n; i++) a[i * n + i] = sqrtf(n);
    DeviceArray<float> d_a(a), d_b(b), x(b);
    measure(label, 5, [&] {
        expect_success(cudaMemcpyAsync(x, d_b, x.bytes(), cudaMemcpyDeviceToDevice));
        expect_equal(cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N,
                                 CUBLAS_DIAG_NON_UNIT, n, n, &one, d_a, n, x, n),
                     0);
    });
    std::vector<float> solved = x.read();
    for (size_t at : samples(n * n)) {
        size_t row = at % n;
        double sum = 0;
        for (size_t p = 0; p <= row; p++) sum += a[row + p * n] * solved[at - row + p];
        expect_near(sum, b[at], 1e-4);
    }
}

BENCHMARK(blas_products) {
    int n = scaled_side(3072, 3), side = scaled_side(4096, 2);
    cublasHandle_t handle;
    expect_equal(cublasCreate(&handle), 0);
    time_product<float>(handle, "floats", n, n, n, 1);
    time_product<__half>(handle, "halves", n, n, n, 1);
    time_product<float>(handle, "skinny", side, 8, side, 1);
    time_product<float>(handle, "deep", 256, 256, scaled(65536), 1);
    time_product<float>(handle, "batch", 64, 64, 64, scaled(1 << 20) / 1024);
    time_product<float>(handle, "vector", side, 1, side, 1);
    time_system(handle, "small_system", 200);
    time_system(handle, "system", n);
    expect_equal(cublasDestroy(handle), 0);
}
