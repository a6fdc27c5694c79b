// A sparse matrix times a vector, one warp a row.
#include "sparse.h"
#include "warp_sum.h"

__global__ void multiply_rows_by_warp(SparseMatrix matrix, const float *x, float *y) {
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row < matrix.rows) {
        float sum = 0;
        for (int i = matrix.starts[row] + threadIdx.x; i < matrix.starts[row + 1]; i += 32)
            sum += matrix.values[i] * x[matrix.columns[i]];
        for (int offset = 16; offset > 0; offset /= 2)
            sum += __shfl_down_sync(ALL_LANES, sum, offset);
        if (threadIdx.x == 0) y[row] = sum;
    }
}

BENCHMARK(spmv_warp) {
    measure_sparse_product(scaled(128 << 10), 50, 80, [](SparseMatrix m, const float *x, float *y) {
        multiply_rows_by_warp<<<blocks_for(m.rows, 8), dim3(32, 8)>>>(m, x, y);
    });
}
