// also: rusticl-specialised
// environment: COCL_IGNORES_LOCAL_SIZES=1
// Each launch gets all the dynamic shared memory that it asks for, though an earlier one of the
// same kernel asked for less. Zink keeps the first size, so this runs the workaround for that.
#include <initializer_list>

#include "check.h"

__global__ void reverse(int *sums, int count) {
    extern __shared__ int tile[];
    for (int i = threadIdx.x; i < count; i += blockDim.x) tile[i] = i;
    __syncthreads();
    int sum = 0;
    for (int i = threadIdx.x; i < count; i += blockDim.x) sum += tile[count - 1 - i];
    for (int step = 16; step; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % 32 == 0) atomicAdd(&sums[blockIdx.x], sum);
}

int main() {
    enum { BLOCKS = 3 };
    int *sums, got[BLOCKS];
    OK(cudaMalloc(&sums, sizeof got));
    for (int count : {64, 257, 3000, 100}) {
        OK(cudaMemset(sums, 0, sizeof got));
        reverse<<<BLOCKS, 64, count * sizeof(int)>>>(sums, count);
        OK(cudaMemcpy(got, sums, sizeof got, cudaMemcpyDeviceToHost));
        for (int sum : got) CHECK_EQ(sum, count * (count - 1) / 2);
    }
    OK(cudaFree(sums));
    return pass();
}
