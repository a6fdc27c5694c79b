// Symbols for objects that were compiled against other releases' headers. Our own headers never
// link to the ambiguous ones.
//
// CUDA 13 put an array of edge data before the count in several functions, and kept their symbols.
// That argument tells the two apart: where CUDA 12 passes a count or a pointer to one, CUDA 13
// passes the array, which is nearly always null. docs/runtime-api.md lists what stays in doubt.
#include "runtime/api/api.h"

#undef cudaGetDeviceProperties
#undef cudaStreamGetCaptureInfo
#undef cudaMemAdvise
#undef cudaMemPrefetchAsync
#undef cudaStreamUpdateCaptureDependencies
#undef cudaGraphGetEdges
#undef cudaGraphNodeGetDependencies
#undef cudaGraphNodeGetDependentNodes
#undef cudaGraphAddDependencies
#undef cudaGraphRemoveDependencies

// Linux maps nothing below this address.
enum { LOWEST_POINTER = 1 << 16, CUDA_13_PROPERTY_BYTES = 1008 };

cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config) {
    return cudaDeviceSetCacheConfig(config);
}
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config) {
    return cudaDeviceGetCacheConfig(config);
}

EXPORT cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start,
                                           cudaEvent_t end) {
    return cudaEventElapsedTime(milliseconds, start, end);
}

#define RUN(first, last, offset)                                                                   \
    {                                                                                              \
        offsetof(struct cudaDeviceProp, first),                                                    \
            offsetof(struct cudaDeviceProp, last) + sizeof(((struct cudaDeviceProp *)0)->last),    \
            offset                                                                                 \
    }

// CUDA 13's structure is CUDA 12's without eight fields. These runs of fields remain, at these
// offsets.
static const struct {
    size_t first, end, offset;
} property_runs[] = {
    RUN(name, maxGridSize, 0),
    RUN(totalConstMem, texturePitchAlignment, 352),
    RUN(multiProcessorCount, multiProcessorCount, 384),
    RUN(integrated, canMapHostMemory, 388),
    RUN(maxTexture1D, maxTexture1DMipmap, 396),
    RUN(maxTexture2D, maxSurfaceCubemapLayered, 404),
    RUN(surfaceAlignment, unifiedAddressing, 552),
    RUN(memoryBusWidth, localL1CacheSupported, 592),
    RUN(sharedMemPerMultiprocessor, hostNativeAtomicSupported, 624),
    RUN(pageableMemoryAccess, cooperativeLaunch, 652),
    RUN(sharedMemPerBlockOptin, unifiedFunctionPointers, 672),
};

// CUDA 12's headers link to cudaGetDeviceProperties_v2, so this one is CUDA 13's.
EXPORT cudaError_t cudaGetDeviceProperties(char *properties, int device) {
    struct cudaDeviceProp ours;
    if (!properties) return record_error(cudaErrorInvalidValue);
    TRY(cudaGetDeviceProperties_v2(&ours, device));
    memset(properties, 0, CUDA_13_PROPERTY_BYTES);
    for (size_t i = 0; i < COUNT_OF(property_runs); i++)
        memcpy(properties + property_runs[i].offset, (char *)&ours + property_runs[i].first,
               property_runs[i].end - property_runs[i].first);
    return cudaSuccess;
}

// CUDA 12's headers link to cudaStreamGetCaptureInfo_v2 likewise.
EXPORT cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                            enum cudaStreamCaptureStatus *status,
                                            unsigned long long *id, cudaGraph_t *graph,
                                            const cudaGraphNode_t **dependencies,
                                            const cudaGraphEdgeData **edges, size_t *count) {
    return cudaStreamGetCaptureInfo_v3(stream, status, id, graph, dependencies, edges, count);
}

// The two releases name the place differently. A hint changes nothing here, so that goes unread.
EXPORT cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice) {
    return cudaMemAdvise_v1(pointer, size, advice, cudaCpuDeviceId);
}
EXPORT cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size) {
    return cudaMemPrefetchAsync_v1(pointer, size, cudaCpuDeviceId, NULL);
}

static bool is_count(const void *nodes, size_t word) {
    return !nodes || (word && word < LOWEST_POINTER);
}

EXPORT cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to, size_t fourth,
                                            size_t fifth) {
    return cudaGraphAddDependencies_v1(graph, from, to, is_count(from, fourth) ? fourth : fifth);
}

EXPORT cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                               const cudaGraphNode_t *to, size_t fourth,
                                               size_t fifth) {
    return cudaGraphRemoveDependencies_v1(graph, from, to, is_count(from, fourth) ? fourth : fifth);
}

EXPORT cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                       size_t third, size_t fourth,
                                                       unsigned fifth) {
    return is_count(nodes, third)
               ? cudaStreamUpdateCaptureDependencies_v1(stream, nodes, third, (unsigned)fourth)
               : cudaStreamUpdateCaptureDependencies_v1(stream, nodes, fourth, fifth);
}

EXPORT cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                     size_t *fourth, size_t *fifth) {
    return cudaGraphGetEdges_v1(graph, from, to, fourth ? fourth : fifth);
}
EXPORT cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                size_t *third, size_t *fourth) {
    return cudaGraphNodeGetDependencies_v1(node, nodes, third ? third : fourth);
}
EXPORT cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                  size_t *third, size_t *fourth) {
    return cudaGraphNodeGetDependentNodes_v1(node, nodes, third ? third : fourth);
}

TWIN(cudaMemPrefetchAsync, ptsz, (const void *pointer, size_t size), (pointer, size))
TWIN(cudaStreamUpdateCaptureDependencies, ptsz,
     (cudaStream_t stream, cudaGraphNode_t *nodes, size_t third, size_t fourth, unsigned fifth),
     (stream, nodes, third, fourth, fifth))
TWIN(cudaStreamGetCaptureInfo, ptsz,
     (cudaStream_t stream, enum cudaStreamCaptureStatus *status, unsigned long long *id,
      cudaGraph_t *graph, const cudaGraphNode_t **dependencies, const cudaGraphEdgeData **edges,
      size_t *count),
     (stream, status, id, graph, dependencies, edges, count))
