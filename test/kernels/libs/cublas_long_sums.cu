// flags: -lcublas
// also: rusticl
// A product has all of its terms, also where the driver ends a kernel's long loops early.
#include "check.h"
#include <cublas_v2.h>
#include <vector>

int main() {
    const int rows = 32, terms = 100000;
    const float alpha = 2, beta = 3;
    std::vector<float> values(rows * terms);
    for (size_t i = 0; i < values.size(); i++) values[i] = i % 3;
    float *a, *y, got[rows];
    OK(cudaMalloc(&a, values.size() * sizeof *a));
    OK(cudaMalloc(&y, sizeof got));
    OK(cudaMemcpy(a, values.data(), values.size() * sizeof *a, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(y, a, sizeof got, cudaMemcpyDeviceToDevice));
    cublasHandle_t handle;
    OK(cublasCreate(&handle));
    OK(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
    CHECK(*cublasGetStatusString(CUBLAS_STATUS_INVALID_VALUE));
    OK(cublasSgemv(handle, CUBLAS_OP_N, rows, terms, &alpha, a, rows, a, 1, &beta, y, 1));
    OK(cudaMemcpy(got, y, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < rows; i++) {
        float sum = 0;
        for (int k = 0; k < terms; k++) sum += values[k * rows + i] * values[k];
        CHECK_EQ(got[i], alpha * sum + beta * values[i]);
    }
    OK(cublasDestroy(handle));
    return pass();
}
