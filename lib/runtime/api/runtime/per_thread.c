// The per-thread forms of the runtime API's functions, such as cudaMemcpy_ptds. A program that is
// built with --default-stream per-thread links to these, and in them stream 0 means a stream of the
// calling thread's own, rather than the one that all threads share. A row gives a function's name,
// CUDA's suffix for it (ptsz if it takes a stream, and otherwise ptds) and its parameters' types.
#include "runtime/api/forwarding.h"
#include "runtime/api/runtime/releases.h"

#define PER_THREAD(...) DEFINE_PER_THREAD(cudaError_t, __VA_ARGS__)

// clang-format off
PER_THREAD(cudaEventRecord, ptsz, cudaEvent_t, cudaStream_t)
PER_THREAD(cudaEventRecordWithFlags, ptsz, cudaEvent_t, cudaStream_t, unsigned)
PER_THREAD(cudaFreeAsync, ptsz, void *, cudaStream_t)
PER_THREAD(cudaGetDriverEntryPoint, ptsz, const char *, void **, unsigned long long,
           enum cudaDriverEntryPointQueryResult *)
PER_THREAD(cudaGetDriverEntryPointByVersion, ptsz, const char *, void **, unsigned,
           unsigned long long, enum cudaDriverEntryPointQueryResult *)
PER_THREAD(cudaGraphInstantiateWithParams, ptsz, cudaGraphExec_t *, cudaGraph_t,
           cudaGraphInstantiateParams *)
PER_THREAD(cudaGraphLaunch, ptsz, cudaGraphExec_t, cudaStream_t)
PER_THREAD(cudaGraphUpload, ptsz, cudaGraphExec_t, cudaStream_t)
PER_THREAD(cudaLaunch, ptsz, const void *)
PER_THREAD(cudaLaunchCooperativeKernel, ptsz, const void *, dim3, dim3, void **, size_t,
           cudaStream_t)
PER_THREAD(cudaLaunchHostFunc, ptsz, cudaStream_t, cudaHostFn_t, void *)
PER_THREAD(cudaLaunchKernel, ptsz, const void *, dim3, dim3, void **, size_t, cudaStream_t)
PER_THREAD(__cudaLaunchKernel, ptsz, cudaKernel_t, dim3, dim3, void **, size_t, cudaStream_t)
PER_THREAD(cudaLaunchKernelExC, ptsz, const cudaLaunchConfig_t *, const void *, void **)
PER_THREAD(cudaMallocAsync, ptsz, void **, size_t, cudaStream_t)
PER_THREAD(cudaMallocFromPoolAsync, ptsz, void **, size_t, cudaMemPool_t, cudaStream_t)
PER_THREAD(cudaMemPrefetchAsync, ptsz, const void *, size_t, struct cudaMemLocation, void *,
           cudaStream_t)
PER_THREAD(cudaMemPrefetchAsync_v1, ptsz, const void *, size_t, int, cudaStream_t)
PER_THREAD(cudaMemPrefetchAsync_v2, ptsz, const void *, size_t, struct cudaMemLocation, unsigned,
           cudaStream_t)
PER_THREAD(cudaMemcpy, ptds, void *, const void *, size_t, enum cudaMemcpyKind)
PER_THREAD(cudaMemcpy2D, ptds, void *, size_t, const void *, size_t, size_t, size_t,
           enum cudaMemcpyKind)
PER_THREAD(cudaMemcpy2DArrayToArray, ptds, cudaArray_t, size_t, size_t, cudaArray_const_t, size_t,
           size_t, size_t, size_t, enum cudaMemcpyKind)
PER_THREAD(cudaMemcpy2DAsync, ptsz, void *, size_t, const void *, size_t, size_t, size_t,
           enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpy2DFromArray, ptds, void *, size_t, cudaArray_const_t, size_t, size_t, size_t,
           size_t, enum cudaMemcpyKind)
PER_THREAD(cudaMemcpy2DFromArrayAsync, ptsz, void *, size_t, cudaArray_const_t, size_t, size_t,
           size_t, size_t, enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpy2DToArray, ptds, cudaArray_t, size_t, size_t, const void *, size_t, size_t,
           size_t, enum cudaMemcpyKind)
PER_THREAD(cudaMemcpy2DToArrayAsync, ptsz, cudaArray_t, size_t, size_t, const void *, size_t,
           size_t, size_t, enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpy3D, ptds, const struct cudaMemcpy3DParms *)
PER_THREAD(cudaMemcpy3DAsync, ptsz, const struct cudaMemcpy3DParms *, cudaStream_t)
PER_THREAD(cudaMemcpy3DBatchAsync, ptsz, size_t, struct cudaMemcpy3DBatchOp *, size_t *, void *,
           cudaStream_t)
PER_THREAD(cudaMemcpy3DBatchAsync_v1, ptsz, size_t, struct cudaMemcpy3DBatchOp *, size_t *,
           unsigned long long, cudaStream_t)
PER_THREAD(cudaMemcpy3DPeer, ptds, const struct cudaMemcpy3DPeerParms *)
PER_THREAD(cudaMemcpy3DPeerAsync, ptsz, const struct cudaMemcpy3DPeerParms *, cudaStream_t)
PER_THREAD(cudaMemcpyArrayToArray, ptds, cudaArray_t, size_t, size_t, cudaArray_const_t, size_t,
           size_t, size_t, enum cudaMemcpyKind)
PER_THREAD(cudaMemcpyAsync, ptsz, void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpyBatchAsync, ptsz, void **, void **, size_t *, size_t,
           struct cudaMemcpyAttributes *, size_t *, size_t, void *, cudaStream_t)
