// The driver API's functions that cocl lacks: each one's name, and the types of its parameters.
// They link, and return CUDA_ERROR_NOT_SUPPORTED. The file that includes this says what a row is.

// clang-format off
COCL_UNSUPPORTED(cuArrayGetMemoryRequirements, CUDA_ARRAY_MEMORY_REQUIREMENTS *, CUarray, CUdevice)
COCL_UNSUPPORTED(cuArrayGetPlane, CUarray *, CUarray, unsigned)
COCL_UNSUPPORTED(cuArrayGetSparseProperties, CUDA_ARRAY_SPARSE_PROPERTIES *, CUarray)
COCL_UNSUPPORTED(cuCheckpointProcessCheckpoint, int, CUcheckpointCheckpointArgs *)
COCL_UNSUPPORTED(cuCheckpointProcessGetRestoreThreadId, int, int *)
COCL_UNSUPPORTED(cuCheckpointProcessGetState, int, CUprocessState *)
COCL_UNSUPPORTED(cuCheckpointProcessLock, int, CUcheckpointLockArgs *)
COCL_UNSUPPORTED(cuCheckpointProcessRestore, int, CUcheckpointRestoreArgs *)
COCL_UNSUPPORTED(cuCheckpointProcessUnlock, int, CUcheckpointUnlockArgs *)
COCL_UNSUPPORTED(cuCoredumpGetAttribute, CUcoredumpSettings, void *, size_t *)
COCL_UNSUPPORTED(cuCoredumpGetAttributeGlobal, CUcoredumpSettings, void *, size_t *)
COCL_UNSUPPORTED(cuCoredumpSetAttribute, CUcoredumpSettings, void *, size_t *)
COCL_UNSUPPORTED(cuCoredumpSetAttributeGlobal, CUcoredumpSettings, void *, size_t *)
COCL_UNSUPPORTED(cuCtxFromGreenCtx, CUcontext *, CUgreenCtx)
COCL_UNSUPPORTED(cuCtxRecordEvent, CUcontext, CUevent)
COCL_UNSUPPORTED(cuCtxWaitEvent, CUcontext, CUevent)
COCL_UNSUPPORTED(cuDestroyExternalMemory, CUexternalMemory)
COCL_UNSUPPORTED(cuDestroyExternalSemaphore, CUexternalSemaphore)
COCL_UNSUPPORTED(cuDevResourceGenerateDesc, CUdevResourceDesc *, CUdevResource *, unsigned)
COCL_UNSUPPORTED(cuDevSmResourceSplitByCount, CUdevResource *, unsigned *, const CUdevResource *,
                 CUdevResource *, unsigned, unsigned)
COCL_UNSUPPORTED(cuDeviceGetLuid, char *, unsigned *, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetNvSciSyncAttributes, void *, CUdevice, int)
COCL_UNSUPPORTED(cuDeviceRegisterAsyncNotification, CUdevice, CUasyncCallback, void *,
                 CUasyncCallbackHandle *)
COCL_UNSUPPORTED(cuDeviceUnregisterAsyncNotification, CUdevice, CUasyncCallbackHandle)
COCL_UNSUPPORTED(cuExternalMemoryGetMappedBuffer, CUdeviceptr *, CUexternalMemory,
                 const CUDA_EXTERNAL_MEMORY_BUFFER_DESC *)
COCL_UNSUPPORTED(cuExternalMemoryGetMappedMipmappedArray, CUmipmappedArray *, CUexternalMemory,
                 const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC *)
COCL_UNSUPPORTED(cuFlushGPUDirectRDMAWrites, CUflushGPUDirectRDMAWritesTarget,
                 CUflushGPUDirectRDMAWritesScope)
COCL_UNSUPPORTED(cuGraphAddBatchMemOpNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 const CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddExternalSemaphoresSignalNode, CUgraphNode *, CUgraph,
                 const CUgraphNode *, size_t, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddExternalSemaphoresWaitNode, CUgraphNode *, CUgraph, const CUgraphNode *,
                 size_t, const CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphBatchMemOpNodeGetParams, CUgraphNode, CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphBatchMemOpNodeSetParams, CUgraphNode, const CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecBatchMemOpNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecExternalSemaphoresSignalNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecExternalSemaphoresWaitNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresSignalNodeGetParams, CUgraphNode,
                 CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresSignalNodeSetParams, CUgraphNode,
                 const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresWaitNodeGetParams, CUgraphNode,
                 CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresWaitNodeSetParams, CUgraphNode,
                 const CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphicsMapResources, unsigned, CUgraphicsResource *, CUstream)
