// flags: -arch=sm_90
// The calls that CUDA 12 added outside graphs: the driver's entry points, dependent launches,
// batches of copies and hints that are read back. Device code allocates without -rdc=true.
#include <cuda.h>
#include <initializer_list>
#include <string.h>

#include "check.h"

__global__ void append(int *number, int digit) {
    cudaTriggerProgrammaticLaunchCompletion();
    cudaGridDependencySynchronize();
    *number = *number * 10 + digit;
}

__global__ void allocate(int **kept, int *errors) {
    void *too_much;
    errors[0] = cudaFree(*kept);
    errors[1] = cudaMalloc(kept, sizeof(int));
    errors[2] = cudaMalloc(&too_much, 1ull << 40);
    errors[3] = cudaGetLastError();
    **kept = errors[4]++;
    errors[5] = *(volatile int *)*kept;
}

// No kernel reaches this, so it may name what device code lacks.
__device__ cudaError_t never_called(int *value) {
    return cudaDeviceGetAttribute(value, cudaDevAttrWarpSize, 0);
}

static cudaStream_t stream;

// The program has not called cuInit, and does not link with the driver's library.
static void check_entry_points() {
    CUresult (*count_devices)(int *);
    void *function;
    int count = 0, expected;
    cudaDriverEntryPointQueryResult found;
    OK(cudaGetDriverEntryPoint("cuDeviceGetCount", (void **)&count_devices, cudaEnableDefault));
    OK(count_devices(&count));
    OK(cudaGetDeviceCount(&expected));
    CHECK_EQ(count, expected);
    OK(cudaGetDriverEntryPointByVersion("cuDeviceGetCount", &function, 12000, 0, &found));
    CHECK(function == (void *)count_devices && found == cudaDriverEntryPointSuccess);
    OK(cudaGetDriverEntryPointByVersion("cuNoSuchThing", &function, 12000, 0, &found));
    CHECK(!function && found == cudaDriverEntryPointSymbolNotFound);
    CHECK_EQ(cudaGetDriverEntryPointByVersion("cuInit", &function, 99000, 0),
             cudaErrorInvalidValue);
}

static void check_launches() {
    int *number, result, clusters, blocks;
    cudaStream_t other;
    cudaKernel_t kernel;
    cudaLaunchAttribute attributes[2] = {{cudaLaunchAttributeProgrammaticStreamSerialization},
                                         {cudaLaunchAttributeProgrammaticEvent}};
    cudaEvent_t &event = attributes[1].val.programmaticEvent.event;
    cudaLaunchConfig_t config = {dim3(1), dim3(1), 0, stream, attributes, 2};
    attributes[0].val.programmaticStreamSerializationAllowed = 1;
    OK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    OK(cudaStreamCreate(&other));
    OK(cudaMalloc(&number, sizeof(int)));
    OK(cudaMemset(number, 0, sizeof(int)));
    OK(cudaGetKernel(&kernel, append));
    OK(cudaKernelSetAttributeForDevice(kernel, cudaFuncAttributeRequiredClusterWidth, 1, 0));
    OK(cudaLaunchKernelEx(&config, append, number, 1));
    OK(cudaLaunchKernelEx(&config, kernel, number, 2));
    OK(cudaStreamWaitEvent(other, event));
    append<<<1, 1, 0, other>>>(number, 3);
    OK(cudaMemcpy(&result, number, sizeof result, cudaMemcpyDeviceToHost));
    CHECK_EQ(result, 123);

    OK(cudaOccupancyMaxPotentialClusterSize(&blocks, append, &config));
    OK(cudaOccupancyMaxActiveClusters(&clusters, append, &config));
    CHECK(blocks == 1 && clusters > 0);
    attributes[0].id = cudaLaunchAttributeClusterDimension;
    attributes[0].val.clusterDim = {1, 2, 1};
    CHECK_EQ(cudaLaunchKernelEx(&config, append, number, 4), cudaErrorInvalidClusterSize);

    cudaStreamAttrValue value = {};
    value.syncPolicy = cudaSyncPolicyYield;
    OK(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    OK(cudaStreamCopyAttributes(other, stream));
    value = {};
    OK(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value));
    CHECK_EQ(value.syncPolicy, cudaSyncPolicyYield);
}

