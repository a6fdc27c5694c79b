// flags: -lcuda -lnvrtc
// What the driver API says of devices, contexts, streams, pointers, libraries and textures.
#include "check.h"
#include <cuda.h>
#include <cudaProfiler.h>
#include <cudaTypedefs.h>
#include <nvrtc.h>
#include <string.h>
#include <string>

static_assert(sizeof(CUtensorMap) == 128 && CU_TENSOR_MAP_SWIZZLE_128B == 3, "as in CUDA");
static CUcontext primary;

static CUcontext context_of(CUstream stream) {
    CUcontext context;
    OK(cuStreamGetCtx(stream, &context));
    return context;
}

static void check_device() {
    int value;
    for (int i = 1; i < CU_DEVICE_ATTRIBUTE_MAX; i++)
        if (cuDeviceGetAttribute(&value, (CUdevice_attribute)i, 0)) FAIL("no attribute %d", i);
    CUdevResource resource;
    CUdevprop old;
    OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
    OK(cuDeviceGetDevResource(0, &resource, CU_DEV_RESOURCE_TYPE_SM));
    CHECK_EQ(resource.sm.smCount, value);
    CHECK_EQ(cuDeviceGetDevResource(99, &resource, CU_DEV_RESOURCE_TYPE_SM),
             CUDA_ERROR_INVALID_DEVICE);
    OK(cuDeviceGetProperties(&old, 0));
    CHECK(old.SIMDWidth == 32 && old.maxThreadsDim[2] == 64 && old.maxGridSize[1] == 65535);
    OK(cuProfilerStart());
    OK(cuProfilerStop());
}

static void check_streams() {
    CUstream first, second;
    CUcontext own, popped;
    unsigned long long id, other_id;
    OK(cudaStreamCreate(&first));
    OK(cuCtxCreate_v4(&own, nullptr, 0, 0));
    OK(cudaStreamCreate(&second));
    CHECK(context_of(first) == primary && context_of(second) == own && context_of(0) == own);
    OK(cuCtxGetId(nullptr, &id));
    OK(cuCtxGetId(primary, &other_id));
    CHECK(id != other_id);

    // Kokkos pushes a stream's context, and leaves it there.
    for (int i = 0; i < 1000; i++) OK(cuCtxPushCurrent(context_of(first)));
    CHECK(context_of(CU_STREAM_PER_THREAD) == primary && context_of(second) == own);
    for (int i = 0; i <= 1000; i++) {
        OK(cuCtxPopCurrent(&popped));
        CHECK(popped == (i < 1000 ? primary : own));
    }

    CUgreenCtx green = (CUgreenCtx)&green;
    CUdevice device = -1;
    OK(cuStreamGetCtx_v2(second, &popped, &green));
    OK(cuStreamGetDevice(second, &device));
    OK(cuStreamGetId(second, &id));
    OK(cudaStreamGetId(second, &other_id));
    CHECK(popped == own && !green && device == 0 && id == other_id);

    CUstreamAttrValue value = {};
    value.syncPolicy = CU_SYNC_POLICY_YIELD;
    OK(cuStreamSetAttribute(first, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &value));
    OK(cuStreamCopyAttributes(second, first));
    value = {};
    OK(cuStreamGetAttribute(second, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &value));
    CHECK_EQ(value.syncPolicy, CU_SYNC_POLICY_YIELD);
    OK(cuStreamDestroy(first));
    OK(cuStreamDestroy(second));
    CHECK_EQ(cuStreamGetCtx(first, &popped), CUDA_ERROR_INVALID_HANDLE);
    OK(cuCtxDestroy(own));
}

