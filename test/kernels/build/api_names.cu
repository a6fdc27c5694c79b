// flags: -lcuda
// Names from the runtime and driver APIs that applications use, if only to find them missing.
#include "results.cuh"

#include <cuda.h>
#include <cudaProfiler.h>
#include <cudaTypedefs.h>

volatile bool never; // for calls that only have to link

// A library that is handed a stream finds its device through the stream's context.
namespace stream_context {
void check() {
    cudaStream_t stream;
    CUcontext current, of_stream, popped;
    CUdevice device = -1;
    OK(cuInit(0));
    OK(cudaStreamCreate(&stream));
    OK(cuCtxGetCurrent(&current));
    OK(cuStreamGetCtx(stream, &of_stream));
    CHECK(of_stream == current);
    OK(cuCtxPushCurrent(of_stream));
    OK(cuCtxGetDevice(&device));
    OK(cuCtxPopCurrent(&popped));
    CHECK_EQ(device, 0);
    OK(cuStreamGetCtx(0, &of_stream));
    CHECK(of_stream == current);
}
} // namespace stream_context

// The runtime hands out driver functions, so that a library need not link libcuda.
namespace driver_entry_point {
void check() {
    CUresult (*count_devices)(int *) = nullptr;
    cudaDriverEntryPointQueryResult result;
    OK(cudaFree(0));
#if CUDART_VERSION >= 12050
    OK(cudaGetDriverEntryPointByVersion("cuDeviceGetCount", (void **)&count_devices, 12000,
                                        cudaEnablePerThreadDefaultStream, &result));
#else
    OK(cudaGetDriverEntryPoint("cuDeviceGetCount", (void **)&count_devices,
                               cudaEnablePerThreadDefaultStream, &result));
#endif
    CHECK(result == cudaDriverEntryPointSuccess);
    int count = 0;
    OK(count_devices(&count));
    CHECK(count > 0);
}
} // namespace driver_entry_point

// The driver API's profiler calls have a header of their own.
namespace driver_profiler_header {
void check() {
    OK(cuInit(0));
    OK(cudaFree(0));
    OK(cuProfilerStart());
    OK(cuProfilerStop());
}
} // namespace driver_profiler_header

// A captured kernel node's launch attributes can be read back.
namespace graph_node_attributes {
__global__ void nothing() {}

void check() {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    size_t count = 1;
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    nothing<<<2, 32, 0, stream>>>();
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphGetNodes(graph, &node, &count));
    cudaLaunchAttributeValue value = {};
    value.cooperative = 7;
    OK(cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributeCooperative, &value));
    CHECK_EQ(value.cooperative, 0);
    OK(cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeCooperative, &value));
}
} // namespace graph_node_attributes

// The calls on graphics resources are in cuda_runtime_api.h, so programs that are built without
// OpenGL still refer to them. Without a resource they return an error.
namespace graphics_resource_names {
void check() {
    cudaGraphicsResource_t resource = nullptr;
    if (never) {
        void *pointer;
        size_t size;
        OK(cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsNone));
        OK(cudaGraphicsMapResources(1, &resource, 0));
        OK(cudaGraphicsResourceGetMappedPointer(&pointer, &size, resource));
        OK(cudaGraphicsUnmapResources(1, &resource, 0));
    }
    CHECK(cudaGraphicsUnregisterResource(resource) != cudaSuccess);
}
} // namespace graphics_resource_names

// Programs that can share memory between processes refer to these even when they run as one. A
// device may refuse them.
namespace ipc_names {
void check() {
    void *memory, *opened;
    cudaEvent_t event;
    cudaIpcMemHandle_t memory_handle;
    cudaIpcEventHandle_t event_handle;
    OK(cudaMalloc(&memory, 1 << 20));
    cudaError_t status = cudaIpcGetMemHandle(&memory_handle, memory);
    CHECK(status == cudaSuccess || status == cudaErrorNotSupported);
    if (never) {
        OK(cudaIpcOpenMemHandle(&opened, memory_handle, cudaIpcMemLazyEnablePeerAccess));
        OK(cudaIpcCloseMemHandle(opened));
        OK(cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming));
        OK(cudaIpcGetEventHandle(&event_handle, event));
        OK(cudaIpcOpenEventHandle(&event, event_handle));
    }
    cudaGetLastError();
}
} // namespace ipc_names

// A header that is only probed with __has_include, and never included.
#if !__has_include(<cuda_fp6.h>)
#error CUDA 12.9 has this header
#endif

