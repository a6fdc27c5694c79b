// A scan's blocks wait only for earlier ones. So its grid is not taken for one that must be
// resident, in the lanes form, just because it is a multiple of the multiprocessors. Kernels that
// walk down an array in the same way, but wait for later blocks too, still get to run.
// also: direct
#include "check.h"

#include <vector>

enum { OWN = 1 << 20, WHOLE = 2 << 20 }; // what an entry's lower bits are the sum of

static __device__ int await(volatile int *entry) {
    int seen;
    while (!(seen = *entry)) {
    }
    return seen;
}

static __device__ void scan_tile(volatile int *entries, int tile) {
    int sum = tile;
    entries[tile] = OWN | sum;
    for (int i = tile - 1, seen = 0; i >= 0 && !(seen & WHOLE); i--)
        sum += (seen = await(&entries[i])) % OWN;
    entries[tile] = WHOLE | sum;
}

__global__ void scan(int *entries) { scan_tile(entries, blockIdx.x); }

__global__ void scan_twice_as_many(int *entries) {
    for (int tile = blockIdx.x; tile < 2 * gridDim.x; tile += gridDim.x) scan_tile(entries, tile);
}

__global__ void add_row(volatile int *entries, int *sums) {
    entries += blockIdx.y * gridDim.x;
    entries[blockIdx.x] = OWN | blockIdx.x;
    for (int i = gridDim.x - 1; i >= 0; i--) sums[blockIdx.x] += await(&entries[i]) % OWN;
}

int main() {
    int units, *entries;
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    int blocks = 2 * units;
    OK(cudaMalloc(&entries, 5 * blocks * sizeof(int)));
    OK(cudaMemset(entries, 0, 5 * blocks * sizeof(int)));
    scan<<<blocks, 1>>>(entries);
    scan_twice_as_many<<<blocks, 1>>>(entries + blocks);
    add_row<<<blocks, 1>>>(entries + 3 * blocks, entries + 4 * blocks);
    std::vector<int> got(5 * blocks);
    OK(cudaMemcpy(got.data(), entries, got.size() * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < blocks; i++) CHECK_EQ(got[i], WHOLE | i * (i + 1) / 2);
    for (int i = 0; i < 2 * blocks; i++) CHECK_EQ(got[blocks + i], WHOLE | i * (i + 1) / 2);
    for (int i = 0; i < blocks; i++) CHECK_EQ(got[4 * blocks + i], blocks * (blocks - 1) / 2);
    return pass();
}
