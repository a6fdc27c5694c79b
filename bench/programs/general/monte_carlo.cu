// Counts random points inside a circle, with a generator of 64-bit arithmetic.
#include "bench.h"

struct SplitMix {
    uint64_t state;

    __host__ __device__ uint64_t next() {
        uint64_t z = state += 0x9e3779b97f4a7c15ull;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ull;
        z = (z ^ (z >> 27)) * 0x94d049bb133111ebull;
        return z ^ (z >> 31);
    }
};

__host__ __device__ inline int hits_in_circle(uint64_t seed, int draws) {
    SplitMix generator = {seed};
    int hits = 0;
    for (int i = 0; i < draws; i++) {
        uint64_t bits = generator.next(), x = bits >> 33, y = bits & 0x7fffffff;
        hits += x * x + y * y < 1ull << 62;
    }
    return hits;
}

__global__ void count_hits(int *hits, uint64_t seed, int draws) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    hits[i] = hits_in_circle(seed + i, draws);
}

BENCHMARK(monte_carlo) {
    int n = scaled(1 << 20), draws = 200;
    DeviceArray<int> d_hits(n);
    measure(12, [&] { count_hits<<<n / 256, 256>>>(d_hits, 42, draws); });
    for (int i : samples(n)) expect_equal(d_hits.at(i), hits_in_circle(42 + i, draws));
}
