// flags: -lcuda -G -Wno-deprecated-gpu-targets
// Small calls that many programs make on their way: hints, questions about peers, and the driver
// API's view of what the runtime reports.
#include <builtin_types.h>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <string.h>
#include <vector_functions.h>
#include <vector_types.h>

#include "check.h"

__global__ void last_word(int *out, int words) {
    extern __shared__ int staged[];
    staged[words - 1] = words;
    *out = staged[words - 1];
}

static void check_hints() {
    int *out, bytes = 64 * 1024;
    cudaStream_t stream;
    OK(cudaProfilerStart());
    OK(cudaStreamCreate(&stream));
    OK(cudaMallocManaged(&out, sizeof *out, cudaMemAttachHost));
    OK(cudaStreamAttachMemAsync(stream, out));
    OK(cudaFuncSetCacheConfig(last_word, cudaFuncCachePreferShared));
    OK(cudaFuncSetAttribute(last_word, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    last_word<<<1, 1, bytes, stream>>>(out, bytes / 4);
    OK(cudaGetLastError());
    OK(cudaStreamSynchronize(stream));
    CHECK_EQ(*out, bytes / 4);
}

static void check_peers() {
    int can = 1;
    OK(cudaDeviceCanAccessPeer(&can, 0, 0));
    CHECK_EQ(can, 0);
    OK(cuDeviceCanAccessPeer(&can, 0, 0));
    CHECK_EQ(can, 0);
    CHECK_EQ(cudaDeviceEnablePeerAccess(0, 0), cudaErrorInvalidDevice);
    CHECK(cudaDeviceDisablePeerAccess(0) != cudaSuccess);
    cudaMemPool_t pool;
    cudaMemAccessDesc own = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    OK(cudaMemPoolSetAccess(pool, &own, 1));
}

static void check_reports() {
    cudaDeviceProp properties;
    CUdevice device;
    CUuuid uuid;
    int major, minor, version, runtime_version, width;
    size_t free_bytes, total_bytes;
    const char *text = nullptr;
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cuCtxGetDevice(&device));
    OK(cuDeviceGetUuid(&uuid, device));
    CHECK(memcmp(&uuid, &properties.uuid, sizeof uuid) == 0);
    OK(cuDeviceComputeCapability(&major, &minor, device));
    CHECK(major == properties.major && minor == properties.minor);
    OK(cuDriverGetVersion(&version));
    OK(cudaRuntimeGetVersion(&runtime_version));
    CHECK(version >= runtime_version);
    OK(cuMemGetInfo(&free_bytes, &total_bytes));
    CHECK(free_bytes <= total_bytes && total_bytes == properties.totalGlobalMem);
    OK(cuGetErrorString(CUDA_ERROR_NOT_READY, &text));
    CHECK(text && *text);
    CHECK(properties.memoryBusWidth && properties.memPitch && properties.textureAlignment);
    OK(cudaDeviceGetAttribute(&width, cudaDevAttrMaxTextureCubemapWidth, 0));
    CHECK(width && width == properties.maxTextureCubemap && properties.maxTexture2DMipmap[1]);
}

static void check_volume() {
    unsigned char *bytes;
    CUarray array;
    CUDA_ARRAY3D_DESCRIPTOR shape = {2, 3, 4, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0};
    OK(cuMemHostAlloc((void **)&bytes, 24, 0));
    OK(cuArray3DCreate(&array, &shape));
    for (int i = 0; i < 24; i++) bytes[i] = i;
    CUDA_MEMCPY3D in = {}, out = {};
    in.srcMemoryType = out.dstMemoryType = CU_MEMORYTYPE_HOST;
    in.dstMemoryType = out.srcMemoryType = CU_MEMORYTYPE_ARRAY;
    in.srcHost = out.dstHost = bytes;
    in.dstArray = out.srcArray = array;
    in.WidthInBytes = 2, in.Height = 3, in.Depth = 4;
    OK(cuMemcpy3D(&in));
    out.WidthInBytes = out.Height = out.Depth = 1;
    out.srcXInBytes = 1, out.srcY = 2, out.srcZ = 3;
    OK(cuMemcpy3D(&out));
    CHECK_EQ(bytes[0], 23);
}

static void check_graph_memory() {
    cudaGraph_t graph;
    cudaGraphNode_t allocate, release;
    cudaGraphExec_t executable;
    cudaMemAllocNodeParams block = {};
    block.poolProps.allocType = cudaMemAllocationTypePinned;
    block.poolProps.location = {cudaMemLocationTypeDevice, 0};
    block.bytesize = 64;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &block));
    OK(cudaGraphAddMemFreeNode(&release, graph, &allocate, 1, block.dptr));
    OK(cudaGraphInstantiate(&executable, graph));
    for (int turn = 0; turn < 2; turn++) OK(cudaGraphLaunch(executable, 0));
    OK(cudaDeviceSynchronize());
}

int main() {
    OK(cuInit(0));
    check_hints();
    check_peers();
    check_reports();
    check_volume();
    check_graph_memory();
    return pass();
}
