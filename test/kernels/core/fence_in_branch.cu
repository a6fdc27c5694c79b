// A fence is no barrier, so a kernel may branch round one on any driver. The local array leaves
// this kernel with only its direct form.
#include "check.h"

__global__ void sum_picked(int *total, int count) {
    int multiples[16];
    for (int i = 0; i < 16; i++) multiples[(i + count) % 16] = i * threadIdx.x;
    if (threadIdx.x >= count) return;
    atomicAdd(total, multiples[threadIdx.x % 16]);
    __threadfence_block();
}

int main() {
    const int count = 37;
    int *total, got, want = 0;
    for (int thread = 0; thread < count; thread++) want += (thread + 48 - count) % 16 * thread;
    OK(cudaMalloc(&total, sizeof got));
    OK(cudaMemset(total, 0, sizeof got));
    sum_picked<<<1, 64>>>(total, count);
    OK(cudaGetLastError());
    OK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got, want);
    return pass();
}
