// The twins that programs link to when each thread has its own default stream.
#include "runtime/api/runtime/api.h"

TWIN(cudaStreamGetFlags, ptsz, (cudaStream_t stream, unsigned *flags), (stream, flags))
TWIN(cudaStreamGetPriority, ptsz, (cudaStream_t stream, int *priority), (stream, priority))
TWIN(cudaStreamGetId, ptsz, (cudaStream_t stream, unsigned long long *id), (stream, id))
TWIN(cudaStreamGetDevice, ptsz, (cudaStream_t stream, int *device), (stream, device))
TWIN(cudaStreamSetAttribute, ptsz,
     (cudaStream_t stream, cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue *value),
     (stream, attribute, value))
TWIN(cudaStreamGetAttribute, ptsz,
     (cudaStream_t stream, cudaLaunchAttributeID attribute, cudaLaunchAttributeValue *value),
     (stream, attribute, value))
TWIN(cudaStreamSynchronize, ptsz, (cudaStream_t stream), (stream))
TWIN(cudaStreamQuery, ptsz, (cudaStream_t stream), (stream))
TWIN(cudaStreamWaitEvent, ptsz, (cudaStream_t stream, cudaEvent_t event, unsigned flags),
     (stream, event, flags))
TWIN(cudaStreamAddCallback, ptsz,
     (cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags),
     (stream, callback, data, flags))
TWIN(cudaLaunchHostFunc, ptsz, (cudaStream_t stream, cudaHostFn_t function, void *data),
     (stream, function, data))
TWIN(cudaEventRecord, ptsz, (cudaEvent_t event, cudaStream_t stream), (event, stream))
TWIN(cudaEventRecordWithFlags, ptsz, (cudaEvent_t event, cudaStream_t stream, unsigned flags),
     (event, stream, flags))
TWIN(cudaMemPrefetchAsync_v1, ptsz,
     (const void *pointer, size_t size, int device, cudaStream_t stream),
     (pointer, size, device, stream))
TWIN(cudaMemPrefetchAsync_v2, ptsz,
     (const void *pointer, size_t size, struct cudaMemLocation location, unsigned flags,
      cudaStream_t stream),
     (pointer, size, location, flags, stream))
TWIN(cudaStreamAttachMemAsync, ptsz,
     (cudaStream_t stream, void *pointer, size_t size, unsigned flags),
     (stream, pointer, size, flags))
TWIN(cudaMallocAsync, ptsz, (void **pointer, size_t size, cudaStream_t stream),
     (pointer, size, stream))
TWIN(cudaMallocFromPoolAsync, ptsz,
     (void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream),
     (pointer, size, pool, stream))
TWIN(cudaFreeAsync, ptsz, (void *pointer, cudaStream_t stream), (pointer, stream))
TWIN(cudaMemcpy, ptds, (void *to, const void *from, size_t size, enum cudaMemcpyKind kind),
     (to, from, size, kind))
TWIN(cudaMemcpyAsync, ptsz,
     (void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream),
     (to, from, size, kind, stream))
TWIN(cudaMemcpy2D, ptds,
     (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
      enum cudaMemcpyKind kind),
     (to, toPitch, from, fromPitch, width, height, kind))
TWIN(cudaMemcpy2DAsync, ptsz,
     (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
      enum cudaMemcpyKind kind, cudaStream_t stream),
     (to, toPitch, from, fromPitch, width, height, kind, stream))
TWIN(cudaMemcpy3D, ptds, (const struct cudaMemcpy3DParms *copy), (copy))
TWIN(cudaMemcpy3DAsync, ptsz, (const struct cudaMemcpy3DParms *copy, cudaStream_t stream),
     (copy, stream))
TWIN(cudaMemcpy3DPeer, ptds, (const struct cudaMemcpy3DPeerParms *copy), (copy))
TWIN(cudaMemcpy3DPeerAsync, ptsz, (const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream),
     (copy, stream))
