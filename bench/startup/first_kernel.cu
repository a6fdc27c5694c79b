// The shortest CUDA program that runs a kernel and checks it.
#include "process.h"

__global__ void answer(int *out) { *out = 42; }

int main() {
    int *device, result = 0;
    cudaMalloc(&device, sizeof result);
    answer<<<1, 1>>>(device);
    cudaMemcpy(&result, device, sizeof result, cudaMemcpyDeviceToHost);
    report_start_up();
    return result == 42 ? 0 : 1;
}
