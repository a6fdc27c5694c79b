// flags: -arch=sm_90
// A cooperative group copies with libcu++'s memcpy_async, and waits at a barrier or in a pipeline.
// libcu++ declares some of the groups' classes itself, so it comes first.
#include <cuda/barrier>
#include <cuda/pipeline>

#include "check.h"
#include <cooperative_groups.h>

const int THREADS = 64, ROUNDS = 4, BYTES = THREADS * sizeof(int);

__global__ void add_tiles(const int *in, int *out) {
    __shared__ alignas(16) int first[THREADS], stages[2][THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cooperative_groups::this_thread_block();
    cooperative_groups::thread_block_tile<32> warp = cooperative_groups::tiled_partition<32>(block);
    static_assert(cuda::is_thread_block_group_v<decltype(block)> &&
                  cuda::is_warp_group_v<decltype(warp)>);
    if (threadIdx.x == 0) init(&barrier, THREADS);
    sync(block);
    cuda::memcpy_async(block, first, in, cuda::aligned_size_t<16>(BYTES), barrier);
    barrier.arrive_and_wait();
    int sum = first[THREADS - 1 - threadIdx.x];
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int round = 0; round < ROUNDS; round++) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, stages[round % 2], in + round * THREADS, BYTES, pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        sum += stages[round % 2][thread_rank(warp) + 32];
        pipeline.consumer_release();
    }
    out[threadIdx.x] = sum;
}

int main() {
    int *in, *out;
    OK(cudaMallocManaged(&in, ROUNDS * BYTES));
    OK(cudaMallocManaged(&out, BYTES));
    for (int i = 0; i < ROUNDS * THREADS; i++) in[i] = i * i;
    add_tiles<<<1, THREADS>>>(in, out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < THREADS; t++) {
        int sum = in[THREADS - 1 - t];
        for (int round = 0; round < ROUNDS; round++) sum += in[round * THREADS + t % 32 + 32];
        CHECK_EQ(out[t], sum);
    }
    return pass();
}
