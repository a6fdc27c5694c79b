// flags: -arch=sm_90 --extended-lambda
// also: rusticl
// libcu++'s ways to synchronise threads, and a sample of its types and functions.
#include "check.h"
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/ptx>
#include <cuda/semaphore>
#include <cuda/std/bit>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/variant>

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

struct Turns {
    cuda::binary_semaphore<cuda::thread_scope_block> lock{1};
    cuda::latch<cuda::thread_scope_block> finished{THREADS};
    int sum = 0, total = 0;
};

// One thread of each warp adds to a plain variable, under a lock.
__global__ void take_turns(Turns *turns) {
    if (cuda::ptx::get_sreg_laneid() == 0) {
        turns->lock.acquire();
        turns->sum += threadIdx.x;
        turns->lock.release();
    }
    turns->finished.arrive_and_wait();
    cuda::atomic_ref<int, cuda::thread_scope_device>(turns->total).fetch_add(turns->sum);
}

template <class Function> __global__ void tabulate(cuda::std::span<int> values, Function function) {
    cuda::std::optional<int> value = function(threadIdx.x);
    cuda::std::variant<float, int> either = *value;
    values[threadIdx.x] = cuda::std::get<int>(either);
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

    Turns *turns;
    OK(cudaMallocManaged(&turns, sizeof *turns));
    take_turns<<<1, THREADS>>>(new (turns) Turns);
    OK(cudaDeviceSynchronize());
    CHECK_EQ(turns->total, THREADS * (32 + 64));

    auto eighths =
        cuda::proclaim_return_type<int>([] __device__(int i) { return cuda::ceil_div(i, 8); });
    tabulate<<<cuda::ceil_div(THREADS, 128), THREADS>>>(
        cuda::std::span<int>(sums, THREADS),
        cuda::proclaim_return_type<int>([eighths] __device__(unsigned i) {
            return eighths(i) + 100 * cuda::std::popcount(i);
        }));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) CHECK_EQ(sums[i], (i + 7) / 8 + 100 * __builtin_popcount(i));
    return pass();
}
