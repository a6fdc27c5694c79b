// The host never sees a kernel's flag before its data, even if a wait for another stream is what
// brings the flag back from the device.
// also: copying
#include "check.h"

// In device memory: how far the two streams have got.
enum { STARTED, ANNOUNCED, FINISHED };

__global__ void store(int *to, int value) { *to = value; }

__global__ void announce(int *data, volatile int *flag, volatile int *stage) {
    *data = 2;
    __threadfence_system();
    *flag = 1;
    __threadfence();
    *stage = ANNOUNCED;
    while (*stage != FINISHED) {
    }
}

__global__ void follow(volatile int *flag, volatile int *stage) {
    while (*stage != ANNOUNCED) {
    }
    *flag = 1;
}

int main() {
    int *earlier, *data, *stage, *flags;
    cudaStream_t first, second;
    OK(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
    OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    // These are large enough to lie apart.
    OK(cudaMallocHost(&earlier, 1 << 20));
    OK(cudaMallocHost(&data, 1 << 20));
    OK(cudaMallocHost(&flags, 2 * sizeof(int)));
    OK(cudaMalloc(&stage, sizeof(int)));
    // Under CUDA too, a kernel's first launch may wait for those that are running.
    store<<<1, 1>>>(earlier, 0);
    store<<<1, 1>>>(stage, ANNOUNCED);
    follow<<<1, 1>>>(flags + 1, stage);
    store<<<1, 1>>>(stage, STARTED);
    OK(cudaDeviceSynchronize());
    *data = flags[0] = 0;

    store<<<1, 1, 0, first>>>(earlier, 1);
    announce<<<1, 1, 0, first>>>(data, flags, stage);
    follow<<<1, 1, 0, second>>>(flags + 1, stage);
    OK(cudaStreamSynchronize(second));
    while (!*(volatile int *)flags) {
    }
    CHECK_EQ(*earlier, 1);
    CHECK_EQ(*data, 2);

    store<<<1, 1, 0, second>>>(stage, FINISHED);
    OK(cudaDeviceSynchronize());
    return pass();
}
