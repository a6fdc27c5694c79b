// A failure ends a kernel of another stream that was waiting for the failed kernel's result.
// skip: rusticl oclgrind (blocks don't pause there)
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
    int *ready, is_integrated;
    OK(cudaDeviceGetAttribute(&is_integrated, cudaDevAttrIntegrated, 0));
    cudaStream_t consumer, producer;
    OK(cudaStreamCreate(&consumer));
    OK(cudaStreamCreate(&producer));
    OK(cudaMalloc(&ready, sizeof *ready));
    produce<<<1, 1, 0, producer>>>(ready, true);
    // A GPU's blocks don't pause, so there the consumer is left nothing to wait for.
    OK(cudaMemset(ready, !is_integrated, sizeof *ready));
    consume<<<1, 1, 0, consumer>>>(ready);
    produce<<<1, 1, 0, producer>>>(ready, false);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    return pass();
}
