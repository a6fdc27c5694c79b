// Softmax of each row of a matrix, one warp a row.
#include "bench.h"
#include "warp_sum.h"

__global__ void softmax_rows(const float *in, float *out, int rows, int width) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= rows) return;
    in += row * width;
    out += row * width;
    float largest = -INFINITY, sum = 0;
    for (int i = lane; i < width; i += 32) largest = fmaxf(largest, in[i]);
    for (int offset = 16; offset > 0; offset /= 2)
        largest = fmaxf(largest, __shfl_xor_sync(ALL_LANES, largest, offset));
    for (int i = lane; i < width; i += 32) sum += expf(in[i] - largest);
    sum = warp_sum(sum);
    for (int i = lane; i < width; i += 32) out[i] = expf(in[i] - largest) / sum;
}

BENCHMARK(softmax) {
    int rows = scaled(32 << 10), width = 256;
    std::vector<float> in = random_floats(rows * width, -4, 4);
    DeviceArray<float> d_in(in), d_out(in.size());
    measure(80, [&] { softmax_rows<<<blocks_for(rows, 4), 128>>>(d_in, d_out, rows, width); });
    for (int i : samples(rows * width)) {
        double sum = 0;
        for (int j = 0; j < width; j++) sum += exp((double)in[i / width * width + j]);
        expect_near(d_out.at(i) * sum, exp((double)in[i]), 1e-5);
    }
}
