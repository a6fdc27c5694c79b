// While a kernel spins, kernels that have run before may follow one that can fail. They run if it
// succeeds, even if the spinning kernel is waiting for them, and they are skipped if it fails.
// also: shortcuts
#include "check.h"

__global__ void spin(volatile int *flag) {
    while (!*flag) {
    }
}
__global__ void risk(int fails) {
    if (fails) __trap();
}
__global__ void store(int *to, int value) { *to = value; }

int main() {
    int *flag, *one, *mark;
    cudaStream_t spinning, working, other;
    for (cudaStream_t *stream : {&spinning, &working, &other})
        OK(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
    OK(cudaMalloc(&flag, sizeof *flag));
    OK(cudaMallocHost(&one, sizeof *one));
    OK(cudaMallocHost(&mark, sizeof *mark));
    *one = 1;
    // Under CUDA too, a kernel's first launch may wait for those that are running.
    store<<<1, 1>>>(mark, 0);
    store<<<1, 1>>>(flag, 0);
    risk<<<1, 1>>>(0);
    OK(cudaDeviceSynchronize());

    spin<<<1, 1, 0, spinning>>>(flag);
    risk<<<1, 1, 0, working>>>(0);
    store<<<1, 1, 0, working>>>(mark, 7);
    store<<<1, 1, 0, working>>>(flag, 1);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*mark, 7);

    OK(cudaMemset(flag, 0, sizeof *flag));
    OK(cudaDeviceSynchronize());
    spin<<<1, 1, 0, spinning>>>(flag);
    risk<<<1, 1, 0, working>>>(1);
    store<<<1, 1, 0, working>>>(mark, 8);
    cudaMemcpyAsync(flag, one, sizeof *flag, cudaMemcpyHostToDevice, other);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    CHECK_EQ(*mark, 7);
    return pass();
}
