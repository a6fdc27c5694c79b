// flags: -arch=sm_80
// Scans, reductions and shuffles keep rank order in tiles narrower and wider than a warp and in
// partitions of scattered lanes, and a group's shared copy moves exactly the bytes asked for.
#include "check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
const int THREADS = 256;

struct Seen {
    int rank, size, group, inclusive, exclusive, last, any;
    double sum;
};
__device__ Seen seen[THREADS];

__host__ __device__ int value_of(int t) { return t * t % 23 - 9; }

template <class Group> __device__ void record(const Group &group, int t) {
    int value = value_of(t);
    seen[t] = {
        (int)group.thread_rank(),         (int)group.size(),
        (int)group.meta_group_rank(),     cg::inclusive_scan(group, value, cg::greater<int>()),
        cg::exclusive_scan(group, value), group.shfl(t, group.size() - 1),
        group.any(t == 100) != 0,         cg::reduce(group, value + 0.5, cg::plus<double>())};
}

// Only some of the tiles take part.
template <unsigned Size> __global__ void tiles() {
    cg::thread_block block = cg::this_thread_block();
    auto tile = cg::tiled_partition<Size>(cg::tiled_partition<128>(block));
    if (block.thread_rank() / Size != 2) record(tile, block.thread_rank());
}

__global__ void labelled() {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    record(cg::labeled_partition(warp, (int)threadIdx.x % 32 % 5), threadIdx.x);
}

__global__ void runs_of_scattered_lanes() {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    record(cg::tiled_partition(cg::binary_partition(warp, threadIdx.x % 2), 4), threadIdx.x);
}

// `key` is equal in the threads of a group, and negative in threads that are in none.
template <class Key, class Rank> void check_groups(void (*kernel)(), Key key, Rank group_rank) {
    Seen got[THREADS];
    kernel<<<1, THREADS>>>();
    OK(cudaGetLastError());
    OK(cudaMemcpyFromSymbol(got, seen, sizeof got));
    for (int t = 0; t < THREADS; t++) {
        if (key(t) < 0) continue;
        Seen want = {0, 0, group_rank(t), -100, 0, 0, key(t) == key(100), 0};
        for (int other = 0; other < THREADS; other++) {
            if (key(other) != key(t)) continue;
            want.size++, want.last = other, want.sum += value_of(other) + 0.5;
            if (other < t) want.rank++, want.exclusive += value_of(other);
            if (other <= t) want.inclusive = max(want.inclusive, value_of(other));
        }
        CHECK_EQ(got[t].rank, want.rank);
        CHECK_EQ(got[t].size, want.size);
        if (want.group >= 0) CHECK_EQ(got[t].group, want.group);
        CHECK_EQ(got[t].inclusive, want.inclusive);
        CHECK_EQ(got[t].exclusive, want.exclusive);
        CHECK_EQ(got[t].last, want.last);
        CHECK_EQ(got[t].any, want.any);
        CHECK_NEAR(got[t].sum, want.sum, 0);
    }
}

template <int Size> void check_tiles() {
    check_groups(
        tiles<Size>, [](int t) { return t / Size == 2 ? -1 : t / Size; },
        [](int t) { return t % 128 / Size; });
}

__device__ int sum_through(cg::thread_group group, const char *bytes, int count) {
    group.sync();
    int sum = 0;
    for (int i = group.thread_rank(); i < count; i += group.size()) sum += bytes[i];
    return sum;
}

__global__ void stage(const char *from, int count, int *sum) {
    __shared__ __align__(16) char staged[THREADS];
    cg::thread_block block = cg::this_thread_block();
    staged[threadIdx.x] = 0;
    block.sync();
    cg::memcpy_async(block, staged, from, count);
    cg::wait(block);
    atomicAdd(sum, sum_through(block, staged, THREADS));
}

int main() {
    check_tiles<8>();
    check_tiles<64>();
    check_groups(
        labelled, [](int t) { return t / 32 * 5 + t % 32 % 5; }, [](int) { return -1; });
    check_groups(
        runs_of_scattered_lanes, [](int t) { return t / 8 * 2 + t % 2; },
        [](int t) { return t % 32 / 8; });

    char *ones;
    int *sum, got;
    OK(cudaMalloc(&ones, 2 * THREADS));
    OK(cudaMalloc(&sum, sizeof got));
    OK(cudaMemset(ones, 1, 2 * THREADS));
    for (int count : {160, 100, 37}) {
        OK(cudaMemset(sum, 0, sizeof got));
        stage<<<1, THREADS>>>(ones, count, sum);
        OK(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
        CHECK_EQ(got, count);
    }
    return pass();
}
