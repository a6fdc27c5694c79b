// A matrix product that accumulates in its output, as a port of a C loop nest does.
#include "matrix_product.h"

__global__ void product_in_memory(const float *a, const float *b, float *c, int n) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    int i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < n && j < n) {
        c[i * n + j] = 0;
        for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
}

BENCHMARK(matmul_in_memory) { measure_product(product_in_memory, 1024, 6); }
