// Barriers across a grid. In each step a thread takes a value from the next block and adds one.
#include "bench.h"

#include <cooperative_groups.h>

namespace {

constexpr int STEPS = 50;

__global__ void pass_along(int *from, int *to) {
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    int i = grid.thread_rank(), n = grid.size();
    for (int step = 0; step < STEPS; step++) {
        to[i] = from[(i + blockDim.x) % n] + 1;
        grid.sync();
        int *last = from;
        from = to, to = last;
    }
}

void measure_grid(const char *label, int blocks) {
    DeviceArray<int> first(blocks * 256), second(blocks * 256);
    int *from = first, *to = second, runs = 0;
    void *arguments[] = {&from, &to};
    measure(label, 4, [&] {
        expect_success(cudaLaunchCooperativeKernel((void *)pass_along, blocks, 256, arguments));
        runs++;
    });
    for (int i : samples(blocks * 256)) expect_equal(first.at(i), runs * STEPS);
}

} // namespace

BENCHMARK(grid_sync) {
    int units, each;
    expect_success(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    expect_success(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, pass_along, 256, 0));
    measure_grid("grid_sync_two_blocks", 2);
    measure_grid("grid_sync_full", units * (each < 4 ? each : 4));
}
