// flags: -rdc=true
// Relocatable code: a kernel launches a kernel, and uses a function and a variable, of child.cu.
#include "check.h"

extern __device__ int offset;
__device__ int triple(int value);
__global__ void child(int *values, int first);

__global__ void parent(int *values) { child<<<1, 4>>>(values + 4 * threadIdx.x, triple(offset)); }

int main() {
    int *values, got[8], two = 2;
    OK(cudaMalloc(&values, sizeof got));
    OK(cudaMemcpyToSymbol(offset, &two, sizeof two));
    parent<<<1, 2>>>(values);
    OK(cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 8; i++) CHECK_EQ(got[i], 6 + i % 4 + 10);
    return pass();
}
