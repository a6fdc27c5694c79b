// Transposes a matrix through a padded tile, so that reads and writes both coalesce.
#include "bench.h"

__global__ void transpose_tiles(const float *__restrict__ in, float *__restrict__ out, int n) {
    __shared__ float tile[32][33];
    int left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int row = threadIdx.y; row < 32; row += blockDim.y)
        tile[row][threadIdx.x] = in[(top + row) * n + left + threadIdx.x];
    __syncthreads();
    for (int row = threadIdx.y; row < 32; row += blockDim.y)
        out[(left + row) * n + top + threadIdx.x] = tile[threadIdx.x][row];
}

BENCHMARK(transpose) {
    int n = scaled_side(4096, 2);
    std::vector<float> in = random_floats(n * n);
    DeviceArray<float> d_in(in), d_out(n * n);
    measure(80, [&] { transpose_tiles<<<dim3(n / 32, n / 32), dim3(32, 8)>>>(d_in, d_out, n); });
    for (int i : samples(n * n)) expect_near(d_out.at(i), in[i % n * n + i / n], 0);
}