COCL_UNSUPPORTED(cuGraphicsResourceGetMappedMipmappedArray, CUmipmappedArray *, CUgraphicsResource)
COCL_UNSUPPORTED(cuGraphicsResourceGetMappedPointer, CUdeviceptr *, size_t *, CUgraphicsResource)
COCL_UNSUPPORTED(cuGraphicsResourceSetMapFlags, CUgraphicsResource, unsigned)
COCL_UNSUPPORTED(cuGraphicsSubResourceGetMappedArray, CUarray *, CUgraphicsResource, unsigned,
                 unsigned)
COCL_UNSUPPORTED(cuGraphicsUnmapResources, unsigned, CUgraphicsResource *, CUstream)
COCL_UNSUPPORTED(cuGraphicsUnregisterResource, CUgraphicsResource)
COCL_UNSUPPORTED(cuGreenCtxCreate, CUgreenCtx *, CUdevResourceDesc, CUdevice, unsigned)
COCL_UNSUPPORTED(cuGreenCtxDestroy, CUgreenCtx)
COCL_UNSUPPORTED(cuGreenCtxGetDevResource, CUgreenCtx, CUdevResource *, CUdevResourceType)
COCL_UNSUPPORTED(cuGreenCtxRecordEvent, CUgreenCtx, CUevent)
COCL_UNSUPPORTED(cuGreenCtxStreamCreate, CUstream *, CUgreenCtx, unsigned, int)
COCL_UNSUPPORTED(cuGreenCtxWaitEvent, CUgreenCtx, CUevent)
COCL_UNSUPPORTED(cuImportExternalMemory, CUexternalMemory *,
                 const CUDA_EXTERNAL_MEMORY_HANDLE_DESC *)
COCL_UNSUPPORTED(cuImportExternalSemaphore, CUexternalSemaphore *,
                 const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC *)
COCL_UNSUPPORTED(cuIpcCloseMemHandle, CUdeviceptr)
COCL_UNSUPPORTED(cuIpcGetEventHandle, CUipcEventHandle *, CUevent)
COCL_UNSUPPORTED(cuIpcGetMemHandle, CUipcMemHandle *, CUdeviceptr)
COCL_UNSUPPORTED(cuIpcOpenEventHandle, CUevent *, CUipcEventHandle)
COCL_UNSUPPORTED(cuIpcOpenMemHandle, CUdeviceptr *, CUipcMemHandle, unsigned)
COCL_UNSUPPORTED(cuLaunchCooperativeKernelMultiDevice, CUDA_LAUNCH_PARAMS *, unsigned, unsigned)
COCL_UNSUPPORTED(cuLibraryGetUnifiedFunction, void **, CUlibrary, const char *)
COCL_UNSUPPORTED(cuLogsCurrent, CUlogIterator *, unsigned)
COCL_UNSUPPORTED(cuLogsDumpToFile, CUlogIterator *, const char *, unsigned)
COCL_UNSUPPORTED(cuLogsDumpToMemory, CUlogIterator *, char *, size_t *, unsigned)
COCL_UNSUPPORTED(cuLogsRegisterCallback, CUlogsCallback, void *, CUlogsCallbackHandle *)
COCL_UNSUPPORTED(cuLogsUnregisterCallback, CUlogsCallbackHandle)
COCL_UNSUPPORTED(cuMemBatchDecompressAsync, CUmemDecompressParams *, size_t, unsigned, size_t *,
                 CUstream)
COCL_UNSUPPORTED(cuMemExportToShareableHandle, void *, CUmemGenericAllocationHandle,
                 CUmemAllocationHandleType, unsigned long long)
COCL_UNSUPPORTED(cuMemGetHandleForAddressRange, void *, CUdeviceptr, size_t, CUmemRangeHandleType,
                 unsigned long long)
COCL_UNSUPPORTED(cuMemImportFromShareableHandle, CUmemGenericAllocationHandle *, void *,
                 CUmemAllocationHandleType)
COCL_UNSUPPORTED(cuMemMapArrayAsync, CUarrayMapInfo *, unsigned, CUstream)
COCL_UNSUPPORTED(cuMemPoolExportPointer, CUmemPoolPtrExportData *, CUdeviceptr)
COCL_UNSUPPORTED(cuMemPoolExportToShareableHandle, void *, CUmemoryPool, CUmemAllocationHandleType,
                 unsigned long long)
COCL_UNSUPPORTED(cuMemPoolImportFromShareableHandle, CUmemoryPool *, void *,
                 CUmemAllocationHandleType, unsigned long long)
COCL_UNSUPPORTED(cuMemPoolImportPointer, CUdeviceptr *, CUmemoryPool, CUmemPoolPtrExportData *)
COCL_UNSUPPORTED(cuMipmappedArrayGetMemoryRequirements, CUDA_ARRAY_MEMORY_REQUIREMENTS *,
                 CUmipmappedArray, CUdevice)
