// Particles add their charge to the two nearest cells of a grid, by float atomics.
#include "bench.h"

__global__ void deposit(const float *position, int n, float *grid, int cells) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int cell = (int)floorf(position[i]);
    float share = position[i] - cell;
    atomicAdd(&grid[cell % cells], 1 - share);
    atomicAdd(&grid[(cell + 1) % cells], share);
}

BENCHMARK(charge_deposit) {
    int n = scaled(4 << 20), cells = n / 20;
    std::vector<float> position = random_floats(n, 0, cells);
    DeviceArray<float> d_position(position), d_grid(cells);
    measure(40, [&] {
        d_grid.clear();
        deposit<<<blocks_for(n, 256), 256>>>(d_position, n, d_grid, cells);
    });
    std::vector<double> want(cells);
    for (float at : position) {
        want[(int)at % cells] += 1 - (at - (int)at);
        want[((int)at + 1) % cells] += at - (int)at;
    }
    for (int i : samples(cells)) expect_near(d_grid.at(i), want[i], 1e-5);
}
