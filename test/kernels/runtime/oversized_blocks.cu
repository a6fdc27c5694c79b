// environment: COCL_MAX_GROUP=256
// also: oclgrind
// A block with barriers that is larger than any work-group. On a GPU, its warps are then shared
// among work-items.
#include <initializer_list>

#include "check.h"

__global__ void sum_and_count(int *results) {
    __shared__ int sums[1024];
    int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    int count = blockDim.x * blockDim.y * blockDim.z, lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    sums[rank] = rank + (lane != rank % 32);
    int odd = __syncthreads_count(rank % 2);
    for (int span = 512; span; span /= 2) {
        if (rank < span && rank + span < count) sums[rank] += sums[rank + span];
        __syncthreads();
    }
    if (rank == count - 1) results[0] = sums[0], results[1] = odd;
}

__global__ void leave_early(int *results, int staying) {
    __shared__ int numbers[1024];
    int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    if (rank >= staying) return;
    numbers[rank] = rank;
    __syncthreads();
    atomicAdd(results + 2, numbers[staying - 1 - rank] * (rank % 3));
}

__global__ void use_warps(int *results) {
    __shared__ int sums[32];
    int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    int count = blockDim.x * blockDim.y * blockDim.z, sum = rank,
        voters = __popc(__ballot_sync(~0u, rank % 3 == 0));
    for (int span = 16; span; span /= 2) sum += __shfl_down_sync(~0u, sum, span);
    if (rank % 32 == 0) sums[rank / 32] = sum, atomicAdd(results + 4, voters);
    __syncthreads();
    if (rank >= 32) return;
    sum = rank < (count + 31) / 32 ? sums[rank] : 0;
    for (int span = 16; span; span /= 2) sum += __shfl_xor_sync(~0u, sum, span);
    if (rank == 21) results[3] = sum;
}

int main() {
    int *d_results, results[5], staying = 301, weighted = 0;
    for (int i = 0; i < staying; i++) weighted += (staying - 1 - i) * (i % 3);
    OK(cudaMalloc(&d_results, sizeof results));
    for (dim3 block : {dim3(32, 32), dim3(7, 11, 13)}) {
        int count = block.x * block.y * block.z;
        OK(cudaMemset(d_results, 0, sizeof results));
        sum_and_count<<<1, block>>>(d_results);
        leave_early<<<1, block>>>(d_results, staying);
        use_warps<<<1, block>>>(d_results);
        OK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
        CHECK_EQ(results[0], count * (count - 1) / 2);
        CHECK_EQ(results[1], count / 2);
        CHECK_EQ(results[2], weighted);
        CHECK_EQ(results[3], results[0]);
        CHECK_EQ(results[4], (count + 2) / 3);
    }
    return pass();
}
