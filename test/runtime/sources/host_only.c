// Host code that is valid as C and as C++, against our headers or CUDA 12's or 13's.
#include <cuda_runtime_api.h>
#include <string.h>

#include "../../kernels/check.h"

#if CUDART_VERSION >= 13000
#define NO_EDGE_DATA NULL,
#else
#define NO_EDGE_DATA
#endif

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
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, 0));
    OK(cudaStreamSynchronize(0));
    CHECK_EQ(result[2], 0x1234);
    return pass();
}
