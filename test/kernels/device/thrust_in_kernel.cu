// A kernel may call Thrust with the device policy, which then runs in the calling thread. The same
// call from the host still launches kernels.
#include "check.h"
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/reduce.h>

__global__ void fill_rows(int *cells) {
    int *row = cells + 4 * threadIdx.x;
    thrust::fill_n(thrust::device, row, 2, (int)threadIdx.x);
    row[2] = thrust::reduce(thrust::device, row, row + 2) / 2;
    row[3] += thrust::find(thrust::device, row, row + 4, -1) - row;
}

int main() {
    int *cells, got[32];
    OK(cudaMalloc(&cells, sizeof got));
    thrust::fill_n(thrust::device, cells, 32, -1);
    fill_rows<<<1, 8>>>(cells);
    OK(cudaMemcpy(got, cells, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 32; i++) CHECK_EQ(got[i], i % 4 == 3 ? 2 : i / 4);
    return pass();
}
