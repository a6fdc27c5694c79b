// Thrust's reduce, scan and sort, each with the temporary allocations that Thrust makes for it.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

BENCHMARK(thrust_algorithms) {
    int n = scaled(16 << 20);
    std::vector<int> values = random_integers(n, 100), prefix(values);
    for (int i = 1; i < n; i++) prefix[i] += prefix[i - 1];
    DeviceArray<int> d_in(values), d_out(n);
    int *in = d_in, *out = d_out, total = 0;

    measure("thrust_reduce", 30, [&] { total = thrust::reduce(thrust::device, in, in + n); });
    expect_equal(total, prefix.back());

    measure("thrust_scan", 30, [&] { thrust::inclusive_scan(thrust::device, in, in + n, out); });
    for (int i : samples(n)) expect_equal(d_out.at(i), prefix[i]);

    // The keys are a shuffle of 0 to n - 1, since the factor is a prime above n.
    for (int i = 0; i < n; i++) values[i] = (int)(i * 1000000007ll % n);
    d_in.write(values);
    measure("thrust_sort", 6, [&] {
        cudaMemcpy(out, in, d_in.bytes(), cudaMemcpyDeviceToDevice);
        thrust::sort(thrust::device, out, out + n);
    });
    for (int i : samples(n)) expect_equal(d_out.at(i), i);
}
