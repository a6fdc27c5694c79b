// Some of the runtime API's names have one signature in CUDA 12 and another in CUDA 13, so
// cuda_runtime_api.h renames them to symbols that leave no doubt. This undoes that for the files
// that define the plain names, and declares those that have a per-thread form. releases.c explains
// how they tell which release is calling.
#pragma once

#include "runtime/api/runtime/api.h"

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
#undef cudaGraphAddNode
#undef cudaMemcpyBatchAsync
#undef cudaMemcpy3DBatchAsync

EXPORT cudaError_t cudaMemcpyBatchAsync(void **to, void **from, size_t *sizes, size_t count,
                                        struct cudaMemcpyAttributes *attributes, size_t *starts,
                                        size_t attribute_count, void *eighth, cudaStream_t ninth);
EXPORT cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                          size_t *third, void *fourth, cudaStream_t fifth);
EXPORT cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                        struct cudaMemLocation place, void *fourth,
                                        cudaStream_t fifth);
EXPORT cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                       size_t third, size_t fourth, unsigned fifth);
EXPORT cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                            enum cudaStreamCaptureStatus *status,
                                            unsigned long long *id, cudaGraph_t *graph,
                                            const cudaGraphNode_t **dependencies,
                                            const cudaGraphEdgeData **edges, size_t *count);
