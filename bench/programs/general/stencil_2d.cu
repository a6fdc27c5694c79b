// A Jacobi sweep of the five-point stencil.
#include "bench.h"

__global__ void jacobi(const float *in, float *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
    int i = y * width + x;
    out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
}

BENCHMARK(stencil_2d) {
    int n = scaled_side(4000, 2);
    std::vector<float> in = random_floats(n * n);
    DeviceArray<float> d_in(in), d_out(n * n);
    measure(80, [&] { jacobi<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(d_in, d_out, n, n); });
    for (int i : samples(n * n)) {
        bool inside = i % n > 0 && i % n < n - 1 && i / n > 0 && i / n < n - 1;
        double want = inside ? (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]) / 4 : 0;
        expect_near(d_out.at(i), want, 1e-6);
    }
}