static void check_batches() {
    char *device, *pinned, early[] = "abc", result[9] = {};
    OK(cudaMalloc(&device, 8));
    OK(cudaMallocHost(&pinned, 8));
    strcpy(pinned, "defgh");
    char *to[] = {device, device + 3}, *from[] = {early, pinned};
    size_t sizes[] = {3, 5}, starts[] = {0, 1}, failed = 0;
    cudaMemcpyAttributes attributes[] = {{cudaMemcpySrcAccessOrderDuringApiCall},
                                         {cudaMemcpySrcAccessOrderStream}};
    OK(cudaMemcpyBatchAsync(to, from, sizes, 2, attributes, starts, 2, &failed, stream));
    CHECK(failed == (size_t)-1);
    strcpy(early, "xyz");
    sizes[1] = 1ull << 40;
    CHECK_EQ(cudaMemcpyBatchAsync(to, from, sizes, 2, attributes[1], &failed, stream),
             cudaErrorInvalidValue);
    CHECK_EQ(failed, 1);
    OK(cudaMemcpy(result, device, 8, cudaMemcpyDeviceToHost));
    CHECK(!strcmp(result, "abcdefgh"));

    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(stream));
    CHECK_EQ(cudaMemcpyBatchAsync(to, from, sizes, 1, attributes[0], &failed, stream),
             cudaErrorStreamCaptureUnsupported);
    CHECK_EQ(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);

    // Two rows of three, from rows of four.
    cudaMemcpy3DBatchOp box = {};
    box.src.type = box.dst.type = cudaMemcpyOperandTypePointer;
    box.src.op.ptr.ptr = device;
    box.src.op.ptr.rowLength = 4;
    box.dst.op.ptr.ptr = pinned;
    box.extent = make_cudaExtent(3, 2, 1);
    box.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    OK(cudaMemcpy3DBatchAsync(1, &box, &failed, 0, stream));
    OK(cudaStreamSynchronize(stream));
    CHECK(!memcmp(pinned, "abcefg", 6));
}

static int hint(cudaMemRangeAttribute attribute, const void *pointer, size_t size) {
    int value;
    OK(cudaMemRangeGetAttribute(&value, sizeof value, attribute, pointer, size));
    return value;
}

// A range has an attribute only if all of its pages do.
static void check_hints() {
    const size_t half = 1 << 16;
    char *managed;
    int places[3];
    OK(cudaMallocManaged(&managed, 2 * half));
    OK(cudaMemAdvise(managed, half, cudaMemAdviseSetReadMostly, 0));
    CHECK_EQ(hint(cudaMemRangeAttributeReadMostly, managed, half), 1);
    CHECK_EQ(hint(cudaMemRangeAttributeReadMostly, managed, 2 * half), 0);
    OK(cudaMemAdvise(managed, half, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
    CHECK_EQ(hint(cudaMemRangeAttributePreferredLocation, managed, half), cudaCpuDeviceId);
    CHECK_EQ(hint(cudaMemRangeAttributePreferredLocation, managed, half + 1), cudaInvalidDeviceId);
    OK(cudaMemPrefetchAsync(managed + half, half, 0, stream));
    CHECK_EQ(hint(cudaMemRangeAttributeLastPrefetchLocation, managed + half, half), 0);
    for (int place : {0, cudaCpuDeviceId})
        OK(cudaMemAdvise(managed, half, cudaMemAdviseSetAccessedBy, place));
    OK(cudaMemRangeGetAttribute(places, sizeof places, cudaMemRangeAttributeAccessedBy, managed,
                                half));
    CHECK(places[0] == cudaCpuDeviceId && places[1] == 0 && places[2] == cudaInvalidDeviceId);
    CHECK_EQ(
        cudaMemRangeGetAttribute(places, 4, cudaMemRangeAttributeReadMostly, managed, 3 * half),
        cudaErrorInvalidValue);
    OK(cudaFree(managed));
}

static void check_device_allocation() {
    struct Results {
        int *kept, errors[6];
    } * device, host;
    OK(cudaMalloc(&device, sizeof host));
    OK(cudaMemset(device, 0, sizeof host));
    for (int i = 0; i < 3; i++) allocate<<<1, 1>>>(&device->kept, device->errors);
    OK(cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost));
    const int expected[] = {0, 0, cudaErrorMemoryAllocation, cudaErrorMemoryAllocation, 3, 2};
    for (int i = 0; i < 6; i++) CHECK_EQ(host.errors[i], expected[i]);
}

template <cudaChannelFormatKind Kind> static void check_kind(int x, int y, int z, int w) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<Kind>();
    CHECK(format.x == x && format.y == y && format.z == z && format.w == w && format.f == Kind);
}

// Programs can describe these formats, but arrays can't have the last five.
static void check_formats() {
    cudaArray_t array;
    check_kind<cudaChannelFormatKindSignedNormalized16X4>(16, 16, 16, 16);
    check_kind<cudaChannelFormatKindNV12>(8, 8, 8, 0);
    check_kind<cudaChannelFormatKindUnsignedBlockCompressed1>(8, 8, 8, 8);
    check_kind<cudaChannelFormatKindSignedBlockCompressed5>(8, 8, 0, 0);
    check_kind<cudaChannelFormatKindSignedBlockCompressed6H>(16, 16, 16, 0);
    check_kind<cudaChannelFormatKindUnsignedNormalized1010102>(10, 10, 10, 2);
    cudaChannelFormatDesc format =
        cudaCreateChannelDesc<cudaChannelFormatKindUnsignedBlockCompressed1>();
    CHECK_EQ(cudaMallocArray(&array, &format, 4, 4), cudaErrorInvalidChannelDescriptor);

    size_t texels;
    format = cudaCreateChannelDesc<float>();
    OK(cudaDeviceGetTexture1DLinearMaxWidth(&texels, &format, 0));
    CHECK(texels >= 1 << 27);
}

int main() {
    check_entry_points();
    OK(cudaStreamCreate(&stream));
    check_launches();
    check_batches();
    check_hints();
    check_device_allocation();
    check_formats();
    return pass();
}
