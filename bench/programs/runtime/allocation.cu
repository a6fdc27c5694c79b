// Each kind of memory is allocated, written by a kernel, and freed. Then the questions that
// libraries ask before each launch.
#include "bench.h"

#include <stdlib.h>

namespace {

__global__ void use(int *memory, int *uses) { *uses += *memory = 1; }

template <typename Allocate, typename Free>
void measure_kind(const char *label, int steps, Allocate allocate, Free release) {
    DeviceArray<int> uses(1);
    int turns = 0;
    measure(label, steps, [&] {
        int *memory;
        expect_success(allocate(&memory));
        use<<<1, 1>>>(memory, uses);
        expect_success(release(memory));
        turns++;
    });
    expect_equal(uses.at(0), turns);
}

void measure_questions() {
    DeviceArray<int> memory(1);
    int answer = 0;
    measure("device_attribute", 10000, [&] {
        cudaGetDevice(&answer);
        cudaSetDevice(answer);
        cudaDeviceGetAttribute(&answer, cudaDevAttrWarpSize, answer);
    });
    expect_equal(answer, 32);
    cudaPointerAttributes pointer;
    measure("pointer_attributes", 10000, [&] { cudaPointerGetAttributes(&pointer, memory); });
    expect_equal(pointer.type, cudaMemoryTypeDevice);
    cudaFuncAttributes function;
    measure("function_attributes", 2000, [&] { cudaFuncGetAttributes(&function, use); });
    expect_equal(function.sharedSizeBytes, 0);
    measure("occupancy", 2000,
            [&] { cudaOccupancyMaxActiveBlocksPerMultiprocessor(&answer, use, 128, 0); });
    expect_equal(answer > 0, true);
}

} // namespace

BENCHMARK(allocation) {
    size_t small = 4096, large = scaled(16 << 20);
    auto after_wait = [](cudaError_t (*release)(void *)) {
        return [=](int *memory) { return cudaDeviceSynchronize(), release(memory); };
    };
    for (size_t bytes : {small, large}) {
        bool is_small = bytes == small;
        measure_kind(
            is_small ? "small_malloc" : "large_malloc", 10,
            [&](int **memory) { return cudaMalloc(memory, bytes); }, cudaFree);
        measure_kind(
            is_small ? "small_malloc_async" : "large_malloc_async", 200,
            [&](int **memory) { return cudaMallocAsync(memory, bytes, 0); },
            [](int *memory) { return cudaFreeAsync(memory, 0); });
        measure_kind(
            is_small ? "small_malloc_host" : "large_malloc_host", 2,
            [&](int **memory) { return cudaMallocHost(memory, bytes); }, after_wait(cudaFreeHost));
        measure_kind(
            is_small ? "small_malloc_managed" : "large_malloc_managed", 2,
            [&](int **memory) { return cudaMallocManaged(memory, bytes); }, cudaFree);
    }
    void *host = aligned_alloc(4096, large);
    measure_kind(
        "host_register", 2,
        [&](int **memory) {
            expect_success(cudaHostRegister(host, large, cudaHostRegisterMapped));
            return cudaHostGetDevicePointer(memory, host, 0);
        },
        [&](int *) { return cudaDeviceSynchronize(), cudaHostUnregister(host); });
    free(host);
    measure_questions();
}
