// flags: -arch=sm_52
// Ways in which old code relies on a warp's lanes running in step, besides loads and stores of a
// neighbour's element.
#include "check.h"

#include <initializer_list>
#include <stdint.h>

const int threads = 64;

// Every lane names the same element, which one of them writes.
template <typename Word> __global__ void broadcast(int *out) {
    __shared__ Word slots[threads / 32];
    int warp = threadIdx.x / 32, sum = 0;
    for (int turn = 0; turn < 2; turn++) {
        if (threadIdx.x % 32 == 31 - turn) slots[warp] = threadIdx.x;
        sum += slots[warp];
    }
    out[threadIdx.x] = sum;
}

struct Best {
    int value, index;
};

__global__ void copies(int *out) {
    __shared__ Best best[threads];
    int t = threadIdx.x;
    __shared__ Best staged[threads];
    staged[t] = {t, -t};
    __syncthreads();
    best[t] = staged[t];
    staged[t] = best[t ^ 31];
    __syncthreads();
    out[t] = staged[t].value - staged[t].index;
}

__global__ void counts(int *out) {
    __shared__ int totals[threads];
    int t = threadIdx.x;
    totals[t] = 0;
    __syncthreads();
    atomicAdd(&totals[t / 32], t % 32);
    out[t] = totals[t / 32];
}

__global__ void realigned(int *out) {
    extern __shared__ char bytes[];
    volatile int *tile = (int *)(((uintptr_t)bytes + 63) & ~(uintptr_t)63);
    tile[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = tile[threadIdx.x ^ 31];
}

__global__ void global_sum(volatile int *out) {
    int t = threadIdx.x, lane = t % 32;
    out[t] = t;
    for (int step = 1; step < 32; step *= 2)
        if (lane >= step) out[t] += out[t - step];
}

__device__ volatile int mailboxes[threads / 32];

__global__ void global_broadcast(int *out) {
    if (threadIdx.x % 32 == 31) mailboxes[threadIdx.x / 32] = threadIdx.x;
    out[threadIdx.x] = mailboxes[threadIdx.x / 32];
}

int main() {
    int *out;
    OK(cudaMallocManaged(&out, threads * sizeof *out));
    for (auto kernel : {broadcast<volatile int>, broadcast<int>}) {
        kernel<<<1, threads>>>(out);
        OK(cudaDeviceSynchronize());
        for (int t = 0; t < threads; t++) CHECK_EQ(out[t], 2 * (t | 31) - 1);
    }

    copies<<<1, threads>>>(out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], 2 * (t ^ 31));

    counts<<<1, threads>>>(out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], 31 * 16);

    realigned<<<1, threads, threads * sizeof(int) + 64>>>(out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], t ^ 31);

    global_sum<<<1, threads>>>(out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], (t + (t & ~31)) * (t % 32 + 1) / 2);

    global_broadcast<<<1, threads>>>(out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; t++) CHECK_EQ(out[t], t | 31);
    return pass();
}
