// also: resumable
// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// Threads part after a barrier that some blocks skip, and join those blocks' path again.
#include "check.h"

const unsigned threads = 96, blocks = 4;

__global__ void part_and_join(const unsigned *in, unsigned *out) {
    __shared__ unsigned tile[threads];
    unsigned t = threadIdx.x, value = in[t], extra = t;
    tile[t] = 0;
    __syncthreads();
    if (blockIdx.x % 2) {
        tile[t] = value;
        __syncthreads();
        extra = tile[threads - 1 - t];
        __syncthreads();
        if (t < 48) value = blockIdx.x == 1 ? value * 79 + extra : in[value % threads] * 35;
    }
    out[blockIdx.x * threads + t] = value * 1000 + extra;
}

int main() {
    unsigned *in, *out, state = 1;
    OK(cudaMallocManaged(&in, threads * sizeof *in));
    OK(cudaMallocManaged(&out, sizeof *out * blocks * threads));
    for (unsigned t = 0; t < threads; t++) in[t] = next_random(&state);
    part_and_join<<<blocks, threads>>>(in, out);
    OK(cudaDeviceSynchronize());
    for (unsigned b = 0; b < blocks; b++) {
        for (unsigned t = 0; t < threads; t++) {
            unsigned value = in[t], extra = b % 2 ? in[threads - 1 - t] : t;
            if (b % 2 && t < 48) value = b == 1 ? value * 79 + extra : in[value % threads] * 35;
            CHECK_EQ(out[b * threads + t], value * 1000 + extra);
        }
    }
    return pass();
}
