// flags: -lnvrtc -lcuda
// NVRTC finds CUB and libcu++ with no options, and they leave Clang's macros as they were.
#include "check.h"
#include <cuda.h>
#include <nvrtc.h>
#include <string>

const char *SOURCE = R"(
#include <cub/warp/warp_reduce.cuh>
#include <cuda/std/array>

extern "C" __global__ void add_up(int *total) {
    __shared__ cub::WarpReduce<int>::TempStorage scratch;
    cuda::std::array<int, 2> weights = {1, 100};
    int sum = cub::WarpReduce<int>(scratch).Sum(weights[threadIdx.x % 2]);
    if (threadIdx.x == 0) *total = __clang__ ? sum : 0;
}
)";

int main() {
    nvrtcProgram program;
    size_t bytes;
    OK(nvrtcCreateProgram(&program, SOURCE, "add_up.cu", 0, nullptr, nullptr));
    OK(nvrtcCompileProgram(program, 0, nullptr));
    OK(nvrtcGetPTXSize(program, &bytes));
    std::string ptx(bytes, '\0');
    OK(nvrtcGetPTX(program, &ptx[0]));
    OK(nvrtcDestroyProgram(&program));

    int *total;
    CUmodule module;
    CUfunction kernel;
    OK(cuInit(0));
    OK(cudaMallocManaged(&total, sizeof *total));
    OK(cuModuleLoadData(&module, ptx.c_str()));
    OK(cuModuleGetFunction(&kernel, module, "add_up"));
    void *arguments[] = {&total};
    OK(cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*total, 16 * 101);
    return pass();
}
