// The signatures that other releases of CUDA give to the runtime API's functions, as C++ overloads.
#pragma once

#include "../cuda_runtime_api.h"

// The signatures of CUDA 11 and before.

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return ::cudaEventCreateWithFlags(event, flags);
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                        cudaGraphNode_t *errorNode, char *log, size_t logSize) {
    if (errorNode) *errorNode = 0;
    if (log && logSize) *log = '\0';
    return ::cudaGraphInstantiateWithFlags(executable, graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t *errorNode,
                                       cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
    cudaError_t status = ::cudaGraphExecUpdate(executable, graph, &info);
    if (errorNode) *errorNode = info.errorNode;
    if (result) *result = info.result;
    return status;
}

// The signatures of CUDA 13.

inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                 cudaMemLocation location) {
    return ::cudaMemAdvise_v2(pointer, size, advice, location);
}

inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation location,
                                        unsigned flags, cudaStream_t stream = 0) {
    return ::cudaMemPrefetchAsync_v2(pointer, size, location, flags, stream);
}

inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                            unsigned long long *id, cudaGraph_t *graph,
                                            const cudaGraphNode_t **dependencies,
                                            const cudaGraphEdgeData **edges, size_t *count) {
    return ::cudaStreamGetCaptureInfo_v3(stream, status, id, graph, dependencies, edges, count);
}

inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                       cudaGraphNode_t *dependencies,
                                                       const cudaGraphEdgeData *edges, size_t count,
                                                       unsigned flags = 0) {
    return ::cudaStreamUpdateCaptureDependencies_v2(stream, dependencies, edges, count, flags);
}

inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                     cudaGraphEdgeData *edges, size_t *count) {
    return ::cudaGraphGetEdges_v2(graph, from, to, edges, count);
}

inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                cudaGraphEdgeData *edges, size_t *count) {
    return ::cudaGraphNodeGetDependencies_v2(node, nodes, edges, count);
}

inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                  cudaGraphEdgeData *edges, size_t *count) {
    return ::cudaGraphNodeGetDependentNodes_v2(node, nodes, edges, count);
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to,
                                            const cudaGraphEdgeData *edges, size_t count) {
    return ::cudaGraphAddDependencies_v2(graph, from, to, edges, count);
}

inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                               const cudaGraphNode_t *to,
                                               const cudaGraphEdgeData *edges, size_t count) {
    return ::cudaGraphRemoveDependencies_v2(graph, from, to, edges, count);
}

inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *after, const cudaGraphEdgeData *edges,
                                    size_t count, cudaGraphNodeParams *parameters) {
    return ::cudaGraphAddNode_v2(node, graph, after, edges, count, parameters);
}

template <class To, class From>
inline cudaError_t cudaMemcpyBatchAsync(To *const *to, From *const *from, const size_t *sizes,
                                        size_t count, cudaMemcpyAttributes *attributes,
                                        size_t *starts, size_t attributeCount,
                                        cudaStream_t stream) {
    return ::cudaMemcpyBatchAsync((void **)to, (void **)from, (size_t *)sizes, count, attributes,
                                  starts, attributeCount, 0, stream);
}

template <class To, class From>
inline cudaError_t cudaMemcpyBatchAsync(To *const *to, From *const *from, const size_t *sizes,
                                        size_t count, cudaMemcpyAttributes attributes,
                                        cudaStream_t stream) {
    return ::cudaMemcpyBatchAsync(to, from, sizes, count, &attributes, 0, 1, stream);
}

inline cudaError_t cudaMemcpy3DBatchAsync(size_t count, cudaMemcpy3DBatchOp *copies,
                                          unsigned long long flags, cudaStream_t stream) {
    return ::cudaMemcpy3DBatchAsync(count, copies, 0, flags, stream);
}
