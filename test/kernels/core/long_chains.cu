// A value that uses its predecessor twice, 60 times over, compiles in a moment.
#include "check.h"

__host__ __device__ unsigned scramble(unsigned h) {
#pragma unroll
    for (int i = 0; i < 60; i++) h = h * h + 12345u;
    return h;
}

__global__ void below(unsigned *out, unsigned seed) {
    unsigned limit = scramble(seed);
    __syncthreads();
    out[threadIdx.x] = threadIdx.x < limit;
}

// From a variable's address, the chain is one constant expression.
__device__ int anchor;
__global__ void from_address(unsigned *out) {
    out[0] = (unsigned)(size_t)&anchor;
    out[1] = scramble((unsigned)(size_t)&anchor);
}

int main() {
    unsigned *out, got[64];
    OK(cudaMalloc(&out, sizeof got));
    below<<<1, 64>>>(out, 3);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (unsigned t = 0; t < 64; t++) CHECK_EQ(got[t], t < scramble(3));
    from_address<<<1, 1>>>(out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got[1], scramble(got[0]));
    return pass();
}
