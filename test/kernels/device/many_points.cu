// A kernel with over a hundred barriers and shuffles, whose lanes form has a function for each,
// gives the right sums whether or not its warps lie within rows.
#include "check.h"

const int THREADS = 64, ROUNDS = 40, MIXES = 32;

__host__ __device__ __forceinline__ unsigned mixed(unsigned x, unsigned round) {
#pragma unroll
    for (int i = 0; i < MIXES; i++) x = (x ^ x >> 13) * 0x9e3779b1u + round;
    return x;
}

__global__ void stir(unsigned *out) {
    __shared__ unsigned ring[THREADS];
    unsigned rank = threadIdx.y * blockDim.x + threadIdx.x, x = rank;
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        ring[rank] = mixed(x, round);
        x = __syncthreads_count(x & 1);
        x += ring[(rank + 1) % THREADS];
        if (threadIdx.y * blockDim.x < 32) x += __shfl_xor_sync(~0u, x, 1);
        __syncthreads();
    }
    out[rank] = x;
}

int main() {
    unsigned *out, x[THREADS], ring[THREADS];
    OK(cudaMallocManaged(&out, sizeof x));
    for (int i = 0; i < THREADS; i++) x[i] = i;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned odd = 0;
        for (int i = 0; i < THREADS; i++) ring[i] = mixed(x[i], round), odd += x[i] & 1;
        for (int i = 0; i < THREADS; i++) x[i] = odd + ring[(i + 1) % THREADS];
        for (int i = 0; i < 32; i += 2) x[i] = x[i + 1] = x[i] + x[i + 1];
    }
    for (unsigned row = 16; row <= 32; row *= 2) {
        stir<<<1, dim3(row, THREADS / row)>>>(out);
        OK(cudaDeviceSynchronize());
        for (int i = 0; i < THREADS; i++) CHECK_EQ(out[i], x[i]);
    }
    return pass();
}
