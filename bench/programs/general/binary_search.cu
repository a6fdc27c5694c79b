// Looks keys up in a sorted array: dependent, scattered loads.
#include "bench.h"

__global__ void lower_bounds(const int *sorted, int size, const int *keys, int *places, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int low = 0, high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < keys[i])
            low = middle + 1;
        else
            high = middle;
    }
    places[i] = low;
}

BENCHMARK(binary_search) {
    int n = scaled(2 << 20);
    std::vector<int> sorted(n), keys = random_integers(n, 3 * n);
    for (int i = 0; i < n; i++) sorted[i] = 3 * i;
    DeviceArray<int> d_sorted(sorted), d_keys(keys), d_places(n);
    measure(30,
            [&] { lower_bounds<<<blocks_for(n, 256), 256>>>(d_sorted, n, d_keys, d_places, n); });
    for (int i : samples(n)) expect_equal(d_places.at(i), (keys[i] + 2) / 3);
}
