// A program that uses cuBLAS and cuRAND on what its own kernel made.
#include "check.h"
#include <cublas_v2.h>
#include <curand.h>

__global__ void count(float *values) { values[threadIdx.x] = threadIdx.x; }

int main() {
    float *values, got[64];
    OK(cudaMalloc(&values, sizeof got));
    count<<<1, 64>>>(values);
    cublasHandle_t blas;
    float two = 2;
    OK(cublasCreate(&blas));
    OK(cublasSscal(blas, 64, &two, values, 1));
    OK(cublasDestroy(blas));
    curandGenerator_t generator;
    OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    OK(curandGenerateUniform(generator, values + 32, 32));
    OK(curandDestroyGenerator(generator));
    OK(cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 32; i++) {
        CHECK_EQ(got[i], 2 * i);
        CHECK(got[32 + i] > 0 && got[32 + i] <= 1);
    }
    return pass();
}
