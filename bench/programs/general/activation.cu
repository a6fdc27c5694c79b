// Adds a bias and applies GELU, four floats at a time, in a grid-stride loop.
#include "bench.h"

__host__ __device__ inline float gelu(float x) {
    return 0.5f * x * (1 + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
}

__global__ void bias_gelu(const float4 *__restrict__ in, const float4 *__restrict__ bias,
                          float4 *__restrict__ out, size_t count, size_t width) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        float4 x = in[i], b = bias[i % width];
        out[i] = make_float4(gelu(x.x + b.x), gelu(x.y + b.y), gelu(x.z + b.z), gelu(x.w + b.w));
    }
}

BENCHMARK(activation) {
    int n = scaled(12 << 20), width = 768;
    std::vector<float> in = random_floats(n, -3, 3), bias = random_floats(width);
    DeviceArray<float> d_in(in), d_bias(bias), d_out(n);
    measure(80, [&] {
        bias_gelu<<<blocks_for(n / 4, 1024), 256>>>((float4 *)d_in.data(), (float4 *)d_bias.data(),
                                                    (float4 *)d_out.data(), n / 4, width / 4);
    });
    for (int i : samples(n)) expect_near(d_out.at(i), gelu(in[i] + bias[i % width]), 1e-5);
}