PER_THREAD(cudaMemcpyBatchAsync_v1, ptsz, void **, void **, size_t *, size_t,
           struct cudaMemcpyAttributes *, size_t *, size_t, size_t *, cudaStream_t)
PER_THREAD(cudaMemcpyFromArray, ptds, void *, cudaArray_const_t, size_t, size_t, size_t,
           enum cudaMemcpyKind)
PER_THREAD(cudaMemcpyFromArrayAsync, ptsz, void *, cudaArray_const_t, size_t, size_t, size_t,
           enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpyFromSymbol, ptds, void *, const void *, size_t, size_t, enum cudaMemcpyKind)
PER_THREAD(cudaMemcpyFromSymbolAsync, ptsz, void *, const void *, size_t, size_t,
           enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpyToArray, ptds, cudaArray_t, size_t, size_t, const void *, size_t,
           enum cudaMemcpyKind)
PER_THREAD(cudaMemcpyToArrayAsync, ptsz, cudaArray_t, size_t, size_t, const void *, size_t,
           enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemcpyToSymbol, ptds, const void *, const void *, size_t, size_t,
           enum cudaMemcpyKind)
PER_THREAD(cudaMemcpyToSymbolAsync, ptsz, const void *, const void *, size_t, size_t,
           enum cudaMemcpyKind, cudaStream_t)
PER_THREAD(cudaMemset, ptds, void *, int, size_t)
PER_THREAD(cudaMemset2D, ptds, void *, size_t, int, size_t, size_t)
PER_THREAD(cudaMemset2DAsync, ptsz, void *, size_t, int, size_t, size_t, cudaStream_t)
PER_THREAD(cudaMemset3D, ptds, struct cudaPitchedPtr, int, struct cudaExtent)
PER_THREAD(cudaMemset3DAsync, ptsz, struct cudaPitchedPtr, int, struct cudaExtent, cudaStream_t)
PER_THREAD(cudaMemsetAsync, ptsz, void *, int, size_t, cudaStream_t)
PER_THREAD(__cudaPushCallConfiguration, ptsz, dim3, dim3, size_t, cudaStream_t)
PER_THREAD(cudaStreamAddCallback, ptsz, cudaStream_t, cudaStreamCallback_t, void *, unsigned)
PER_THREAD(cudaStreamAttachMemAsync, ptsz, cudaStream_t, void *, size_t, unsigned)
PER_THREAD(cudaStreamBeginCapture, ptsz, cudaStream_t, enum cudaStreamCaptureMode)
PER_THREAD(cudaStreamBeginCaptureToGraph, ptsz, cudaStream_t, cudaGraph_t, const cudaGraphNode_t *,
           const cudaGraphEdgeData *, size_t, enum cudaStreamCaptureMode)
PER_THREAD(cudaStreamCopyAttributes, ptsz, cudaStream_t, cudaStream_t)
PER_THREAD(cudaStreamEndCapture, ptsz, cudaStream_t, cudaGraph_t *)
PER_THREAD(cudaStreamGetAttribute, ptsz, cudaStream_t, cudaLaunchAttributeID,
           cudaLaunchAttributeValue *)
PER_THREAD(cudaStreamGetCaptureInfo, ptsz, cudaStream_t, enum cudaStreamCaptureStatus *,
           unsigned long long *, cudaGraph_t *, const cudaGraphNode_t **,
           const cudaGraphEdgeData **, size_t *)
PER_THREAD(cudaStreamGetCaptureInfo_v2, ptsz, cudaStream_t, enum cudaStreamCaptureStatus *,
           unsigned long long *, cudaGraph_t *, const cudaGraphNode_t **, size_t *)
PER_THREAD(cudaStreamGetCaptureInfo_v3, ptsz, cudaStream_t, enum cudaStreamCaptureStatus *,
           unsigned long long *, cudaGraph_t *, const cudaGraphNode_t **,
           const cudaGraphEdgeData **, size_t *)
PER_THREAD(cudaStreamGetDevice, ptsz, cudaStream_t, int *)
PER_THREAD(cudaStreamGetFlags, ptsz, cudaStream_t, unsigned *)
PER_THREAD(cudaStreamGetId, ptsz, cudaStream_t, unsigned long long *)
PER_THREAD(cudaStreamGetPriority, ptsz, cudaStream_t, int *)
PER_THREAD(cudaStreamIsCapturing, ptsz, cudaStream_t, enum cudaStreamCaptureStatus *)
PER_THREAD(cudaStreamQuery, ptsz, cudaStream_t)
PER_THREAD(cudaStreamSetAttribute, ptsz, cudaStream_t, cudaLaunchAttributeID,
           const cudaLaunchAttributeValue *)
PER_THREAD(cudaStreamSynchronize, ptsz, cudaStream_t)
PER_THREAD(cudaStreamUpdateCaptureDependencies, ptsz, cudaStream_t, cudaGraphNode_t *, size_t,
           size_t, unsigned)
PER_THREAD(cudaStreamUpdateCaptureDependencies_v1, ptsz, cudaStream_t, cudaGraphNode_t *, size_t,
           unsigned)
PER_THREAD(cudaStreamUpdateCaptureDependencies_v2, ptsz, cudaStream_t, cudaGraphNode_t *,
           const cudaGraphEdgeData *, size_t, unsigned)
PER_THREAD(cudaStreamWaitEvent, ptsz, cudaStream_t, cudaEvent_t, unsigned)
// clang-format on
