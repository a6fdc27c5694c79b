// Reorders a tensor from NCHW to NHWC, dividing to find each index.
#include "bench.h"

__global__ void to_channels_last(const float *in, float *out, int count, int channels, int height,
                                 int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    int c = i % channels, x = i / channels % width, y = i / channels / width % height;
    int image = i / channels / width / height;
    out[i] = in[((image * channels + c) * height + y) * width + x];
}

BENCHMARK(permute_axes) {
    int images = 16, channels = 6, side = scaled_side(352, 2), plane = side * side;
    int count = images * channels * plane;
    std::vector<float> in = random_floats(count);
    DeviceArray<float> d_in(in), d_out(count);
    measure(80, [&] {
        to_channels_last<<<blocks_for(count, 256), 256>>>(d_in, d_out, count, channels, side, side);
    });
    for (int i : samples(count)) {
        int pixel = i / plane / channels * plane + i % plane;
        expect_near(d_out.at(pixel * channels + i / plane % channels), in[i], 0);
    }
}