// The form that is found for the thread's own default stream sees that stream as 0.
static void check_entry_points() {
    PFN_cuStreamGetId_v12000 get_id;
    PFN_cuTensorMapReplaceAddress_v12000 replace;
    unsigned long long id, own_id;
    OK(cuGetProcAddress("cuStreamGetId", (void **)&get_id, CUDA_VERSION,
                        CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, nullptr));
    OK(get_id(0, &id));
    OK(cuStreamGetId(CU_STREAM_PER_THREAD, &own_id));
    CHECK_EQ(id, own_id);
    OK(cuStreamGetId(0, &id));
    CHECK(id != own_id);
    OK(cuGetProcAddress("cuTensorMapReplaceAddress", (void **)&replace, 12000, 0, nullptr));
    CHECK_EQ(replace(nullptr, nullptr), CUDA_ERROR_NOT_SUPPORTED);
}

static void check_pointers() {
    CUdeviceptr pooled, managed, start;
    CUmemoryPool pool, found_pool;
    CUcontext context;
    unsigned type, is_managed;
    void *host;
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_HOST_POINTER,     CU_POINTER_ATTRIBUTE_CONTEXT,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE};
    void *values[] = {&type, &is_managed, &host, &context, &start, &found_pool};
    OK(cuDeviceGetDefaultMemPool(&pool, 0));
    OK(cuMemAllocAsync(&pooled, 100, 0));
    OK(cuMemAllocManaged(&managed, 100, CU_MEM_ATTACH_GLOBAL));
    OK(cuPointerGetAttributes(6, wanted, values, pooled + 7));
    CHECK(type == CU_MEMORYTYPE_DEVICE && !is_managed && !host && context == primary);
    CHECK(start == pooled && found_pool == pool);
    OK(cuPointerGetAttributes(6, wanted, values, managed + 7));
    CHECK(is_managed && host == (void *)(managed + 7) && start == managed && !found_pool);
    OK(cuPointerGetAttributes(6, wanted, values, (CUdeviceptr)&type));
    CHECK(!type && !is_managed && !context);
    CHECK_EQ(cuPointerGetAttribute(&type, wanted[0], (CUdeviceptr)&type), CUDA_ERROR_INVALID_VALUE);

    int is_read_mostly = 0, sent[2] = {11, 22};
    OK(cuMemAdvise_v2(managed, 100, CU_MEM_ADVISE_SET_READ_MOSTLY, {CU_MEM_LOCATION_TYPE_DEVICE}));
    OK(cuMemRangeGetAttribute(&is_read_mostly, 4, CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY, managed,
                              100));
    CHECK(is_read_mostly);

    CUstream stream;
    CUdeviceptr to[] = {managed + 4, managed}, from[] = {(CUdeviceptr)sent, (CUdeviceptr)&sent[1]};
    size_t sizes[] = {4, 4}, first = 0, failed;
    CUmemcpyAttributes order = {CU_MEMCPY_SRC_ACCESS_ORDER_ANY};
    OK(cuStreamCreate(&stream, 0));
    OK(cuMemcpyBatchAsync(to, from, sizes, 2, &order, &first, 1, &failed, stream));
    OK(cuStreamSynchronize(stream));
    CHECK(((int *)managed)[0] == 22 && ((int *)managed)[1] == 11);
}

static std::string compile(const char *source) {
    nvrtcProgram program;
    size_t size;
    OK(nvrtcCreateProgram(&program, source, "library.cu", 0, nullptr, nullptr));
    OK(nvrtcCompileProgram(program, 0, nullptr));
    OK(nvrtcGetPTXSize(program, &size));
    std::string image(size, 0);
    OK(nvrtcGetPTX(program, &image[0]));
    OK(nvrtcDestroyProgram(&program));
    return image;
}

