// flags: -rdc=true -DNDEBUG -std=c++14
// labels: slow
// Under -rdc too, a kernel may call Thrust with the device policy, beside launches of its own.
// CCCL declares assert's function again under NDEBUG, and needs a later C++ than is asked for.
#include "check.h"
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

__global__ void add_index(int *cells) { cells[threadIdx.x] += threadIdx.x; }

__global__ void parent(int *cells) {
    thrust::fill_n(thrust::device, cells, 8, 5);
    add_index<<<1, cells[7]>>>(cells);
}

int main() {
    int *cells, got[9];
    OK(cudaMalloc(&cells, sizeof got));
    thrust::fill_n(thrust::device, cells, 9, -1);
    parent<<<1, 1>>>(cells);
    OK(cudaMemcpy(got, cells, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 9; i++) CHECK_EQ(got[i], i < 5 ? 5 + i : i < 8 ? 5 : -1);
    return pass();
}
