// A program that knows only the driver API: modules from files, every way to pass parameters,
// boxes, arrays and textures, what a context owns, and the inputs that are refused.
#include "check.h"
#include <cuda.h>
#include <string.h>
#include <string>
#include <thread>

static CUcontext context;
static CUmodule module;
static CUdeviceptr values;

static void start() {
    OK(cuCtxCreate(&context, 0, 0));
    OK(cuModuleLoad(&module, "kernels.cubin"));
    OK(cuMemAlloc(&values, 8 * sizeof(double)));
}

static CUfunction function(const char *name) {
    CUfunction found;
    OK(cuModuleGetFunction(&found, module, name));
    return found;
}

static double value_at(int index) {
    double value;
    OK(cuMemcpyDtoH(&value, values + index * sizeof value, sizeof value));
    return value;
}

static void check_launches() {
    CUfunction affine = function("affine");
    struct {
        char factor;
        CUdeviceptr values;
        float term;
    } block = {3, values, 0.5f};
    size_t size = 20;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &block, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    OK(cuLaunchKernel(affine, 2, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra));
    CHECK(value_at(7) == 21.5);
    CHECK_EQ(cuLaunchKernel(affine, 1, 1, 1, 2048, 1, 1, 0, nullptr, nullptr, extra),
             CUDA_ERROR_INVALID_VALUE);

    OK(cuFuncSetBlockShape(affine, 4, 1, 1));
    OK(cuParamSetv(affine, 0, &block, 16));
    OK(cuParamSetf(affine, 16, -1));
    OK(cuParamSetSize(affine, 20));
    OK(cuLaunchGrid(affine, 2, 1));
    CHECK(value_at(7) == 20);
    CHECK_EQ(cuParamSetf(affine, -4, 0), CUDA_ERROR_INVALID_VALUE);

    int threads, blocks;
    OK(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, affine, nullptr, 0, 256));
    CHECK(threads == 256 && blocks > 0);
}

static void check_boxes() {
    CUdeviceptr plane;
    size_t pitch;
    unsigned short got[2][3] = {};
    OK(cuMemAllocPitch(&plane, &pitch, 8, 3, 4));
    OK(cuMemsetD2D32(plane, pitch, 0x00020001, 2, 3));
    OK(cuMemsetD2D16(plane + 2 * pitch + 4, pitch, 9, 1, 1));
    CUDA_MEMCPY2D copy = {};
    copy.srcMemoryType = CU_MEMORYTYPE_DEVICE, copy.srcDevice = plane, copy.srcPitch = pitch;
    copy.srcXInBytes = 2, copy.srcY = 1;
    copy.dstMemoryType = CU_MEMORYTYPE_HOST, copy.dstHost = got, copy.dstPitch = sizeof got[0];
    copy.WidthInBytes = 4, copy.Height = 2;
    OK(cuMemcpy2D(&copy));
    const unsigned short want[2][3] = {{2, 1, 0}, {2, 9, 0}};
    CHECK(memcmp(got, want, sizeof got) == 0);
    CHECK_EQ(cuMemsetD32(plane + 2, 0, 1), CUDA_ERROR_INVALID_VALUE);

    CUcontext owner;
    OK(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, plane + 5));
    CHECK(owner == context);
}

static void check_textures() {
    const unsigned char texels[2][3] = {{0, 17, 0}, {0, 0, 51}};
    CUarray array;
    CUDA_ARRAY_DESCRIPTOR shape = {3, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
    OK(cuArrayCreate(&array, &shape));
    CUDA_MEMCPY2D copy = {};
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = texels;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = array;
    copy.WidthInBytes = 3, copy.Height = 2;
    OK(cuMemcpy2D(&copy));

    CUtexObject object;
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY, {{array}}, 0};
    CUDA_TEXTURE_DESC sampling = {};
    sampling.flags = CU_TRSF_READ_AS_INTEGER;
    OK(cuTexObjectCreate(&object, &resource, &sampling, nullptr));
    CUtexref line, picture;
    OK(cuModuleGetTexRef(&line, module, "line"));
    OK(cuModuleGetTexRef(&picture, module, "picture"));
    OK(cuTexRefSetArray(picture, array, CU_TRSA_OVERRIDE_FORMAT));

    // A reference may be bound again between launches.
    for (float second : {4.0f, 5.0f}) {
        const float numbers[2] = {0, second};
        CUdeviceptr memory;
        OK(cuMemAlloc(&memory, sizeof numbers));
        OK(cuMemcpyHtoD(memory, numbers, sizeof numbers));
        OK(cuTexRefSetAddress(nullptr, line, memory, sizeof numbers));
        OK(cuTexRefSetFormat(line, CU_AD_FORMAT_FLOAT, 1));
        void *parameters[] = {&values, &object};
        OK(cuLaunchKernel(function("sample"), 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr));
        CHECK(value_at(0) == second && value_at(2) == 17);
        CHECK_NEAR(value_at(1), 0.2, 1e-6);
    }
    OK(cuTexObjectDestroy(object));
    OK(cuArrayDestroy(array));
}

