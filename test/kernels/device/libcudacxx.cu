// libcu++'s atomics, barriers and pipelines, in the portable form that the default -arch selects.
#include "check.h"
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

const int THREADS = 96, ROUNDS = 3;

__global__ void sum_reversed(const int *input, int *sums, cuda::atomic<int> *total) {
    __shared__ int staged[THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0) init(&barrier, THREADS);
    __syncthreads();
    auto pipeline = cuda::make_pipeline();
    int sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        pipeline.producer_acquire();
        cuda::memcpy_async(staged + threadIdx.x, input + round * THREADS + threadIdx.x, sizeof(int),
                           pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        barrier.arrive_and_wait();
        sum += staged[THREADS - 1 - threadIdx.x];
        barrier.wait(barrier.arrive());
        pipeline.consumer_release();
    }
    sums[threadIdx.x] = sum;
    total->fetch_add(1);
}

int main() {
    int *input, *sums;
    cuda::atomic<int> *total;
    OK(cudaMallocManaged(&input, ROUNDS * THREADS * sizeof(int)));
    OK(cudaMallocManaged(&sums, THREADS * sizeof(int)));
    OK(cudaMallocManaged(&total, sizeof *total));
    for (int i = 0; i < ROUNDS * THREADS; i++) input[i] = i;
    total->store(0);
    sum_reversed<<<1, THREADS>>>(input, sums, total);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) CHECK_EQ(sums[i], 3 * (2 * THREADS - 1 - i));
    CHECK_EQ(total->load(), THREADS);
    return pass();
}
