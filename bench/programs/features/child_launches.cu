// flags: -rdc=true
// Launches from kernels: many children of one parent, and a chain in which each launches the next.
#include "bench.h"

static __global__ void count_threads(int *count) { atomicAdd(count, 1); }

static __global__ void fan_out(int *count) {
    count_threads<<<2, 64, 0, cudaStreamFireAndForget>>>(count);
}

static __global__ void chain(int *count, int left) {
    ++*count;
    if (left > 1) chain<<<1, 1, 0, cudaStreamTailLaunch>>>(count, left - 1);
}

BENCHMARK(child_launches) {
    DeviceArray<int> count(1);
    int expected = 0;
    measure("many_children", 2, [&] {
        fan_out<<<4, 32>>>(count);
        expected += 4 * 32 * 2 * 64;
    });
    measure("chain_of_children", 2, [&] {
        chain<<<1, 1>>>(count, 20);
        expected += 20;
    });
    expect_equal(count.at(0), expected);
}
