// flags: -O2
// A running kernel and the host see each other's stores to mapped memory: the kernel says that it
// has started, and runs until the host raises a flag. Both waits are bounded.
#include "check.h"
#include <chrono>

__global__ void worker(volatile int *flags, int *stopped) {
    flags[0] = 1;
    __threadfence_system();
    for (long long turn = 0; turn < 1LL << 32 && !*stopped; turn++) {
        if (flags[1]) *stopped = 1;
        __nanosleep(100);
    }
}
int main() {
    volatile int *flags;
    int *stopped, got;
    OK(cudaHostAlloc((void **)&flags, 2 * sizeof(int), cudaHostAllocMapped));
    OK(cudaMalloc(&stopped, sizeof(int)));
    OK(cudaMemset(stopped, 0, sizeof(int)));
    flags[0] = flags[1] = 0;
    worker<<<1, 1>>>(flags, stopped);
    cudaStreamQuery(0);
    auto end = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (!flags[0] && std::chrono::steady_clock::now() < end) {
    }
    flags[1] = 1;
    OK(cudaMemcpy(&got, stopped, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got, 1);
    return pass();
}
