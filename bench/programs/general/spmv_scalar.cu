// A sparse matrix times a vector, one thread a row.
#include "sparse.h"

__global__ void multiply_rows(SparseMatrix matrix, const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= matrix.rows) return;
    float sum = 0;
    for (int i = matrix.starts[row]; i < matrix.starts[row + 1]; i++)
        sum += matrix.values[i] * x[matrix.columns[i]];
    y[row] = sum;
}

BENCHMARK(spmv_scalar) {
    measure_sparse_product(scaled(1 << 20), 6, 80, [](SparseMatrix m, const float *x, float *y) {
        multiply_rows<<<blocks_for(m.rows, 256), 256>>>(m, x, y);
    });
}
