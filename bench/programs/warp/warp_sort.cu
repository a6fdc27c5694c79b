// Sorts each group of 32 keys in registers, by a bitonic network of shuffles.
#include "bench.h"
#include "warp_sum.h"

#include <algorithm>

__global__ void sort_warps(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, key = in[i];
    for (int size = 2; size <= 32; size *= 2)
        for (int stride = size / 2; stride > 0; stride /= 2) {
            int other = __shfl_xor_sync(ALL_LANES, key, stride);
            bool wants_smaller = ((lane & stride) == 0) == ((lane & size) == 0);
            key = wants_smaller ? min(key, other) : max(key, other);
        }
    out[i] = key;
}

BENCHMARK(warp_sort) {
    int n = scaled(8 << 20);
    std::vector<int> keys = random_integers(n, 1 << 30);
    DeviceArray<int> d_in(keys), d_out(n);
    measure(60, [&] { sort_warps<<<n / 256, 256>>>(d_in, d_out); });
    for (int i : samples(n)) {
        std::sort(&keys[i / 32 * 32], &keys[i / 32 * 32] + 32);
        expect_equal(d_out.at(i), keys[i]);
    }
}
