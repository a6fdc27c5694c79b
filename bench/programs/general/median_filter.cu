// A 3x3 median of an 8-bit image, by a sort in registers.
#include "bench.h"

#include <algorithm>

__global__ void median_3x3(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width - 2 || y >= height - 2) return;
    unsigned char window[9];
    for (int i = 0; i < 9; i++) window[i] = in[(y + i / 3) * width + x + i % 3];
    for (int i = 0; i < 5; i++)
        for (int j = i + 1; j < 9; j++)
            if (window[j] < window[i]) {
                unsigned char larger = window[i];
                window[i] = window[j];
                window[j] = larger;
            }
    out[y * width + x] = window[4];
}

BENCHMARK(median_filter) {
    int n = scaled_side(3840, 2);
    std::vector<unsigned char> in(n * n);
    for (unsigned char &pixel : in) pixel = random_below(256);
    DeviceArray<unsigned char> d_in(in), d_out(n * n);
    measure(40, [&] { median_3x3<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(d_in, d_out, n, n); });
    for (int sample : samples((n - 2) * (n - 2))) {
        int corner = sample / (n - 2) * n + sample % (n - 2), window[9];
        for (int i = 0; i < 9; i++) window[i] = in[corner + i / 3 * n + i % 3];
        std::sort(window, window + 9);
        expect_equal(d_out.at(corner), window[4]);
    }
}
