// Cooperative groups within a block: ranks, syncs, shuffles, votes and reductions on tiles of 32,
// 16 and 8 threads, also when only some tiles take part, and groups of coalesced threads.
#include "check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

const int threads = 96, results = 11;

template <int Size> __global__ void tiles(const int *in, int *out) {
    __shared__ int shared[threads];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(block);
    int t = block.thread_rank(), rank = tile.thread_rank(), value = in[t];
    out += t * results;
    out[0] = 10000 * tile.meta_group_size() + 100 * tile.meta_group_rank() + rank;
    out[1] = tile.shfl(value, 3);
    out[2] = tile.shfl_down(value, 2);
    out[3] = tile.any(t == 41) != 0;
    out[4] = tile.all(t != 70) != 0;
    out[5] = tile.ballot(value & 1);
    out[6] = cg::reduce(tile, value, cg::plus<int>());
    out[7] = (int)(2 * cg::reduce(tile, value * 0.5f, cg::greater<float>()));
    out[8] = -1;
    if (tile.meta_group_rank() % 2) out[8] = cg::reduce(tile, value, cg::bit_xor<int>());
    shared[t] = value;
    tile.sync();
    out[9] = shared[t - rank + Size - 1 - rank];
    block.sync();
    out[10] = shared[block.size() - 1 - t];
}

// However the threads are grouped, each one that takes the branch gets its own slot.
__global__ void coalesced(const int *in, int *counters, int *slots) {
    int t = threadIdx.x;
    slots[t] = -1;
    if (in[t] % 3 == 0) {
        cg::coalesced_group group = cg::coalesced_threads();
        int first = 0, sum = cg::reduce(group, in[t], cg::plus<int>());
        if (group.thread_rank() == 0) {
            first = atomicAdd(&counters[0], (int)group.size());
            atomicAdd(&counters[1], sum);
        }
        slots[t] = group.shfl(first, 0) + group.thread_rank();
    }
}

template <int Size> static void check_tiles(const int *in, const int *d_in, int *out) {
    int got[threads][results];
    tiles<Size><<<1, dim3(12, 8)>>>(d_in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) {
        int rank = t % Size, index = t / Size, sum = 0, largest = 0, parity = 0;
        const int *tile = in + t - rank;
        unsigned odd = 0;
        for (int k = 0; k < Size; k++) {
            sum += tile[k], parity ^= tile[k], odd |= (tile[k] & 1u) << k;
            if (tile[k] > largest) largest = tile[k];
        }
        const int want[results] = {10000 * (threads / Size) + 100 * index + rank,
                                   tile[3],
                                   tile[rank + 2 < Size ? rank + 2 : rank],
                                   index == 41 / Size,
                                   index != 70 / Size,
                                   (int)odd,
                                   sum,
                                   largest,
                                   index % 2 ? parity : -1,
                                   tile[Size - 1 - rank],
                                   in[threads - 1 - t]};
        for (int k = 0; k < results; k++)
            if (got[t][k] != want[k])
                FAIL("size %d, thread %d, result %d is %d, want %d", Size, t, k, got[t][k],
                     want[k]);
    }
}

__global__ void partition(unsigned size) { cg::tiled_partition(cg::this_thread_block(), size); }

int main() {
    int in[threads], *d_in, *out;
    unsigned state = 11;
    for (int &value : in) value = next_random(&state) % 10000;
    OK(cudaMalloc(&d_in, sizeof in));
    OK(cudaMalloc(&out, threads * results * sizeof(int)));
    OK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
    check_tiles<32>(in, d_in, out);
    check_tiles<16>(in, d_in, out);
    check_tiles<8>(in, d_in, out);

    int got[2 + threads], *slots = got + 2, uses[threads] = {}, count = 0, sum = 0;
    OK(cudaMemset(out, 0, sizeof got));
    coalesced<<<1, threads>>>(d_in, out, out + 2);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int value : in)
        if (value % 3 == 0) count++, sum += value;
    CHECK_EQ(got[0], count);
    CHECK_EQ(got[1], sum);
    for (int t = 0; t < threads; t++) {
        if (in[t] % 3)
            CHECK_EQ(slots[t], -1);
        else
            CHECK(slots[t] >= 0 && slots[t] < count && uses[slots[t]]++ == 0);
    }

    partition<<<1, 64>>>(64); // A size that is not a template argument is at most a warp.
    CHECK(cudaDeviceSynchronize() != cudaSuccess);
    return pass();
}
