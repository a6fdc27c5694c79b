// Sums an array: shuffles within warps, shared memory between them, a float atomic between blocks.
#include "bench.h"
#include "warp_sum.h"

__global__ void sum_all(const float *in, float *total, int n) {
    __shared__ float partial[32];
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += in[i];
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    sum = warp_sum(sum);
    if (lane == 0) partial[warp] = sum;
    __syncthreads();
    if (warp == 0) {
        sum = warp_sum(lane < blockDim.x / warpSize ? partial[lane] : 0.0f);
        if (lane == 0) atomicAdd(total, sum);
    }
}

BENCHMARK(reduction) {
    int n = scaled(16 << 20);
    std::vector<float> in = random_floats(n);
    DeviceArray<float> d_in(in), d_total(1);
    measure(100, [&] {
        d_total.clear();
        sum_all<<<blocks_for(n, 256 * 16), 256>>>(d_in, d_total, n);
    });
    double want = 0;
    for (float value : in) want += value;
    expect_near(d_total.at(0), want, 2e-5);
}
