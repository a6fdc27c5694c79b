// flags: -lcuda
// A runtime call initialises the driver too, so the driver API then works with no cuInit.
#include "check.h"
#include <cuda.h>
#include <thread>

static int primary_is_active() {
    unsigned flags;
    int active;
    OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
    return active;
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
