// flags: -lnvrtc -lcuda
// Source compiled at run time, with in-memory headers, macros and named template instances, loads
// as a module with globals of its own and takes arguments by pointer array or packed buffer.
#include "check.h"
#include <cuda.h>
#include <nvrtc.h>
#include <string>

const int N = 64;
const char *HEADER = "template <class T> __device__ T twice(T x) { return x + x; }\n";
const char *SOURCE = R"(
#include "twice.h"
__device__ int launches = 40;
static __constant__ int weights[4];

extern "C" __global__ void mixed(char c, double d, short s, int *out, float f) {
    extern __shared__ int tile[];
    int t = threadIdx.y * blockDim.x + threadIdx.x;
    tile[t] = c + (int)d * t + s + (int)sqrtf(f) + weights[t % 4] + BIAS;
    __syncthreads();
    out[t] = tile[63 - t];
    if (t == 0) atomicAdd(&launches, 1);
}

namespace ops {
template <class T, int STEP> __global__ void ramp(T *out, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = twice((T)i) * STEP;
}
}
)";

int main() {
    nvrtcProgram program;
    const char *header_name = "twice.h", *options[] = {"-DBIAS=7", "--std=c++14"};
    const char *expression = "ops::ramp<int, 1 + 2>", *lowered;
    OK(nvrtcCreateProgram(&program, SOURCE, "kernels.cu", 1, &HEADER, &header_name));
    OK(nvrtcAddNameExpression(program, expression));
    OK(nvrtcCompileProgram(program, 2, options));
    OK(nvrtcGetLoweredName(program, expression, &lowered));
    std::string ramp_name = lowered;
    CHECK(ramp_name == "_ZN3ops4rampIiLi3EEEvPT_m");
    size_t bytes;
    OK(nvrtcGetPTXSize(program, &bytes));
    std::string ptx(bytes, 'x');
    OK(nvrtcGetPTX(program, &ptx[0]));
    OK(nvrtcDestroyProgram(&program));
    CHECK_EQ(ptx.find('\0'), bytes - 1);

    CUdevice device;
    CUcontext context;
    CUdeviceptr out, launches, weights;
    OK(cuInit(0));
    OK(cuDeviceGet(&device, 0));
    OK(cuDevicePrimaryCtxRetain(&context, device));
    OK(cuCtxSetCurrent(context));
    int got[N];
    OK(cuMemAlloc(&out, sizeof got));

    // The second load starts again from the initial values.
    for (int round = 0; round < 2; round++) {
        CUmodule module;
        CUfunction mixed, ramp;
        OK(cuModuleLoadData(&module, ptx.c_str()));
        OK(cuModuleGetFunction(&mixed, module, "mixed"));
        OK(cuModuleGetFunction(&ramp, module, ramp_name.c_str()));
        OK(cuModuleGetGlobal(&launches, nullptr, module, "launches"));
        OK(cuModuleGetGlobal(&weights, &bytes, module, "weights"));
        const int table[4] = {100, 200, 300, 400 + round};
        CHECK_EQ(bytes, sizeof table);
        OK(cuMemcpyHtoD(weights, table, sizeof table));

        struct {
            char c;
            double d;
            short s;
            CUdeviceptr out;
            float f;
        } p = {5, 3, -9, out, 17};
        void *each[] = {&p.c, &p.d, &p.s, &p.out, &p.f};
        OK(cuLaunchKernel(mixed, 1, 1, 1, 16, 4, 1, sizeof got, nullptr, each, nullptr));
        OK(cuMemcpyDtoH(got, out, sizeof got));
        for (int t = 0; t < N; t++) CHECK_EQ(got[63 - t], 5 + 3 * t - 9 + 4 + table[t % 4] + 7);

        p = {6, -2, 300, out, 90};
        size_t size = (char *)(&p.f + 1) - (char *)&p;
        void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &p, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                         CU_LAUNCH_PARAM_END};
        OK(cuLaunchKernel(mixed, 1, 1, 1, 8, 8, 1, sizeof got, nullptr, nullptr, extra));
        OK(cuMemcpyDtoH(got, out, sizeof got));
        for (int t = 0; t < N; t++) CHECK_EQ(got[63 - t], 6 - 2 * t + 300 + 9 + table[t % 4] + 7);

        size_t n = N - 3;
        void *ramp_arguments[] = {&out, &n};
        OK(cuMemsetD32(out, 1, N));
        OK(cuLaunchKernel(ramp, 2, 1, 1, N / 2, 1, 1, 0, nullptr, ramp_arguments, nullptr));
        OK(cuMemcpyDtoH(got, out, sizeof got));
        for (int i = 0; i < N; i++) CHECK_EQ(got[i], i < N - 3 ? 6 * i : 1);
        OK(cuMemcpyDtoH(got, launches, sizeof(int)));
        CHECK_EQ(got[0], 42);
        OK(cuModuleUnload(module));
    }
    OK(cuMemFree(out));
    OK(cuDevicePrimaryCtxRelease(device));
    return pass();
}
