// Dot products of segments, finished as old programs do: by one warp through volatile shared
// memory.
#include "bench.h"

constexpr int THREADS = 256, EACH = 8;

__global__ void dot_segments(const float *a, const float *b, float *out) {
    __shared__ float sums[THREADS];
    int t = threadIdx.x, base = blockIdx.x * THREADS * EACH;
    float sum = 0;
    for (int i = t; i < THREADS * EACH; i += THREADS) sum += a[base + i] * b[base + i];
    sums[t] = sum;
    __syncthreads();
    for (int half = THREADS / 2; half > 32; half /= 2) {
        if (t < half) sums[t] += sums[t + half];
        __syncthreads();
    }
    if (t < 32) {
        volatile float *shared = sums;
#pragma unroll
        for (int half = 32; half > 0; half /= 2) shared[t] += shared[t + half];
    }
    if (t == 0) out[blockIdx.x] = sums[0];
}

BENCHMARK(volatile_dot) {
    int n = 2 * scaled(4 << 20), length = THREADS * EACH;
    std::vector<float> a = random_floats(n), b = random_floats(n);
    DeviceArray<float> d_a(a), d_b(b), d_out(n / length);
    measure(100, [&] { dot_segments<<<n / length, THREADS>>>(d_a, d_b, d_out); });
    for (int segment : samples(n / length)) {
        double sum = 0;
        for (int i = segment * length; i < (segment + 1) * length; i++) sum += a[i] * b[i];
        expect_near(d_out.at(segment), sum, 1e-5);
    }
}
