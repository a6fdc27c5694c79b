// Keeps the multiples of three. A ballot lets each warp claim its places with one atomic.
#include "bench.h"
#include "warp_sum.h"

__global__ void keep_multiples(const int *in, int *out, int *count, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    bool keep = i < n && in[i] % 3 == 0;
    unsigned keepers = __ballot_sync(ALL_LANES, keep);
    if (!keep) return;
    int leader = __ffs(keepers) - 1, start = 0;
    if (lane == leader) start = atomicAdd(count, __popc(keepers));
    start = __shfl_sync(keepers, start, leader);
    out[start + __popc(keepers & ((1u << lane) - 1))] = in[i];
}

BENCHMARK(compaction) {
    int n = scaled(4 << 20);
    std::vector<int> in = random_integers(n, 1 << 20);
    DeviceArray<int> d_in(in), d_out(n), d_count(1);
    measure(40, [&] {
        d_count.clear();
        keep_multiples<<<blocks_for(n, 256), 256>>>(d_in, d_out, d_count, n);
    });
    long long count = 0, sum = 0;
    for (int value : in)
        if (value % 3 == 0) {
            count++;
            sum += value;
        }
    for (int value : d_out.read()) sum -= value;
    expect_equal(d_count.at(0), count);
    expect_equal(sum, 0);
}
