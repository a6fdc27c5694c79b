// Copies and fills of a kilobyte, whose cost is the call's, and large ones of other shapes.
#include "bench.h"

#include <numeric>
#include <string.h>

namespace {

constexpr int WORDS = 256, BYTES = WORDS * sizeof(int), STEPS = 200;

__constant__ int constants[WORDS];

// Times a copy there and a copy back, which must bring what was sent.
template <typename Up, typename Down> void measure_both(const char *up_label,
                                                        const char *down_label, int steps,
                                                        int *host, int n, Up up, Down down) {
    std::iota(host, host + n, 1);
    measure(up_label, steps, [&] { expect_success(up()); });
    memset(host, 0, n * sizeof *host);
    measure(down_label, steps, [&] { expect_success(down()); });
    for (int i : samples(n)) expect_equal(host[i], i + 1);
}

void measure_small(cudaStream_t stream) {
    int pageable[WORDS], *pinned;
    DeviceArray<int> first(WORDS), second(WORDS), third(WORDS);
    expect_success(cudaMallocHost(&pinned, BYTES));
    measure_both(
        "small_pageable_to_device", "small_pageable_from_device", STEPS, pageable, WORDS,
        [&] { return cudaMemcpy(first, pageable, BYTES, cudaMemcpyHostToDevice); },
        [&] { return cudaMemcpy(pageable, first, BYTES, cudaMemcpyDeviceToHost); });
    measure_both(
        "small_pinned_to_device", "small_pinned_from_device", STEPS, pinned, WORDS,
        [&] { return cudaMemcpyAsync(second, pinned, BYTES, cudaMemcpyHostToDevice, stream); },
        [&] { return cudaMemcpyAsync(pinned, second, BYTES, cudaMemcpyDeviceToHost, stream); });
    measure_both(
        "small_to_symbol", "small_from_symbol", STEPS, pageable, WORDS,
        [&] { return cudaMemcpyToSymbol(constants, pageable, BYTES); },
        [&] { return cudaMemcpyFromSymbol(pageable, constants, BYTES); });
    measure("small_device_to_device", STEPS,
            [&] { cudaMemcpyAsync(third, first, BYTES, cudaMemcpyDeviceToDevice, stream); });
    expect_equal(third.at(WORDS - 1), WORDS);
    measure("small_memset", STEPS, [&] { cudaMemsetAsync(third, 1, BYTES, stream); });
    expect_equal(third.at(WORDS - 1), 0x01010101);
    cudaFreeHost(pinned);
}

void measure_shaped(int side) {
    size_t row = side * sizeof(int), pitch;
    int n = side * side, *host, *pitched;
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    expect_success(cudaMallocHost(&host, n * sizeof *host));
    expect_success(cudaMallocPitch(&pitched, &pitch, row + 4, side));
    expect_success(cudaMallocArray(&array, &format, side, side));
    measure_both(
        "pitched_to_device", "pitched_from_device", 4, host, n,
        [&] { return cudaMemcpy2D(pitched, pitch, host, row, row, side, cudaMemcpyDefault); },
        [&] { return cudaMemcpy2D(host, row, pitched, pitch, row, side, cudaMemcpyDefault); });
    measure_both(
        "to_array", "from_array", 4, host, n,
        [&] { return cudaMemcpy2DToArray(array, 0, 0, host, row, row, side, cudaMemcpyDefault); },
        [&] {
            return cudaMemcpy2DFromArray(host, row, array, 0, 0, row, side, cudaMemcpyDefault);
        });

    DeviceArray<int> dense(n);
    measure("pitched_on_device", 20,
            [&] { cudaMemcpy2DAsync(dense, row, pitched, pitch, row, side, cudaMemcpyDefault); });
    for (int i : samples(n)) expect_equal(dense.at(i), i + 1);
    measure("pitched_memset", 20, [&] { cudaMemset2DAsync(dense, row, 0, row / 2, side); });
    for (int i : samples(n)) expect_equal(dense.at(i), i % side < side / 2 ? 0 : i + 1);
    cudaFreeArray(array);
    cudaFree(pitched);
    cudaFreeHost(host);
}

} // namespace

BENCHMARK(small_transfers) {
    cudaStream_t stream;
    expect_success(cudaStreamCreate(&stream));
    measure_small(stream);
    measure_shaped(scaled_side(2048, 2));
    cudaStreamDestroy(stream);
}
