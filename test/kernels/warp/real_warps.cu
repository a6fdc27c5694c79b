// flags: -arch=sm_80
// also: subgroups subgroups-64 subgroups-8
// skip: direct resumable weak rusticl-direct (the other cases cover those)
// A warp is 32 threads in order of rank, whatever the block's shape and the device's sub-groups.
// Its lanes may come to one operation by different ways, and two warps may take different branches.
#include "check.h"

#include <initializer_list>

const int most_threads = 256;

struct Seen {
    int neighbour, far, sum, paired, looped;
    unsigned active, votes, equal;
};

__device__ int own_rank() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__global__ void together(Seen *all) {
    int rank = own_rank();
    Seen *seen = all + rank;
    seen->neighbour = __shfl_xor_sync(~0u, rank + 1, 1);
    seen->far = __shfl_down_sync(~0u, rank + 1, 17);
    seen->active = __activemask();
    seen->votes = __ballot_sync(~0u, rank % 3 == 0);
}

// Every second warp stays, less some of its lanes.
__global__ void after_exits(Seen *all) {
    int rank = own_rank();
    if (rank / 32 % 2 || rank % 5 == 1) return;
    all[rank].sum = __reduce_add_sync(~0u, rank);
    all[rank].equal = __match_any_sync(~0u, rank % 4);
}

__global__ void by_different_ways(Seen *all) {
    int rank = own_rank(), lane = rank % 32;
    if (lane % 2)
        all[rank].paired = __shfl_xor_sync(~0u, rank, 1) + 1000;
    else
        all[rank].paired = -__shfl_xor_sync(~0u, 2 * rank, 1);
        // Each lane comes here on another turn.
#pragma unroll 1
    for (int turn = 0; turn < 3; turn++)
        if (turn == lane % 3) all[rank].looped = __shfl_sync(~0u, 10 * rank + turn, 1);
}

int main() {
    Seen *seen, got[most_threads];
    OK(cudaMalloc(&seen, sizeof got));
    for (dim3 block : {dim3(96, 2), dim3(16, 16), dim3(5, 7, 2)}) {
        int threads = block.x * block.y * block.z;
        OK(cudaMemset(seen, 0, sizeof got));
        together<<<1, block>>>(seen);
        if (block.z > 1) {
            after_exits<<<1, block>>>(seen);
            by_different_ways<<<1, block>>>(seen);
        }
        OK(cudaMemcpy(got, seen, sizeof got, cudaMemcpyDeviceToHost));
        for (int rank = 0; rank < threads; rank++) {
            int lane = rank % 32, first = rank - lane;
            Seen want = {};
            for (int other = first; other < first + 32 && other < threads; other++) {
                unsigned bit = 1u << other % 32;
                want.active |= bit;
                want.votes |= other % 3 == 0 ? bit : 0;
                if (rank / 32 % 2 || rank % 5 == 1 || other % 5 == 1) continue;
                want.sum += other;
                want.equal |= other % 4 == rank % 4 ? bit : 0;
            }
            CHECK_EQ(got[rank].neighbour, (rank ^ 1) + 1);
            if (rank + 17 < threads) CHECK_EQ(got[rank].far, lane < 15 ? rank + 18 : rank + 1);
            CHECK_EQ(got[rank].active, want.active);
            CHECK_EQ(got[rank].votes, want.votes);
            if (block.z == 1) continue;
            CHECK_EQ(got[rank].sum, want.sum);
            CHECK_EQ(got[rank].equal, want.equal);
            CHECK_EQ(got[rank].paired, lane % 2 ? 2 * (rank - 1) + 1000 : -(rank + 1));
            CHECK_EQ(got[rank].looped, 10 * (first + 1) + 1);
        }
    }
    return pass();
}
