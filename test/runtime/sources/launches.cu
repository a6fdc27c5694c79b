// Launches in the way that its argument names, and prints the first error.
#include <string>
#include <unistd.h>

#include "../../kernels/check.h"

__global__ void reverse(int *numbers) {
    __shared__ int copy[1024];
    copy[threadIdx.x] = numbers[threadIdx.x];
    __syncthreads();
    numbers[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

int main(int, char **argv) {
    std::string how = argv[1];
    int *d_numbers, numbers[1024], grid, block;
    for (int i = 0; i < 1024; i++) numbers[i] = i;
    OK(cudaMalloc(&d_numbers, 1 << 24));
    OK(cudaMemset(d_numbers, 0, 1 << 24));
    OK(cudaMemcpy(d_numbers, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, reverse));
    if (how != "suggested") block = how == "large" ? 1024 : 64;
    reverse<<<1, block>>>(d_numbers);
    cudaError_t status = cudaDeviceSynchronize();
    if (how == "many")
        for (int i = 0; i < 1000; i++) reverse<<<1, block>>>(d_numbers);
    // With no later call, the last launch must still be flushed.
    if (how == "unwaited") {
        for (int i = 0; i < 2; i++) reverse<<<1, block>>>(d_numbers);
        while (system("tail -n 1 calls | grep -q flush") != 0) usleep(1000);
    }
    if (!status) status = cudaMemcpy(numbers, d_numbers, sizeof numbers, cudaMemcpyDeviceToHost);
    for (int i = 0; !status && i < block; i++) CHECK_EQ(numbers[i], block - 1 - i);
    puts(cudaGetErrorName(status));
    return pass();
}
