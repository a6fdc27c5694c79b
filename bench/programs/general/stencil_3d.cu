// Heat diffusion in doubles on a periodic cube; each thread walks one column.
#include "bench.h"

__host__ __device__ inline double diffused(const double *u, int x, int y, int z, int n,
                                           double rate) {
    auto at = [=](int i, int j, int k) { return u[((size_t)k * n + j) * n + i]; };
    double around = at((x + 1) % n, y, z) + at((x + n - 1) % n, y, z) + at(x, (y + 1) % n, z) +
                    at(x, (y + n - 1) % n, z) + at(x, y, (z + 1) % n) + at(x, y, (z + n - 1) % n);
    return at(x, y, z) + rate * (around - 6 * at(x, y, z));
}

__global__ void diffuse(const double *in, double *out, int n, double rate) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n) return;
    for (int z = 0; z < n; z++) out[((size_t)z * n + y) * n + x] = diffused(in, x, y, z, n, rate);
}

BENCHMARK(stencil_3d) {
    int n = scaled_side(224, 3), cells = n * n * n;
    std::vector<double> in(cells);
    for (double &value : in) value = random_below(1000) * 0.001;
    DeviceArray<double> d_in(in), d_out(cells);
    measure(40, [&] { diffuse<<<dim3(n / 32, n / 4), dim3(32, 4)>>>(d_in, d_out, n, 0.1); });
    for (int i : samples(cells))
        expect_near(d_out.at(i), diffused(in.data(), i % n, i / n % n, i / n / n, n, 0.1), 1e-12);
}
