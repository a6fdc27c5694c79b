// Normalises each row of a matrix, one block a row, with two block-wide sums.
#include "bench.h"
#include "warp_sum.h"

__device__ inline float block_sum(float value) {
    __shared__ float partial[32];
    int lane = threadIdx.x % 32;
    value = warp_sum(value);
    __syncthreads();
    if (lane == 0) partial[threadIdx.x / 32] = value;
    __syncthreads();
    return warp_sum(lane < blockDim.x / 32 ? partial[lane] : 0.0f);
}

__global__ void normalise_rows(const float *in, float *out, int width) {
    const float *row = in + blockIdx.x * width;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x) sum += row[i];
    float mean = block_sum(sum) / width;
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        squares += (row[i] - mean) * (row[i] - mean);
    float factor = rsqrtf(block_sum(squares) / width + 1e-5f);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        out[blockIdx.x * width + i] = (row[i] - mean) * factor;
}

BENCHMARK(layer_norm) {
    int rows = scaled(64 << 10) / 4, width = 768;
    std::vector<float> in = random_floats(rows * width);
    DeviceArray<float> d_in(in), d_out(in.size());
    measure(80, [&] { normalise_rows<<<rows, 128>>>(d_in, d_out, width); });
    for (int i : samples(rows * width)) {
        const float *row = &in[i / width * width];
        double mean = 0, variance = 0;
        for (int j = 0; j < width; j++) mean += (double)row[j] / width;
        for (int j = 0; j < width; j++) variance += (row[j] - mean) * (row[j] - mean) / width;
        expect_near(d_out.at(i), (in[i] - mean) / sqrt(variance + 1e-5), 1e-4);
    }
}
