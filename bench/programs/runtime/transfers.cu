// Copies in each direction, memset, and allocation.
#include "bench.h"

#include <string.h>

static void measure_copies(const char *up, const char *down, int *host, DeviceArray<int> &device,
                           int n) {
    for (int i = 0; i < n; i++) host[i] = i;
    device.clear();
    measure(up, 2, [&] { cudaMemcpy(device, host, device.bytes(), cudaMemcpyHostToDevice); });
    memset(host, 0, device.bytes());
    measure(down, 2, [&] { cudaMemcpy(host, device, device.bytes(), cudaMemcpyDeviceToHost); });
    for (int i : samples(n)) expect_equal(host[i], i);
}

BENCHMARK(transfers) {
    int n = scaled(16 << 20), *pinned, value = 0;
    std::vector<int> pageable(n);
    DeviceArray<int> d_first(n), d_second(n);
    size_t bytes = d_first.bytes();
    expect_success(cudaMallocHost(&pinned, bytes));
    measure_copies("pageable_to_device", "pageable_from_device", pageable.data(), d_first, n);
    measure_copies("pinned_to_device", "pinned_from_device", pinned, d_first, n);
    cudaFreeHost(pinned);

    measure("device_to_device", 80,
            [&] { cudaMemcpy(d_second, d_first, bytes, cudaMemcpyDeviceToDevice); });
    measure("read_4_bytes", 500, [&] { value = d_second.at(n - 1); });
    expect_equal(value, n - 1);

    measure("memset", 150, [&] { cudaMemset(d_first, 1, bytes); });
    for (int i : samples(n)) expect_equal(d_first.at(i), 0x01010101);

    measure("malloc_and_free", 100, [&] {
        void *memory;
        expect_success(cudaMalloc(&memory, 1 << 20));
        expect_success(cudaFree(memory));
    });
}
