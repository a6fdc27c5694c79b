// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// Threads that wait for each other by polling memory all make progress: on a lock, on another
// warp's flag, and on an earlier block's total.
#include "check.h"

const int threads = 80, blocks = 6;

struct Data {
    int lock, locked_sum;
    int seats, seated_sum;
    int relayed[threads];
    int totals[blocks];
};

__global__ void take_turns(Data *data) {
    while (atomicCAS(&data->lock, 0, 1) != 0) continue;
    __threadfence();
    volatile int *sum = &data->locked_sum;
    *sum = *sum + threadIdx.x;
    __threadfence();
    atomicExch(&data->lock, 0);
}

// One warp at a time has the seat, and synchronises while it is there.
__global__ void share_seat(Data *data) {
    if (threadIdx.x % 32 == 0)
        while (atomicAdd(&data->seats, 1) > 0) atomicSub(&data->seats, 1);
    int last = __shfl_sync(~0u, threadIdx.x, 31);
    if (threadIdx.x % 32 != 0) return;
    atomicAdd(&data->seated_sum, last);
    atomicSub(&data->seats, 1);
}

// Each warp waits for the one after it, so the first to start is the last to finish.
__global__ void relay(Data *data) {
    __shared__ volatile int baton;
    if (threadIdx.x == 0) baton = 2;
    __syncthreads();
    int warp = threadIdx.x / 32;
    while (baton % 10 != warp) continue;
    data->relayed[threadIdx.x] = baton;
    __syncwarp();
    if (threadIdx.x % 32 == 0) baton = baton + 99;
}

__global__ void chain(Data *data) {
    __shared__ int before;
    volatile int *totals = data->totals;
    if (threadIdx.x == 0) {
        int seen = 0;
        while (blockIdx.x > 0 && (seen = totals[blockIdx.x - 1]) == 0) continue;
        before = seen;
    }
    __syncthreads();
    if (threadIdx.x == threads - 1) totals[blockIdx.x] = before + 1 + blockIdx.x;
}

int main() {
    Data got = {}, *data;
    OK(cudaMalloc(&data, sizeof got));
    OK(cudaMemset(data, 0, sizeof got));
    take_turns<<<2, threads>>>(data);
    share_seat<<<1, 64>>>(data);
    relay<<<1, threads>>>(data);
    chain<<<blocks, threads>>>(data);
    OK(cudaMemcpy(&got, data, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got.locked_sum, threads * (threads - 1));
    CHECK_EQ(got.seated_sum, 31 + 63);
    for (int t = 0; t < threads; t++) CHECK_EQ(got.relayed[t], 2 + 99 * (2 - t / 32));
    for (int b = 0; b < blocks; b++) CHECK_EQ(got.totals[b], (b + 1) * (b + 2) / 2);
    return pass();
}