static void check_refusals() {
    CUmodule other;
    CUfunction missing;
    CHECK_EQ(cuModuleGetFunction(&missing, module, "absent"), CUDA_ERROR_NOT_FOUND);
    CHECK_EQ(cuModuleLoad(&other, "absent.cubin"), CUDA_ERROR_FILE_NOT_FOUND);

    char log[200] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *settings[] = {log, (void *)sizeof log};
    CHECK_EQ(cuModuleLoadDataEx(&other, ".version 7.0\n.target sm_70\n", 2, options, settings),
             CUDA_ERROR_INVALID_PTX);
    CHECK(strstr(log, "PTX") && (size_t)settings[1] == strlen(log));
    CHECK_EQ(cuModuleLoadData(&other, "\177ELF\2\1\1"), CUDA_ERROR_NO_BINARY_FOR_GPU);

    std::string image(1000, 0);
    FILE *file = fopen("kernels.cubin", "rb");
    CHECK(fread(&image[0], 1, image.size(), file) == image.size());
    fclose(file);
    CHECK_EQ(cuModuleLoadData(&other, image.c_str()), CUDA_ERROR_INVALID_IMAGE);

    // Each thread has its own stack of contexts.
    std::thread([] { CHECK_EQ(cuCtxSynchronize(), CUDA_ERROR_INVALID_CONTEXT); }).join();

    void *found;
    CUdriverProcAddressQueryResult result;
    OK(cuGetProcAddress("cuMemAlloc", &found, CUDA_VERSION, 0, &result));
    CHECK(found == (void *)cuMemAlloc && result == CU_GET_PROC_ADDRESS_SUCCESS);
    OK(cuGetProcAddress("cuAbsent", &found, CUDA_VERSION, 0, &result));
    CHECK(!found && result == CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
    OK(cuGetProcAddress("cuIpcCloseMemHandle", &found, CUDA_VERSION, 0, nullptr));
    CHECK_EQ(((CUresult(*)(CUdeviceptr))found)(values), CUDA_ERROR_NOT_SUPPORTED);

    OK(cuGetProcAddress("cuGetProcAddress", &found, 12000, 0, nullptr));
    CHECK(found == (void *)cuGetProcAddress);
    OK(cuGetProcAddress("cuGetProcAddress", &found, 11030, 0, nullptr));
    CHECK(found && found != (void *)cuGetProcAddress);
    auto of_cuda_11 = (CUresult(*)(const char *, void **, int, cuuint64_t))found;
    OK(of_cuda_11("cuMemAlloc", &found, 11030, 0));
    CHECK(found == (void *)cuMemAlloc);
    CHECK_EQ(of_cuda_11("cuAbsent", &found, 11030, 0), CUDA_ERROR_NOT_FOUND);
}

// A context takes its memory and modules with it, and a kernel's failure too.
static void check_endings() {
    CUcontext inner;
    CUmodule inner_module;
    CUdeviceptr memory;
    OK(cuCtxCreate(&inner, 0, 0));
    OK(cuMemAlloc(&memory, 64));
    OK(cuModuleLoad(&inner_module, "kernels.cubin"));
    OK(cuCtxDestroy(inner));
    CHECK_EQ(cuMemGetAddressRange(nullptr, nullptr, memory), CUDA_ERROR_NOT_FOUND);
    CHECK_EQ(cuModuleUnload(inner_module), CUDA_ERROR_INVALID_HANDLE);
    CHECK_EQ(cuCtxPushCurrent(inner), CUDA_ERROR_INVALID_CONTEXT);

    int zero = 0;
    void *parameters[] = {&zero};
    OK(cuLaunchKernel(function("fail"), 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr));
    CHECK_EQ(cuCtxSynchronize(), CUDA_ERROR_ASSERT);
    OK(cuCtxDestroy(context));
    CHECK_EQ(cuCtxPopCurrent(&inner), CUDA_ERROR_INVALID_CONTEXT);
    start();
    check_launches();
}

int main() {
    OK(cuInit(0));
    start();
    check_launches();
    check_boxes();
    check_textures();
    check_refusals();
    check_endings();
    return pass();
}
