// A kernel waits for the host's flag in a loop with a bound, and leaves by way of device memory.
// Prints the status of the launch.
#include <stdio.h>

__global__ void worker(volatile int *flags, int *stopped) {
    flags[0] = 1;
    for (long long turn = 0; turn < 1LL << 34 && !*stopped; turn++) {
        if (flags[1]) *stopped = 1;
        __nanosleep(100);
    }
}

int main() {
    volatile int *flags;
    int *stopped;
    cudaMallocHost((void **)&flags, 2 * sizeof(int));
    cudaMalloc(&stopped, sizeof(int));
    cudaMemset(stopped, 0, sizeof(int));
    flags[0] = flags[1] = 0;
    worker<<<1, 1>>>(flags, stopped);
    while (!flags[0]) {
    }
    flags[1] = 1;
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