TWIN(cudaMemcpyToSymbol, ptds,
     (const void *symbol, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind),
     (symbol, from, size, offset, kind))
TWIN(cudaMemcpyToSymbolAsync, ptsz,
     (const void *symbol, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind,
      cudaStream_t stream),
     (symbol, from, size, offset, kind, stream))
TWIN(cudaMemcpyFromSymbol, ptds,
     (void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind),
     (to, symbol, size, offset, kind))
TWIN(cudaMemcpyFromSymbolAsync, ptsz,
     (void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind,
      cudaStream_t stream),
     (to, symbol, size, offset, kind, stream))
TWIN(cudaMemset, ptds, (void *to, int value, size_t size), (to, value, size))
TWIN(cudaMemsetAsync, ptsz, (void *to, int value, size_t size, cudaStream_t stream),
     (to, value, size, stream))
TWIN(cudaMemset2D, ptds, (void *to, size_t pitch, int value, size_t width, size_t height),
     (to, pitch, value, width, height))
TWIN(cudaMemset2DAsync, ptsz,
     (void *to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream),
     (to, pitch, value, width, height, stream))
TWIN(cudaMemset3D, ptds, (struct cudaPitchedPtr to, int value, struct cudaExtent extent),
     (to, value, extent))
TWIN(cudaMemset3DAsync, ptsz,
     (struct cudaPitchedPtr to, int value, struct cudaExtent extent, cudaStream_t stream),
     (to, value, extent, stream))
TWIN(cudaLaunchKernel, ptsz,
     (const void *function, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
      cudaStream_t stream),
     (function, grid, block, arguments, sharedBytes, stream))
TWIN(cudaLaunchKernelExC, ptsz,
     (const cudaLaunchConfig_t *config, const void *function, void **arguments),
     (config, function, arguments))
TWIN(cudaStreamBeginCapture, ptsz, (cudaStream_t stream, enum cudaStreamCaptureMode mode),
     (stream, mode))
TWIN(cudaStreamEndCapture, ptsz, (cudaStream_t stream, cudaGraph_t *graph), (stream, graph))
TWIN(cudaStreamIsCapturing, ptsz, (cudaStream_t stream, enum cudaStreamCaptureStatus *status),
     (stream, status))
TWIN(cudaStreamGetCaptureInfo_v2, ptsz,
     (cudaStream_t stream, enum cudaStreamCaptureStatus *status, unsigned long long *id,
      cudaGraph_t *graph, const cudaGraphNode_t **dependencies, size_t *count),
     (stream, status, id, graph, dependencies, count))
TWIN(cudaStreamGetCaptureInfo_v3, ptsz,
     (cudaStream_t stream, enum cudaStreamCaptureStatus *status, unsigned long long *id,
      cudaGraph_t *graph, const cudaGraphNode_t **dependencies, const cudaGraphEdgeData **edges,
      size_t *count),
     (stream, status, id, graph, dependencies, edges, count))
TWIN(cudaStreamUpdateCaptureDependencies_v1, ptsz,
     (cudaStream_t stream, cudaGraphNode_t *dependencies, size_t count, unsigned flags),
     (stream, dependencies, count, flags))
TWIN(cudaStreamUpdateCaptureDependencies_v2, ptsz,
     (cudaStream_t stream, cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
      size_t count, unsigned flags),
     (stream, dependencies, edges, count, flags))
TWIN(cudaGraphUpload, ptsz, (cudaGraphExec_t executable, cudaStream_t stream), (executable, stream))
TWIN(cudaGraphLaunch, ptsz, (cudaGraphExec_t executable, cudaStream_t stream), (executable, stream))
TWIN(cudaLaunch, ptsz, (const void *function), (function))
TWIN(__cudaLaunchKernel, ptsz,
     (cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
      cudaStream_t stream),
     (kernel, grid, block, arguments, sharedBytes, stream))
TWIN(__cudaPushCallConfiguration, ptsz,
     (dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream),
     (grid, block, sharedBytes, stream))
