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

EXPORT cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size);
EXPORT cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                       size_t third, size_t fourth, unsigned fifth);
EXPORT cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                            enum cudaStreamCaptureStatus *status,
                                            unsigned long long *id, cudaGraph_t *graph,
                                            const cudaGraphNode_t **dependencies,
                                            const cudaGraphEdgeData **edges, size_t *count);
