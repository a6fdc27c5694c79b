// Escape times of the Mandelbrot set in doubles: a loop whose length differs between threads.
#include "bench.h"

__host__ __device__ inline int escape_time(int x, int y, int side, int limit) {
    double c_real = -2.0 + 3.0 * x / side, c_imaginary = -1.5 + 3.0 * y / side;
    double real = 0, imaginary = 0;
    int turns = 0;
    for (; turns < limit && real * real + imaginary * imaginary <= 4; turns++) {
        double next = real * real - imaginary * imaginary + c_real;
        imaginary = 2 * real * imaginary + c_imaginary;
        real = next;
    }
    return turns;
}

__global__ void escape_times(int *out, int side, int limit) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < side && y < side) out[y * side + x] = escape_time(x, y, side, limit);
}

BENCHMARK(mandelbrot) {
    int n = scaled_side(2048, 2), limit = 256;
    DeviceArray<int> d_out(n * n);
    measure(25, [&] { escape_times<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(d_out, n, limit); });
    for (int i : samples(n * n)) expect_equal(d_out.at(i), escape_time(i % n, i / n, n, limit));
}
