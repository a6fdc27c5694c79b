// The runtime API's symbols whose meaning depends on the release of CUDA, for objects that were
// compiled against the toolkit's headers of CUDA 12 or 13 and linked with libcocl. Our own headers
// never link to the ambiguous ones, and a program that was linked with the toolkit's library gets
// lib/cudart's.
//
// CUDA 13 put an array of edge data before the count in several functions, and kept their symbols.
// An object does not say which it means, so the arguments must: where CUDA 12 passes a count or a
// pointer to one, CUDA 13 passes the array or null, and only CUDA 13 sets the argument after it.
#include <fcntl.h>
#include <unistd.h>

#include "runtime/api/runtime/releases.h"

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

// Host and device have the same doubles.
cudaError_t cudaSetDoubleForDevice(double *value) { return cudaSetDoubleForHost(value); }
cudaError_t cudaSetDoubleForHost(double *value) {
    return record_error(value ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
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

// CUDA 12 names a place by an ordinal, in the register where CUDA 13's location starts with its
// type. With several devices a type can pass for an ordinal, and then a hint names the wrong one.
static bool is_ordinal(struct cudaMemLocation place) {
    int count;
    return (int)place.type < (cudaGetDeviceCount(&count) ? 1 : count);
}

EXPORT cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                                 struct cudaMemLocation place) {
    return is_ordinal(place) ? cudaMemAdvise_v1(pointer, size, advice, (int)place.type)
                             : cudaMemAdvise_v2(pointer, size, advice, place);
}
EXPORT cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                        struct cudaMemLocation place, void *fourth,
                                        cudaStream_t fifth) {
    return is_ordinal(place)
               ? cudaMemPrefetchAsync_v1(pointer, size, (int)place.type, fourth)
               : cudaMemPrefetchAsync_v2(pointer, size, place, (unsigned)(size_t)fourth, fifth);
}

// Reads a word from what may not be an address. The system refuses where we would crash.
static bool peek(Address address, uintptr_t *word) {
    int ends[2];
    if (address < LOWEST_POINTER || pipe2(ends, O_CLOEXEC) != 0) return false;
    bool is_read = write(ends[1], (const void *)address, sizeof *word) == sizeof *word &&
                   read(ends[0], word, sizeof *word) == sizeof *word;
    close(ends[0]);
    close(ends[1]);
    return is_read;
}

static bool has_nodes(const cudaGraphNode_t *nodes, size_t count) {
    uintptr_t last;
    return count <= UINT32_MAX && peek((Address)nodes + (count - 1) * sizeof last, &last) &&
           !LOCKED(handle_object(HANDLE_NODE, (void *)last) ? cudaSuccess : cudaErrorInvalidValue);
}

// Whether `word` is CUDA 12's count of the nodes. If not, `next` is CUDA 13's.
static bool is_count(const cudaGraphNode_t *nodes, size_t word, size_t next) {
    uintptr_t edge;
    if (!nodes) return true;
    if (!word) return next >= LOWEST_POINTER && !has_nodes(nodes, next);
    return !peek(word, &edge) || has_nodes(nodes, word);
}

EXPORT cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to, size_t fourth,
                                            size_t fifth) {
    return is_count(from, fourth, fifth)
               ? cudaGraphAddDependencies_v1(graph, from, to, fourth)
               : cudaGraphAddDependencies_v2(graph, from, to, (const void *)fourth, fifth);
}

EXPORT cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                               const cudaGraphNode_t *to, size_t fourth,
                                               size_t fifth) {
    return cudaGraphRemoveDependencies_v1(graph, from, to,
                                          is_count(from, fourth, fifth) ? fourth : fifth);
}

EXPORT cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                       size_t third, size_t fourth,
                                                       unsigned fifth) {
    return is_count(nodes, third, fourth)
               ? cudaStreamUpdateCaptureDependencies_v1(stream, nodes, third, (unsigned)fourth)
               : cudaStreamUpdateCaptureDependencies_v1(stream, nodes, fourth, fifth);
}

// CUDA 12 passes the parameters where CUDA 13 passes a count.
EXPORT cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *after, const void *fourth, size_t fifth,
                                    struct cudaGraphNodeParams *sixth) {
    uintptr_t type;
    return peek(fifth, &type)
               ? cudaGraphAddNode_v1(node, graph, after, (size_t)fourth, (void *)fifth)
               : cudaGraphAddNode_v2(node, graph, after, fourth, fifth, sixth);
}

// CUDA 13 dropped the index of a batch's faulty copy. So its stream, which is never the null one,
// comes where CUDA 12 has a pointer to that index, or flags of 0.
static bool is_stream(const void *word) {
    return word == cudaStreamLegacy || word == cudaStreamPerThread ||
           !LOCKED(handle_object(HANDLE_STREAM, word) ? cudaSuccess : cudaErrorInvalidValue);
}

EXPORT cudaError_t cudaMemcpyBatchAsync(void **to, void **from, size_t *sizes, size_t count,
                                        struct cudaMemcpyAttributes *attributes, size_t *starts,
                                        size_t attribute_count, void *eighth, cudaStream_t ninth) {
    bool is_13 = is_stream(eighth);
    return cudaMemcpyBatchAsync_v1(to, from, sizes, count, attributes, starts, attribute_count,
                                   is_13 ? NULL : eighth, is_13 ? eighth : ninth);
}

EXPORT cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                          size_t *third, void *fourth, cudaStream_t fifth) {
    return is_stream(fourth)
               ? cudaMemcpy3DBatchAsync_v1(count, copies, NULL, (size_t)third, fourth)
               : cudaMemcpy3DBatchAsync_v1(count, copies, third, (size_t)fourth, fifth);
}

static bool is_capacity(size_t word) { return word && word <= UINT32_MAX; }

// Whether `first` is CUDA 13's edge data, with the count after it. CUDA 12's count, when it comes
// with an array to fill, holds that array's capacity.
static bool is_edge_data(const cudaGraphNode_t *nodes, const void *first, const size_t *second) {
    size_t word;
    if (!first) return true;
    if (!nodes) return false;
    memcpy(&word, first, sizeof word);
    return !is_capacity(word) && peek((Address)second, &word) && is_capacity(word);
}

// With no edges to give, CUDA 12's count may well be 0, and its unset argument is not to be
// trusted.
EXPORT cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                     void *fourth, size_t *fifth) {
    size_t count = 0;
    if (fourth) TRY(cudaGraphGetEdges_v1(graph, NULL, NULL, &count));
    return (count || !fourth) && is_edge_data(from, fourth, fifth)
               ? cudaGraphGetEdges_v2(graph, from, to, fourth, fifth)
               : cudaGraphGetEdges_v1(graph, from, to, fourth);
}

typedef cudaError_t Neighbours(cudaGraphNode_t, cudaGraphNode_t *, cudaGraphEdgeData *, size_t *);

static cudaError_t get_neighbours(Neighbours *get, cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                  void *third, size_t *fourth) {
    size_t count = 0;
    if (third) TRY(get(node, NULL, NULL, &count));
    return (count || !third) && is_edge_data(nodes, third, fourth) ? get(node, nodes, third, fourth)
                                                                   : get(node, nodes, NULL, third);
}

EXPORT cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                void *third, size_t *fourth) {
    return get_neighbours(cudaGraphNodeGetDependencies_v2, node, nodes, third, fourth);
}
EXPORT cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                  void *third, size_t *fourth) {
    return get_neighbours(cudaGraphNodeGetDependentNodes_v2, node, nodes, third, fourth);
}
