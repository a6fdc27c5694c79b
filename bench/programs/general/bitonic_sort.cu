// Sorts segments of 512 keys in shared memory, with a barrier after each stage.
#include "bench.h"

#include <algorithm>

constexpr int SEGMENT = 512;

__global__ void sort_segments(const int *in, int *out) {
    __shared__ int keys[SEGMENT];
    int t = threadIdx.x, base = blockIdx.x * SEGMENT;
    keys[t] = in[base + t];
    keys[t + SEGMENT / 2] = in[base + t + SEGMENT / 2];
    for (int size = 2; size <= SEGMENT; size *= 2)
        for (int stride = size / 2; stride > 0; stride /= 2) {
            __syncthreads();
            int low = 2 * t - (t & (stride - 1)), a = keys[low], b = keys[low + stride];
            if ((a > b) == ((low & size) == 0)) {
                keys[low] = b;
                keys[low + stride] = a;
            }
        }
    __syncthreads();
    out[base + t] = keys[t];
    out[base + t + SEGMENT / 2] = keys[t + SEGMENT / 2];
}

BENCHMARK(bitonic_sort) {
    int n = scaled(4 << 20);
    std::vector<int> keys = random_integers(n, 1 << 30);
    DeviceArray<int> d_in(keys), d_out(n);
    measure(30, [&] { sort_segments<<<n / SEGMENT, SEGMENT / 2>>>(d_in, d_out); });
    for (int i : samples(n)) {
        auto first = keys.begin() + i / SEGMENT * SEGMENT;
        std::sort(first, first + SEGMENT);
        expect_equal(d_out.at(i), keys[i]);
    }
}
