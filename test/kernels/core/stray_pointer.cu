// skip: rusticl oclgrind (following a stray pointer is their own business)
// A kernel that follows a null pointer fails its launch, and the process lives.
#include "check.h"

__global__ void follow(int **rows, int *optional) {
    rows[threadIdx.x][0] = optional ? *optional : 5;
}

int main() {
    int **rows, *cell, got = 0;
    OK(cudaMalloc(&cell, sizeof got));
    OK(cudaMalloc(&rows, 2 * sizeof cell));
    int *host[2] = {cell, nullptr};
    OK(cudaMemcpy(rows, host, sizeof host, cudaMemcpyHostToDevice));
    follow<<<1, 1>>>(rows, nullptr);
    OK(cudaMemcpy(&got, cell, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got, 5);
    follow<<<1, 2>>>(rows, nullptr);
    CHECK_EQ(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    return pass();
}
