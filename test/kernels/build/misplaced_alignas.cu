// nvcc takes alignas after a memory space, and a bare return from a function that has a result.
#include "check.h"

__device__ alignas(64) char flags[3];
__constant__ alignas(float4) char table[3];

__global__ void find_misalignment(size_t *result) {
    __shared__ char odd[3];
    __shared__ alignas(alignof(float4)) char cells[5];
    odd[threadIdx.x] = cells[threadIdx.x] = 1;
    *result = (size_t)flags % 64 + (size_t)table % 16 + (size_t)cells % 16 + odd[0] - cells[0];
}

static int set_unless(bool skip, int *value) {
    if (skip) return;
    return *value = 2;
}

int main() {
    size_t *result;
    OK(cudaMallocManaged(&result, sizeof *result));
    *result = 1;
    find_misalignment<<<1, 1>>>(result);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*result, 0);
    int value = 1;
    set_unless(true, &value);
    CHECK_EQ(value, 1);
    return pass();
}
