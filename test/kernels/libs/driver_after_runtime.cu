// flags: -lcuda
// A runtime call initialises the driver too, so the driver API then works with no cuInit.
// The runtime's last error is its own, and both APIs choose the same block size.
#include "check.h"
#include <cuda.h>
#include <thread>

static int primary_is_active() {
    unsigned flags;
    int active;
    OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
    return active;
}

__global__ void __launch_bounds__(700) bounded() {}

// The search must not hold a lock while it asks.
static size_t shared_bytes_of(int block_size) {
    int device;
    OK(cudaGetDevice(&device));
    return block_size > 96 ? 1 << 20 : 0;
}

static void check_block_size() {
    int grid, block, driver_grid, driver_block;
    CUfunction function = (CUfunction)(void *)bounded;
    OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, bounded, shared_bytes_of));
    OK(cuOccupancyMaxPotentialBlockSize(&driver_grid, &driver_block, function, shared_bytes_of, 0,
                                        0));
    CHECK(grid > 0 && block >= 32 && block <= 96);
    CHECK(driver_grid == grid && driver_block == block);
}

static void check_last_error() {
    CHECK_EQ(cuMemFree(1), CUDA_ERROR_INVALID_VALUE);
    CHECK_EQ(cudaPeekAtLastError(), cudaSuccess);
    CHECK_EQ(cudaSetDevice(-1), cudaErrorInvalidDevice);
    OK(cuCtxSynchronize());
    CHECK_EQ(cuEventQuery(nullptr), CUDA_ERROR_INVALID_HANDLE);
    CHECK_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

int main() {
    int *memory, value = 0, count;
    CUcontext context = nullptr;
    CHECK_EQ(cuCtxGetCurrent(&context), CUDA_ERROR_NOT_INITIALIZED);
    OK(cudaGetDeviceCount(&count));
    OK(cuCtxGetCurrent(&context));
    CHECK(context == nullptr && !primary_is_active());

    OK(cudaMalloc(&memory, sizeof(int)));
    OK(cuCtxGetCurrent(&context));
    CHECK(context != nullptr);
    OK(cuMemsetD32((CUdeviceptr)memory, 77, 1));
    OK(cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
    CHECK_EQ(value, 77);
    check_block_size();
    check_last_error();

    std::thread([&] {
        CUcontext own;
        OK(cuCtxGetCurrent(&own));
        CHECK(own == nullptr && primary_is_active());
        OK(cudaFree(nullptr));
        OK(cuCtxGetCurrent(&own));
        CHECK(own == context);
    }).join();
    return pass();
}
