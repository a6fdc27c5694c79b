// A 7x7 convolution with clamped edges and its weights in constant memory.
#include "bench.h"

__constant__ float filter_weights[15 * 15];

__host__ __device__ inline float filtered(const float *image, const float *weights, int x, int y,
                                          int side, int radius) {
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            int row = min(max(y + dy, 0), side - 1), column = min(max(x + dx, 0), side - 1);
            sum += image[row * side + column] *
                   weights[(dy + radius) * (2 * radius + 1) + dx + radius];
        }
    return sum;
}

__global__ void convolve(const float *in, float *out, int side, int radius) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < side && y < side) out[y * side + x] = filtered(in, filter_weights, x, y, side, radius);
}

BENCHMARK(convolution) {
    int n = scaled_side(2048, 2), radius = 3;
    std::vector<float> in = random_floats(n * n), weights = random_floats(7 * 7);
    expect_success(cudaMemcpyToSymbol(filter_weights, weights.data(), 7 * 7 * sizeof(float)));
    DeviceArray<float> d_in(in), d_out(n * n);
    measure(40, [&] { convolve<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(d_in, d_out, n, radius); });
    for (int i : samples(n * n))
        expect_near(d_out.at(i), filtered(in.data(), weights.data(), i % n, i / n, n, radius),
                    1e-5);
}
