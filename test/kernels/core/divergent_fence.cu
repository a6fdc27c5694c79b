// A fence waits for nobody, so threads that skip it still meet the others at the next barrier.
#include "check.h"

constexpr int THREADS = 128;

__global__ void pass_on(int *out, unsigned long long *total) {
    __shared__ int tile[THREADS];
    int t = threadIdx.x;
    for (int turn = 0; turn < t / 32; turn++) {
        atomicAdd(total, 1ull << 32);
        __threadfence();
    }
    tile[t] = t + 1;
    __syncthreads();
    out[t] = tile[THREADS - 1 - t];
}

int main() {
    int *out, got[THREADS];
    unsigned long long *total, sum;
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMalloc(&total, sizeof sum));
    OK(cudaMemset(total, 0, sizeof sum));
    pass_on<<<1, THREADS>>>(out, total);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDeviceToHost));
    for (int t = 0; t < THREADS; t++) CHECK_EQ(got[t], THREADS - t);
    CHECK_EQ(sum >> 32, 32 * (1 + 2 + 3));
    return pass();
}
