// Types for pointers to the driver API's functions, for programs that find them while they run.
// PFN_cuMemAlloc_v3020 is the type of what cuGetProcAddress gives for that name and version.
#pragma once

#include "cuda.h"

#define COCL_ENTRY(name, version) typedef __typeof__(name) *PFN_##name, *PFN_##name##_v##version;
#define COCL_VARIANT(name, suffix, version)                                                        \
    typedef __typeof__(name##suffix) *PFN_##name##_v##version;
#define COCL_PER_THREAD(name, suffix, version, form, ...)                                          \
    typedef __typeof__(name##suffix) *PFN_##name##_v##version##_##form;
#include "detail/driver/entry_points.h"

// Where a name has had several meanings, these say which its plain type has.
#define PFN_cuCtxCreate PFN_cuCtxCreate_v11040
#define PFN_cuDeviceGetUuid PFN_cuDeviceGetUuid_v11040
#define PFN_cuEventElapsedTime PFN_cuEventElapsedTime_v12080
#define PFN_cuEventElapsedTime_v2 PFN_cuEventElapsedTime_v12080
#define PFN_cuGetProcAddress PFN_cuGetProcAddress_v12000
#define PFN_cuGraphAddDependencies PFN_cuGraphAddDependencies_v12030
#define PFN_cuGraphAddKernelNode PFN_cuGraphAddKernelNode_v12000
#define PFN_cuGraphAddNode PFN_cuGraphAddNode_v12030
#define PFN_cuGraphExecKernelNodeSetParams PFN_cuGraphExecKernelNodeSetParams_v12000
#define PFN_cuGraphExecUpdate PFN_cuGraphExecUpdate_v12000
#define PFN_cuGraphGetEdges PFN_cuGraphGetEdges_v12030
#define PFN_cuGraphInstantiate PFN_cuGraphInstantiateWithFlags_v11040
#define PFN_cuGraphKernelNodeGetParams PFN_cuGraphKernelNodeGetParams_v12000
#define PFN_cuGraphKernelNodeSetParams PFN_cuGraphKernelNodeSetParams_v12000
#define PFN_cuGraphNodeGetDependencies PFN_cuGraphNodeGetDependencies_v12030
#define PFN_cuGraphNodeGetDependentNodes PFN_cuGraphNodeGetDependentNodes_v12030
#define PFN_cuGraphRemoveDependencies PFN_cuGraphRemoveDependencies_v12030
#define PFN_cuMemAdvise PFN_cuMemAdvise_v12020
#define PFN_cuMemAdvise_v2 PFN_cuMemAdvise_v12020
#define PFN_cuMemPrefetchAsync PFN_cuMemPrefetchAsync_v12020
#define PFN_cuMemPrefetchAsync_v2 PFN_cuMemPrefetchAsync_v12020
#define PFN_cuStreamBatchMemOp PFN_cuStreamBatchMemOp_v8000
#define PFN_cuStreamBatchMemOp_v2 PFN_cuStreamBatchMemOp_v11070
#define PFN_cuStreamGetCaptureInfo PFN_cuStreamGetCaptureInfo_v12030
#define PFN_cuStreamGetCaptureInfo_v2 PFN_cuStreamGetCaptureInfo_v11030
#define PFN_cuStreamGetCaptureInfo_v3 PFN_cuStreamGetCaptureInfo_v12030
#define PFN_cuStreamGetCtx PFN_cuStreamGetCtx_v12050
#define PFN_cuStreamGetCtx_v2 PFN_cuStreamGetCtx_v12050
#define PFN_cuStreamUpdateCaptureDependencies PFN_cuStreamUpdateCaptureDependencies_v12030
#define PFN_cuStreamUpdateCaptureDependencies_v2 PFN_cuStreamUpdateCaptureDependencies_v12030
#define PFN_cuStreamWaitValue32 PFN_cuStreamWaitValue32_v8000
#define PFN_cuStreamWaitValue32_v2 PFN_cuStreamWaitValue32_v11070
#define PFN_cuStreamWaitValue64 PFN_cuStreamWaitValue64_v9000
#define PFN_cuStreamWaitValue64_v2 PFN_cuStreamWaitValue64_v11070
#define PFN_cuStreamWriteValue32 PFN_cuStreamWriteValue32_v8000
#define PFN_cuStreamWriteValue32_v2 PFN_cuStreamWriteValue32_v11070
#define PFN_cuStreamWriteValue64 PFN_cuStreamWriteValue64_v9000
#define PFN_cuStreamWriteValue64_v2 PFN_cuStreamWriteValue64_v11070

// CUDA spells this one without its prefix.
#define PFN_GraphConditionalHandleCreate PFN_cuGraphConditionalHandleCreate

// Per-thread forms that have been replaced by others of the same type.
#define PFN_cuStreamBatchMemOp_v8000_ptsz PFN_cuStreamBatchMemOp
#define PFN_cuStreamWaitValue32_v8000_ptsz PFN_cuStreamWaitValue32
#define PFN_cuStreamWaitValue64_v9000_ptsz PFN_cuStreamWaitValue64
#define PFN_cuStreamWriteValue32_v8000_ptsz PFN_cuStreamWriteValue32
#define PFN_cuStreamWriteValue64_v9000_ptsz PFN_cuStreamWriteValue64
