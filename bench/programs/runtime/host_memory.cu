// Kernels on pinned and managed memory, with the host using a little of it, or all, in between.
#include "bench.h"

#include <string.h>

namespace {

__global__ void store_result(int *results, int at, int value) { results[at] = value; }

__global__ void add_one(int *values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i]++;
}

void measure_pinned() {
    int n = scaled(16 << 20), *results, turn = 0;
    expect_success(cudaMallocHost(&results, n * sizeof(int)));
    measure("one_result_in_pinned", 200, [&] {
        store_result<<<1, 1>>>(results, n / 2, ++turn);
        expect_success(cudaDeviceSynchronize());
        expect_equal(results[n / 2], turn);
    });
    cudaFreeHost(results);
}

// The host reads every `stride`th value after each kernel.
void measure_managed(const char *label, int steps, int n, int stride) {
    int *values, turn = 0;
    expect_success(cudaMallocManaged(&values, n * sizeof(int)));
    memset(values, 0, n * sizeof(int));
    measure(label, steps, [&] {
        add_one<<<blocks_for(n, 256), 256>>>(values, n);
        expect_success(cudaDeviceSynchronize());
        int wrong = 0;
        turn++;
        for (int i = stride / 2; i < n; i += stride) wrong += values[i] != turn;
        expect_equal(wrong, 0);
    });
    for (int i : samples(n)) expect_equal(values[i], turn);
    cudaFree(values);
}

} // namespace

BENCHMARK(host_memory) {
    measure_pinned();
    measure_managed("managed_then_one_read", 20, scaled(64 << 20), scaled(64 << 20));
    measure_managed("managed_then_read_whole", 2, scaled(16 << 20), 1);
    measure_managed("small_managed_then_read", 200, 256, 1);
}
