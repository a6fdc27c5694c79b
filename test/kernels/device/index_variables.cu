// threadIdx and its like are variables: they can be copied, passed by reference, and indexed.
#include "check.h"

__device__ __noinline__ const uint3 &either(bool thread) { return thread ? threadIdx : blockIdx; }

__global__ void record(unsigned *out, int axis) {
    dim3 size(blockDim);
    auto place = threadIdx;
    place.x += size.x * (place.y + size.y * blockIdx.z);
    out[place.x] = 100 * (&threadIdx.x)[axis] + 10 * either(axis == 0).z + (&gridDim)->z;
}

int main() {
    unsigned *out, got[24];
    OK(cudaMalloc(&out, sizeof got));
    record<<<dim3(1, 1, 4), dim3(2, 3)>>>(out, 1);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 24; i++) CHECK_EQ(got[i], 100 * (i / 2 % 3) + 10 * (i / 6) + 4);
    return pass();
}