// A library outlives the context that loaded it, and both APIs can use it.
static void check_library() {
    std::string image = compile(R"(
        __managed__ int total = 3;
        __device__ int step = 2;
        extern "C" __global__ void add(char, int times) { total += step * times; })");
    CUcontext own;
    CUlibrary library, owner;
    OK(cuCtxCreate(&own, 0, 0));
    OK(cudaLibraryLoadData(&library, image.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
    OK(cuCtxDestroy(own));

    CUkernel kernel, listed;
    const char *name;
    unsigned count;
    size_t offset, bytes;
    OK(cudaLibraryGetKernel(&kernel, library, "add"));
    OK(cuLibraryGetKernelCount(&count, library));
    OK(cuLibraryEnumerateKernels(&listed, 1, library));
    OK(cuKernelGetLibrary(&owner, kernel));
    OK(cuKernelGetName(&name, kernel));
    OK(cuKernelGetParamInfo(kernel, 1, &offset, &bytes));
    CHECK(count == 1 && listed == kernel && owner == library && !strcmp(name, "add"));
    CHECK(offset == 4 && bytes == 4);

    int *total, times = 10;
    char unused = 0;
    void *arguments[] = {&unused, &times};
    CUdeviceptr step;
    CHECK_EQ(cuLibraryGetManaged(&step, nullptr, library, "step"), CUDA_ERROR_NOT_FOUND);
    OK(cudaLibraryGetManaged((void **)&total, nullptr, library, "total"));
    OK(cudaLaunchKernel((const void *)kernel, 1, 1, arguments, 0, 0));
    OK(cudaDeviceSynchronize());
    CHECK_EQ(*total, 23);

    CUmodule module;
    CUfunction function;
    OK(cuLibraryGetModule(&module, library));
    OK(cuModuleGetFunction(&function, module, "add"));
    CHECK_EQ(cuModuleUnload(module), CUDA_ERROR_NOT_PERMITTED);
    OK(cudaLibraryUnload(library));
    CHECK_EQ(cuFuncGetName(&name, function), CUDA_ERROR_INVALID_HANDLE);
    CHECK_EQ(cuLibraryUnload(library), CUDA_ERROR_INVALID_HANDLE);
    CHECK_EQ(cuLibraryLoadFromFile(&library, "absent", nullptr, nullptr, 0, nullptr, nullptr, 0),
             CUDA_ERROR_FILE_NOT_FOUND);
}

__global__ void sample_level(CUtexObject texture, float *value) {
    *value = tex1DLod<float>(texture, 0.75f, 1);
}

static void check_mipmap() {
    CUDA_ARRAY3D_DESCRIPTOR shape = {4, 0, 0, CU_AD_FORMAT_FLOAT, 1, 0};
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_MIPMAPPED_ARRAY}, found_resource;
    CUDA_TEXTURE_DESC sampling = {}, found_sampling;
    CUarray level;
    CUtexObject texture;
    const float texels[] = {1.5f, 2.5f};
    float *value;
    OK(cuMipmappedArrayCreate(&resource.res.mipmap.hMipmappedArray, &shape, 2));
    OK(cuMipmappedArrayGetLevel(&level, resource.res.mipmap.hMipmappedArray, 1));
    OK(cuMemcpyHtoAAsync(level, 0, texels, sizeof texels, 0));
    sampling.flags = CU_TRSF_NORMALIZED_COORDINATES, sampling.maxMipmapLevelClamp = 1;
    OK(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
    OK(cudaMallocManaged(&value, sizeof *value));
    sample_level<<<1, 1>>>(texture, value);
    OK(cuCtxSynchronize());
    CHECK(*value == 2.5f);
    OK(cuTexObjectGetResourceDesc(&found_resource, texture));
    OK(cuTexObjectGetTextureDesc(&found_sampling, texture));
    CHECK(found_resource.res.mipmap.hMipmappedArray == resource.res.mipmap.hMipmappedArray);
    CHECK(found_sampling.flags & CU_TRSF_NORMALIZED_COORDINATES);
    CHECK(found_sampling.maxMipmapLevelClamp == 1);
    OK(cuTexObjectDestroy(texture));
    OK(cuMipmappedArrayDestroy(resource.res.mipmap.hMipmappedArray));
}

int main() {
    OK(cudaFree(nullptr));
    OK(cuCtxGetCurrent(&primary));
    check_device();
    check_streams();
    check_entry_points();
    check_pointers();
    check_library();
    check_mipmap();
    return pass();
}
