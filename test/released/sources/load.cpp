// load IMAGE runs the kernel of an image of module.cu. load --link IMAGE links the image first.
#include "check.h"
#include <cuda.h>

int main(int count, char **words) {
    CUcontext context;
    CUmodule module;
    OK(cuInit(0));
    OK(cuDevicePrimaryCtxRetain(&context, 0));
    OK(cuCtxSetCurrent(context));
    if (count == 2) {
        OK(cuModuleLoad(&module, words[1]));
    } else {
        CUlinkState link;
        void *linked;
        size_t size;
        OK(cuLinkCreate(0, nullptr, nullptr, &link));
        OK(cuLinkAddFile(link, CU_JIT_INPUT_CUBIN, words[2], 0, nullptr, nullptr));
        OK(cuLinkComplete(link, &linked, &size));
        OK(cuModuleLoadData(&module, linked));
        OK(cuLinkDestroy(link));
    }
    CUfunction sum;
    CUdeviceptr scale, values, result;
    int got;
    OK(cuModuleGetFunction(&sum, module, "sum"));
    OK(cuModuleGetGlobal(&scale, nullptr, module, "scale"));
    OK(cuMemcpyDtoH(&got, scale, sizeof got));
    CHECK_EQ(got, 3);
    OK(cuMemAlloc(&values, 32 * sizeof(int)));
    OK(cuMemAlloc(&result, sizeof(int)));
    OK(cuMemsetD32(values, 2, 32));
    OK(cuMemsetD32(scale, 5, 1));
    void *arguments[] = {&values, &result};
    OK(cuLaunchKernel(sum, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
    OK(cuMemcpyDtoH(&got, result, sizeof got));
    CHECK_EQ(got, 32 * 2 * 5);
    return pass();
}
