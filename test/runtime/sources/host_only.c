// Host code that is valid as C and as C++, against our headers or CUDA 12's or 13's.
#include <cuda_runtime_api.h>
#include <string.h>

#include "../../kernels/check.h"

#if CUDART_VERSION >= 13000
#define NO_EDGE_DATA NULL,
#define NO_FAILED_INDEX
typedef const void *Source;
static const struct cudaMemLocation first_device = {cudaMemLocationTypeDevice, 0};
#else
#define NO_EDGE_DATA
#define NO_FAILED_INDEX NULL,
typedef void *Source;
static const int first_device = 0;
#endif

static void check_hint_and_batch(void) {
    int place, value = 7;
    void *managed;
    Source source = &value;
    size_t size = sizeof value, start = 0;
    struct cudaMemcpyAttributes attributes;
    memset(&attributes, 0, sizeof attributes);
    attributes.srcAccessOrder = cudaMemcpySrcAccessOrderAny;
    OK(cudaMallocManaged(&managed, size, cudaMemAttachGlobal));
    OK(cudaMemAdvise(managed, size, cudaMemAdviseSetPreferredLocation, first_device));
    OK(cudaMemRangeGetAttribute(&place, sizeof place, cudaMemRangeAttributePreferredLocation,
                                managed, size));
    CHECK_EQ(place, 0);
    OK(cudaMemcpyBatchAsync(&managed, &source, &size, 1, &attributes, &start, 1,
                            NO_FAILED_INDEX cudaStreamPerThread));
    OK(cudaStreamSynchronize(cudaStreamPerThread));
    CHECK_EQ(*(int *)managed, 7);
}

int main(void) {
    struct cudaDeviceProp properties;
    int units;
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    CHECK(properties.multiProcessorCount == units && properties.major >= 3);
    CHECK(properties.maxGridSize[2] == 65535 && properties.sharedMemPerBlockOptin >= 49152);
    CHECK(properties.unifiedAddressing == 1 && properties.memoryPoolsSupported == 1);

    cudaGraph_t graph;
    cudaGraphNode_t fill, copy, found;
    cudaGraphExec_t executable;
    struct cudaMemsetParams parameters;
    unsigned short result[3];
    size_t count = 1;
    memset(&parameters, 0, sizeof parameters);
    parameters.value = 0x1234;
    parameters.elementSize = 2;
    parameters.width = 3;
    parameters.height = 1;
    OK(cudaMalloc(&parameters.dst, sizeof result));
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemcpyNode1D(&copy, graph, NULL, 0, result, parameters.dst, sizeof result,
                                cudaMemcpyDeviceToHost));
    OK(cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &parameters));
    OK(cudaGraphAddDependencies(graph, &fill, &copy, NO_EDGE_DATA 1));
    OK(cudaGraphNodeGetDependencies(copy, &found, NO_EDGE_DATA & count));
    CHECK(count == 1 && found == fill);
    struct cudaGraphNodeParams *empty = (struct cudaGraphNodeParams *)calloc(1, sizeof *empty);
    CHECK(empty);
    empty->type = cudaGraphNodeTypeEmpty;
    OK(cudaGraphAddNode(&found, graph, &copy, NO_EDGE_DATA 1, empty));
    free(empty);
    OK(cudaGraphNodeGetDependencies(found, &found, NO_EDGE_DATA & count));
    CHECK(count == 1 && found == copy);
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, 0));
    OK(cudaStreamSynchronize(0));
    CHECK_EQ(result[2], 0x1234);
    check_hint_and_batch();
    return pass();
}
