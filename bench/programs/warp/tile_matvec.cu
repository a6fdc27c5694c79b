// A matrix times a vector, with a cooperative-groups tile of 16 threads for each row.
#include "bench.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void multiply_by_tiles(const float *matrix, const float *x, float *y, int width) {
    cg::thread_block_tile<16> tile = cg::tiled_partition<16>(cg::this_thread_block());
    int row = blockIdx.x * tile.meta_group_size() + tile.meta_group_rank();
    float sum = 0;
    for (int i = tile.thread_rank(); i < width; i += tile.size())
        sum += matrix[row * width + i] * x[i];
    for (int offset = tile.size() / 2; offset > 0; offset /= 2) sum += tile.shfl_down(sum, offset);
    if (tile.thread_rank() == 0) y[row] = sum;
}

BENCHMARK(tile_matvec) {
    int rows = scaled(64 << 10), width = 192;
    std::vector<float> matrix = random_floats(rows * width), x = random_floats(width);
    DeviceArray<float> d_matrix(matrix), d_x(x), d_y(rows);
    measure(100, [&] { multiply_by_tiles<<<rows / 16, 256>>>(d_matrix, d_x, d_y, width); });
    for (int row : samples(rows)) {
        double sum = 0;
        for (int i = 0; i < width; i++) sum += matrix[row * width + i] * x[i];
        expect_near(d_y.at(row), sum, 1e-5);
    }
}
