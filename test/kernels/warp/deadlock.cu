// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// also: resumable subgroups
// environment: COCL_NO_PTX=1
// A mask that names a lane which never comes would hang a GPU. Here the launch fails.
#include "check.h"

__global__ void stranded(int *out, int turning_lane) {
    if (threadIdx.x != turning_lane) out[threadIdx.x] = __shfl_sync(~0u, threadIdx.x, 0);
    __syncthreads();
}

int main() {
    int *out;
    OK(cudaMalloc(&out, 64 * sizeof(int)));
    stranded<<<1, 64>>>(out, -1);
    OK(cudaDeviceSynchronize());
    stranded<<<1, 64>>>(out, 40);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    return pass();
}
