// A D2Q9 stream-and-collide step, with its arrays and sizes in one struct argument.
#include "bench.h"

struct Lattice {
    const float *from;
    float *to;
    int width, height;
    float relaxation;
};

__host__ __device__ inline void collide(const Lattice &lattice, int x, int y, float f[9]) {
    int w = lattice.width, h = lattice.height;
    float density = 0, ux = 0, uy = 0;
    for (int q = 0; q < 9; q++) {
        int cx = q % 3 - 1, cy = q / 3 - 1;
        f[q] = lattice.from[(q * h + (y - cy + h) % h) * w + (x - cx + w) % w];
        density += f[q];
        ux += cx * f[q];
        uy += cy * f[q];
    }
    ux /= density;
    uy /= density;
    for (int q = 0; q < 9; q++) {
        float weight = q == 4 ? 4.0f / 9 : q % 2 ? 1.0f / 9 : 1.0f / 36;
        float along = (q % 3 - 1) * ux + (q / 3 - 1) * uy;
        float shape = 1 + 3 * along + 4.5f * along * along - 1.5f * (ux * ux + uy * uy);
        f[q] += lattice.relaxation * (weight * density * shape - f[q]);
    }
}

__global__ void lattice_step(Lattice lattice) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= lattice.width || y >= lattice.height) return;
    float f[9];
    collide(lattice, x, y, f);
    for (int q = 0; q < 9; q++) lattice.to[(q * lattice.height + y) * lattice.width + x] = f[q];
}

BENCHMARK(lattice_boltzmann) {
    int n = scaled_side(1280, 2);
    std::vector<float> from = random_floats(9 * n * n, 0.1f, 0.2f);
    DeviceArray<float> d_from(from), d_to(from.size());
    Lattice lattice = {d_from, d_to, n, n, 1.2f};
    measure(100, [&] { lattice_step<<<dim3(n / 32, n / 4), dim3(32, 4)>>>(lattice); });
    lattice.from = from.data();
    for (int i : samples(n * n)) {
        float f[9];
        collide(lattice, i % n, i / n, f);
        expect_near(d_to.at(i % 9 * n * n + i), f[i % 9], 1e-5);
    }
}
