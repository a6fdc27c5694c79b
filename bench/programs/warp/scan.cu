// Inclusive prefix sums within each block, from shuffles.
#include "bench.h"
#include "warp_sum.h"

__device__ inline int warp_prefix(int value, int lane) {
    for (int offset = 1; offset < 32; offset *= 2) {
        int below = __shfl_up_sync(ALL_LANES, value, offset);
        if (lane >= offset) value += below;
    }
    return value;
}

__global__ void block_prefix(const int *in, int *out) {
    __shared__ int totals[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int value = warp_prefix(in[i], lane);
    if (lane == 31) totals[warp] = value;
    __syncthreads();
    if (warp == 0) totals[lane] = warp_prefix(lane < blockDim.x / 32 ? totals[lane] : 0, lane);
    __syncthreads();
    out[i] = value + (warp > 0 ? totals[warp - 1] : 0);
}

BENCHMARK(scan) {
    int n = scaled(8 << 20), block = 256;
    std::vector<int> in = random_integers(n, 1000);
    DeviceArray<int> d_in(in), d_out(n);
    measure(80, [&] { block_prefix<<<n / block, block>>>(d_in, d_out); });
    for (int i : samples(n)) {
        int sum = 0;
        for (int j = i / block * block; j <= i; j++) sum += in[j];
        expect_equal(d_out.at(i), sum);
    }
}
