// The data and the check that the square matrix products share.
#pragma once

#include "bench.h"

typedef void (*ProductKernel)(const float *a, const float *b, float *c, int n);

inline void measure_product(ProductKernel kernel, int side, int steps) {
    int n = scaled_side(side, 3);
    std::vector<float> a = random_floats(n * n), b = random_floats(n * n);
    DeviceArray<float> d_a(a), d_b(b), d_c(n * n);
    measure(steps, [&] { kernel<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(d_a, d_b, d_c, n); });
    for (int i : samples(n * n)) {
        double sum = 0;
        for (int k = 0; k < n; k++) sum += a[i / n * n + k] * b[k * n + i % n];
        expect_near(d_c.at(i), sum, 1e-4);
    }
}
