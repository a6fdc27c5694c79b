// environment: COCL_MAX_LOCAL=32K COCL_MAX_MEMORY=256M COCL_MAX_GLOBAL=64K
// also: rusticl
// A grid runs in slices if its shared memory is kept in a buffer, or if it is larger than the
// driver allows. Each block must still run once, and see the whole grid.
#include <vector>

#include "check.h"

__device__ unsigned block_number() {
    return blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
}

__global__ void with_shared(unsigned *seen, int last) {
    __shared__ unsigned words[10240];
    words[last - threadIdx.x] = block_number() + gridDim.z;
    __syncthreads();
    if (threadIdx.x == 0) seen[block_number()] += words[last - 31];
}

__global__ void without_shared(unsigned *seen, int) {
    if (threadIdx.x == 31) seen[block_number()] += block_number() + gridDim.z;
}

int main() {
    for (auto kernel : {with_shared, without_shared})
        for (dim3 grid : {dim3(250000), dim3(2051, 3, 5), dim3(1, 1, 65535), dim3(3, 2)}) {
            std::vector<unsigned> seen(grid.x * grid.y * grid.z);
            unsigned *d_seen;
            size_t bytes = seen.size() * sizeof(unsigned), wrong = 0;
            OK(cudaMalloc(&d_seen, bytes));
            OK(cudaMemset(d_seen, 0, bytes));
            kernel<<<grid, 32>>>(d_seen, 10239);
            OK(cudaGetLastError());
            OK(cudaMemcpy(seen.data(), d_seen, bytes, cudaMemcpyDeviceToHost));
            for (size_t i = 0; i < seen.size(); i++) wrong += seen[i] != i + grid.z;
            CHECK_EQ(wrong, 0);
            OK(cudaFree(d_seen));
        }
    return pass();
}
