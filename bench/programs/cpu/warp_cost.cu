// What warps cost on a device that has none: a sum of each 32 floats by shuffles, beside a plain
// pass that copies the same floats.
#include "../warp/warp_sum.h"
#include "bench.h"

__global__ void sum_each_warp(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = warp_sum(in[i]);
    if (threadIdx.x % 32 == 0) out[i / 32] = sum;
}

__global__ void plain_pass(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] + 1;
}

BENCHMARK(warp_cost) {
    int n = 4 << 20;
    std::vector<float> in = random_floats(n);
    DeviceArray<float> d_in(in), d_out(n);
    measure("plain_pass", 4, [&] { plain_pass<<<n / 256, 256>>>(d_in, d_out); });
    for (int i : samples(n)) expect_near(d_out.at(i), in[i] + 1, 0);
    measure("warp_reduction", 4, [&] { sum_each_warp<<<n / 256, 256>>>(d_in, d_out); });
    for (int warp : samples(n / 32)) {
        double sum = 0;
        for (int lane = 0; lane < 32; lane++) sum += in[warp * 32 + lane];
        expect_near(d_out.at(warp), sum, 1e-5);
    }
}
