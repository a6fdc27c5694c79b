// A matrix product that accumulates in a register.
#include "matrix_product.h"

__global__ void product_in_register(const float *a, const float *b, float *c, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

BENCHMARK(matmul_naive) { measure_product(product_in_register, 1024, 12); }
