// Batched radix-2 Stockham transforms, one launch a stage, so an argument keeps changing.
#include "bench.h"

#include <utility>

__global__ void butterfly_stage(const float2 *in, float2 *out, int length, int span) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int base = id / (length / 2) * length, j = id % (length / 2), k = j % span;
    float sine, cosine;
    sincospif(-(float)k / span, &sine, &cosine);
    float2 a = in[base + j], b = in[base + j + length / 2];
    float2 turned = make_float2(b.x * cosine - b.y * sine, b.x * sine + b.y * cosine);
    int target = base + 2 * (j - k) + k;
    out[target] = make_float2(a.x + turned.x, a.y + turned.y);
    out[target + span] = make_float2(a.x - turned.x, a.y - turned.y);
}

BENCHMARK(fourier_transform) {
    int n = scaled(4 << 20), length = 1024;
    std::vector<float2> signal(n);
    for (float2 &z : signal) z = make_float2(random_below(100) * 0.01f, random_below(100) * 0.01f);
    DeviceArray<float2> d_signal(signal), d_even(n), d_odd(n);
    measure(16, [&] {
        float2 *in = d_signal, *out = d_even, *spare = d_odd;
        for (int span = 1; span < length; span *= 2) {
            butterfly_stage<<<n / 2 / 256, 256>>>(in, out, length, span);
            in = out;
            std::swap(out, spare);
        }
    });
    for (int i : samples(n)) {
        double real = 0, imaginary = 0;
        for (int j = 0; j < length; j++) {
            float2 z = signal[i / length * length + j];
            double angle = -2 * M_PI * (i % length) * j / length;
            real += z.x * cos(angle) - z.y * sin(angle);
            imaginary += z.x * sin(angle) + z.y * cos(angle);
        }
        expect_near(d_odd.at(i).x, real, 1e-3);
        expect_near(d_odd.at(i).y, imaginary, 1e-3);
    }
}
