// A wait gives the error of a failed kernel, even if one that waited for its result can't be ended.
// skip: rusticl oclgrind (kernels don't run side by side there)
#include "check.h"

__global__ void consume(volatile int *ready) {
    while (!*ready) {
    }
}
__global__ void produce(int *ready, bool is_good) {
    if (!is_good) __trap();
    *ready = 1;
}

int main() {
    int *ready, seen;
    cudaStream_t producer;
    OK(cudaStreamCreateWithFlags(&producer, cudaStreamNonBlocking));
    OK(cudaMalloc(&ready, sizeof *ready));
    produce<<<1, 1, 0, producer>>>(ready, true);
    OK(cudaMemsetAsync(ready, 0, sizeof *ready, producer));
    OK(cudaDeviceSynchronize());

    consume<<<1, 1>>>(ready);
    produce<<<1, 1, 0, producer>>>(ready, false);
    CHECK_EQ(cudaMemcpy(&seen, ready, sizeof seen, cudaMemcpyDeviceToHost), cudaErrorLaunchFailure);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    CHECK_EQ(cudaFree(ready), cudaErrorLaunchFailure);
    return pass();
}
