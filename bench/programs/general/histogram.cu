// A histogram of bytes: atomics in shared memory, then in global memory.
#include "bench.h"

__global__ void count_bytes(const unsigned char *bytes, int n, unsigned *bins) {
    __shared__ unsigned local[256];
    local[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&local[bytes[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}

BENCHMARK(histogram) {
    int n = scaled(16 << 20);
    std::vector<unsigned char> bytes(n);
    std::vector<unsigned> want(256);
    for (unsigned char &byte : bytes) want[byte = random_below(256)]++;
    DeviceArray<unsigned char> d_bytes(bytes);
    DeviceArray<unsigned> d_bins(256);
    measure(100, [&] {
        d_bins.clear();
        count_bytes<<<blocks_for(n, 256 * 64), 256>>>(d_bytes, n, d_bins);
    });
    expect_equal(d_bins.read() == want, true);
}
