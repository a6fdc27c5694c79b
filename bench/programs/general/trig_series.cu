// Sums a Fourier series at each point.
#include "bench.h"

__global__ void fourier_sum(const float *x, float *y, int n, int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = 1; k <= terms; k++) sum += sinf(k * x[i]) / k + cosf(k * x[i]) / (k * k);
    y[i] = sum;
}

BENCHMARK(trig_series) {
    int n = scaled(2 << 20), terms = 16;
    std::vector<float> x = random_floats(n, -3, 3);
    DeviceArray<float> d_x(x), d_y(n);
    measure(40, [&] { fourier_sum<<<blocks_for(n, 256), 256>>>(d_x, d_y, n, terms); });
    for (int i : samples(n)) {
        double sum = 0, at = x[i];
        for (int k = 1; k <= terms; k++) sum += sin(k * at) / k + cos(k * at) / (k * k);
        expect_near(d_y.at(i), sum, 1e-4);
    }
}
