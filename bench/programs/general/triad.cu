// Streaming: a = b + s * c.
#include "bench.h"

__global__ void triad(float *a, const float *b, const float *c, float s, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = b[i] + s * c[i];
}

BENCHMARK(triad) {
    int n = scaled(16 << 20);
    std::vector<float> b = random_floats(n), c = random_floats(n);
    DeviceArray<float> d_a(n), d_b(b), d_c(c);
    measure(80, [&] { triad<<<blocks_for(n, 256), 256>>>(d_a, d_b, d_c, 0.4f, n); });
    for (int i : samples(n)) expect_near(d_a.at(i), b[i] + 0.4 * c[i], 1e-6);
}