// The shared memory that the driver keeps for each block can be asked for as an attribute, and
// agrees with the property. Occupancy calculators add it to a kernel's own.
namespace reserved_shared_attribute {
void check() {
    cudaDeviceProp properties;
    int reserved = -1;
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cudaDeviceGetAttribute(&reserved, cudaDevAttrReservedSharedMemoryPerBlock, 0));
    CHECK_EQ(reserved, properties.reservedSharedMemPerBlock);
}
} // namespace reserved_shared_attribute

// The driver API reports a device's multiprocessors as a resource.
namespace sm_resources {
void check() {
    CUdevice device;
    CUdevResource resource = {};
    int count = 0;
    OK(cuInit(0));
    OK(cuDeviceGet(&device, 0));
    OK(cuDeviceGetAttribute(&count, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device));
    OK(cuDeviceGetDevResource(device, &resource, CU_DEV_RESOURCE_TYPE_SM));
    CHECK_EQ(resource.sm.smCount, count);
}
} // namespace sm_resources

// Header libraries name cuda.h's tensor map types whenever the toolkit is CUDA 12, whatever the
// target.
namespace tensor_map_names {
struct Description {
    CUtensorMap map;
    CUtensorMapDataType type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
    CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_128B;
    CUtensorMapInterleave interleave = CU_TENSOR_MAP_INTERLEAVE_NONE;
    CUtensorMapL2promotion promotion = CU_TENSOR_MAP_L2_PROMOTION_L2_128B;
    CUtensorMapFloatOOBfill fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
    PFN_cuTensorMapEncodeTiled_v12000 encode = nullptr;
};

void check() {
    Description description;
    CHECK_EQ(sizeof description.map, 128);
    CHECK_EQ(description.type, 7);
    CHECK_EQ(description.swizzle, 3);
}
} // namespace tensor_map_names

// A __device__ function that no kernel calls may use the device runtime's cudaMalloc and cudaFree.
namespace unused_device_cuda_free {
__device__ void *acquire(size_t bytes) {
    void *memory;
    return cudaMalloc(&memory, bytes) == cudaSuccess ? memory : nullptr;
}
__device__ void release(void *memory) { cudaFree(memory); }

__global__ void store(int *out) { out[0] = 5; }

void check() {
    int *out = zeroed_results();
    store<<<1, 1>>>(out);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], 5);
}
} // namespace unused_device_cuda_free

// A growing pool that uses the driver's virtual memory where the device has it, and cuMemAlloc
// where it has not. The choice is made at run time, so the names must exist either way.
namespace virtual_memory_names {
__global__ void fill(int *p) { p[threadIdx.x] = 3 * threadIdx.x; }

static void use(CUdeviceptr address) {
    int got[64];
    fill<<<1, 64>>>((int *)address);
    OK(cudaMemcpy(got, (void *)address, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 64; i++) CHECK_EQ(got[i], 3 * i);
}

void check() {
    CUdevice device;
    CUdeviceptr base;
    int supported = -1;
    OK(cuInit(0));
    OK(cudaFree(0));
    OK(cuDeviceGet(&device, 0));
    OK(cuDeviceGetAttribute(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
                            device));
    if (!supported) {
        OK(cuMemAlloc(&base, 256));
        use(base);
    }
    CUmemAllocationProp kind = {};
    kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    kind.location = CUmemLocation{CU_MEM_LOCATION_TYPE_DEVICE, 0};
    size_t page = 0;
    OK(cuMemGetAllocationGranularity(&page, &kind, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    OK(cuMemAddressReserve(&base, 4 * page, 0, 0, 0));
    CUmemGenericAllocationHandle memory;
    OK(cuMemCreate(&memory, page, &kind, 0));
    OK(cuMemMap(base, page, 0, memory, 0));
    OK(cuMemRelease(memory));
    const CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    OK(cuMemSetAccess(base, page, &access, 1));
    use(base);
    OK(cuMemUnmap(base, page));
    OK(cuMemAddressFree(base, 4 * page));
}
} // namespace virtual_memory_names

int main() {
    stream_context::check();
    driver_entry_point::check();
    driver_profiler_header::check();
    graph_node_attributes::check();
    graphics_resource_names::check();
    ipc_names::check();
    reserved_shared_attribute::check();
    sm_resources::check();
    tensor_map_names::check();
    unused_device_cuda_free::check();
    virtual_memory_names::check();
    return pass();
}