COCL_UNSUPPORTED(cuMipmappedArrayGetSparseProperties, CUDA_ARRAY_SPARSE_PROPERTIES *,
                 CUmipmappedArray)
COCL_UNSUPPORTED(cuMulticastAddDevice, CUmemGenericAllocationHandle, CUdevice)
COCL_UNSUPPORTED(cuMulticastBindAddr, CUmemGenericAllocationHandle, size_t, CUdeviceptr, size_t,
                 unsigned long long)
COCL_UNSUPPORTED(cuMulticastBindMem, CUmemGenericAllocationHandle, size_t,
                 CUmemGenericAllocationHandle, size_t, size_t, unsigned long long)
COCL_UNSUPPORTED(cuMulticastCreate, CUmemGenericAllocationHandle *, const CUmulticastObjectProp *)
COCL_UNSUPPORTED(cuMulticastGetGranularity, size_t *, const CUmulticastObjectProp *,
                 CUmulticastGranularity_flags)
COCL_UNSUPPORTED(cuMulticastUnbind, CUmemGenericAllocationHandle, CUdevice, size_t, size_t)
COCL_UNSUPPORTED(cuPointerSetAttribute, const void *, CUpointer_attribute, CUdeviceptr)
COCL_UNSUPPORTED(cuProfilerInitialize, const char *, const char *, CUoutput_mode)
COCL_UNSUPPORTED(cuSignalExternalSemaphoresAsync, const CUexternalSemaphore *,
                 const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS *, unsigned, CUstream)
COCL_UNSUPPORTED(cuStreamBatchMemOp, CUstream, unsigned, CUstreamBatchMemOpParams *, unsigned)
COCL_UNSUPPORTED(cuStreamWaitValue32, CUstream, CUdeviceptr, cuuint32_t, unsigned)
COCL_UNSUPPORTED(cuStreamWaitValue64, CUstream, CUdeviceptr, cuuint64_t, unsigned)
COCL_UNSUPPORTED(cuStreamWriteValue32, CUstream, CUdeviceptr, cuuint32_t, unsigned)
COCL_UNSUPPORTED(cuStreamWriteValue64, CUstream, CUdeviceptr, cuuint64_t, unsigned)
COCL_UNSUPPORTED(cuTensorMapEncodeIm2col, CUtensorMap *, CUtensorMapDataType, cuuint32_t, void *,
                 const cuuint64_t *, const cuuint64_t *, const int *, const int *, cuuint32_t,
                 cuuint32_t, const cuuint32_t *, CUtensorMapInterleave, CUtensorMapSwizzle,
                 CUtensorMapL2promotion, CUtensorMapFloatOOBfill)
COCL_UNSUPPORTED(cuTensorMapEncodeIm2colWide, CUtensorMap *, CUtensorMapDataType, cuuint32_t,
                 void *, const cuuint64_t *, const cuuint64_t *, int, int, cuuint32_t, cuuint32_t,
                 const cuuint32_t *, CUtensorMapInterleave, CUtensorMapIm2ColWideMode,
                 CUtensorMapSwizzle, CUtensorMapL2promotion, CUtensorMapFloatOOBfill)
COCL_UNSUPPORTED(cuTensorMapEncodeTiled, CUtensorMap *, CUtensorMapDataType, cuuint32_t, void *,
                 const cuuint64_t *, const cuuint64_t *, const cuuint32_t *, const cuuint32_t *,
                 CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion,
                 CUtensorMapFloatOOBfill)
COCL_UNSUPPORTED(cuTensorMapReplaceAddress, CUtensorMap *, void *)
COCL_UNSUPPORTED(cuTexRefGetMaxAnisotropy, int *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmapFilterMode, CUfilter_mode *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmapLevelBias, float *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmapLevelClamp, float *, float *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmappedArray, CUmipmappedArray *, CUtexref)
COCL_UNSUPPORTED(cuTexRefSetMaxAnisotropy, CUtexref, unsigned)
COCL_UNSUPPORTED(cuTexRefSetMipmapFilterMode, CUtexref, CUfilter_mode)
COCL_UNSUPPORTED(cuTexRefSetMipmapLevelBias, CUtexref, float)
COCL_UNSUPPORTED(cuTexRefSetMipmapLevelClamp, CUtexref, float, float)
COCL_UNSUPPORTED(cuTexRefSetMipmappedArray, CUtexref, CUmipmappedArray, unsigned)
COCL_UNSUPPORTED(cuWaitExternalSemaphoresAsync, const CUexternalSemaphore *,
                 const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS *, unsigned, CUstream)
// clang-format on
