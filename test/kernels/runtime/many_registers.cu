// A kernel that would like more registers than a full block leaves it still runs with one.
// also: specialised
#include "check.h"

constexpr int THREADS = 1024, VALUES = 96, ROUNDS = 3;

// Every value is live all through the loop.
__host__ __device__ inline unsigned churn(unsigned seed, int rounds) {
    unsigned values[VALUES], sum = 0;
#pragma unroll
    for (int i = 0; i < VALUES; i++) values[i] = seed * (2 * i + 1) ^ i;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < VALUES; i++) values[i] += values[(i + 37) % VALUES] >> 1;
    }
#pragma unroll
    for (int i = 0; i < VALUES; i++) sum ^= values[i];
    return sum;
}

__global__ void unbounded(unsigned *out, int rounds) {
    out[threadIdx.x] = churn(threadIdx.x, rounds);
}

__global__ void __launch_bounds__(THREADS) bounded(unsigned *out, int rounds) {
    out[threadIdx.x] = churn(threadIdx.x, rounds);
}

int main() {
    unsigned *out;
    OK(cudaMallocManaged(&out, THREADS * sizeof *out));
    void (*const kernels[])(unsigned *, int) = {unbounded, bounded};
    for (auto kernel : kernels) {
        OK(cudaMemset(out, 0, THREADS * sizeof *out));
        kernel<<<1, THREADS>>>(out, ROUNDS);
        OK(cudaGetLastError());
        OK(cudaDeviceSynchronize());
        for (int i = 0; i < THREADS; i++) CHECK_EQ(out[i], churn(i, ROUNDS));
    }
    return pass();
}
