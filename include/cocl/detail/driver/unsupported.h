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
COCL_UNSUPPORTED(cuCtxCreate_v3, CUcontext *, CUexecAffinityParam *, int, unsigned, CUdevice)
COCL_UNSUPPORTED(cuCtxCreate_v4, CUcontext *, CUctxCreateParams *, unsigned, CUdevice)
COCL_UNSUPPORTED(cuCtxFromGreenCtx, CUcontext *, CUgreenCtx)
COCL_UNSUPPORTED(cuCtxGetDevResource, CUcontext, CUdevResource *, CUdevResourceType)
COCL_UNSUPPORTED(cuCtxGetExecAffinity, CUexecAffinityParam *, CUexecAffinityType)
COCL_UNSUPPORTED(cuCtxGetId, CUcontext, unsigned long long *)
COCL_UNSUPPORTED(cuCtxRecordEvent, CUcontext, CUevent)
COCL_UNSUPPORTED(cuCtxResetPersistingL2Cache, void)
COCL_UNSUPPORTED(cuCtxSetFlags, unsigned)
COCL_UNSUPPORTED(cuCtxWaitEvent, CUcontext, CUevent)
COCL_UNSUPPORTED(cuDestroyExternalMemory, CUexternalMemory)
COCL_UNSUPPORTED(cuDestroyExternalSemaphore, CUexternalSemaphore)
COCL_UNSUPPORTED(cuDevResourceGenerateDesc, CUdevResourceDesc *, CUdevResource *, unsigned)
COCL_UNSUPPORTED(cuDevSmResourceSplitByCount, CUdevResource *, unsigned *, const CUdevResource *,
                 CUdevResource *, unsigned, unsigned)
COCL_UNSUPPORTED(cuDeviceGetDefaultMemPool, CUmemoryPool *, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetDevResource, CUdevice, CUdevResource *, CUdevResourceType)
COCL_UNSUPPORTED(cuDeviceGetExecAffinitySupport, int *, CUexecAffinityType, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetGraphMemAttribute, CUdevice, CUgraphMem_attribute, void *)
COCL_UNSUPPORTED(cuDeviceGetLuid, char *, unsigned *, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetMemPool, CUmemoryPool *, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetNvSciSyncAttributes, void *, CUdevice, int)
COCL_UNSUPPORTED(cuDeviceGetP2PAttribute, int *, CUdevice_P2PAttribute, CUdevice, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetProperties, CUdevprop *, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetTexture1DLinearMaxWidth, size_t *, CUarray_format, unsigned, CUdevice)
COCL_UNSUPPORTED(cuDeviceGetUuid_v2, CUuuid *, CUdevice)
COCL_UNSUPPORTED(cuDeviceGraphMemTrim, CUdevice)
COCL_UNSUPPORTED(cuDeviceRegisterAsyncNotification, CUdevice, CUasyncCallback, void *,
                 CUasyncCallbackHandle *)
COCL_UNSUPPORTED(cuDeviceSetGraphMemAttribute, CUdevice, CUgraphMem_attribute, void *)
COCL_UNSUPPORTED(cuDeviceSetMemPool, CUdevice, CUmemoryPool)
COCL_UNSUPPORTED(cuDeviceUnregisterAsyncNotification, CUdevice, CUasyncCallbackHandle)
COCL_UNSUPPORTED(cuEventElapsedTime_v2, float *, CUevent, CUevent)
COCL_UNSUPPORTED(cuEventRecordWithFlags, CUevent, CUstream, unsigned)
COCL_UNSUPPORTED(cuExternalMemoryGetMappedBuffer, CUdeviceptr *, CUexternalMemory,
                 const CUDA_EXTERNAL_MEMORY_BUFFER_DESC *)
COCL_UNSUPPORTED(cuExternalMemoryGetMappedMipmappedArray, CUmipmappedArray *, CUexternalMemory,
                 const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC *)
COCL_UNSUPPORTED(cuFlushGPUDirectRDMAWrites, CUflushGPUDirectRDMAWritesTarget,
                 CUflushGPUDirectRDMAWritesScope)
COCL_UNSUPPORTED(cuFuncGetModule, CUmodule *, CUfunction)
COCL_UNSUPPORTED(cuFuncGetName, const char **, CUfunction)
COCL_UNSUPPORTED(cuFuncGetParamInfo, CUfunction, size_t, size_t *, size_t *)
COCL_UNSUPPORTED(cuFuncIsLoaded, CUfunctionLoadingState *, CUfunction)
COCL_UNSUPPORTED(cuFuncLoad, CUfunction)
COCL_UNSUPPORTED(cuGetExportTable, const void **, const CUuuid *)
COCL_UNSUPPORTED(cuGraphAddBatchMemOpNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 const CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddChildGraphNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 CUgraph)
COCL_UNSUPPORTED(cuGraphAddDependencies, CUgraph, const CUgraphNode *, const CUgraphNode *, size_t)
COCL_UNSUPPORTED(cuGraphAddDependencies_v2, CUgraph, const CUgraphNode *, const CUgraphNode *,
                 const CUgraphEdgeData *, size_t)
COCL_UNSUPPORTED(cuGraphAddEmptyNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t)
COCL_UNSUPPORTED(cuGraphAddEventRecordNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 CUevent)
COCL_UNSUPPORTED(cuGraphAddEventWaitNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 CUevent)
COCL_UNSUPPORTED(cuGraphAddExternalSemaphoresSignalNode, CUgraphNode *, CUgraph,
                 const CUgraphNode *, size_t, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddExternalSemaphoresWaitNode, CUgraphNode *, CUgraph, const CUgraphNode *,
                 size_t, const CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddHostNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 const CUDA_HOST_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddKernelNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 const CUDA_KERNEL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddMemAllocNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 CUDA_MEM_ALLOC_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphAddMemFreeNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 CUdeviceptr)
COCL_UNSUPPORTED(cuGraphAddMemcpyNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 const CUDA_MEMCPY3D *, CUcontext)
COCL_UNSUPPORTED(cuGraphAddMemsetNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 const CUDA_MEMSET_NODE_PARAMS *, CUcontext)
COCL_UNSUPPORTED(cuGraphAddNode, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                 CUgraphNodeParams *)
COCL_UNSUPPORTED(cuGraphAddNode_v2, CUgraphNode *, CUgraph, const CUgraphNode *,
                 const CUgraphEdgeData *, size_t, CUgraphNodeParams *)
COCL_UNSUPPORTED(cuGraphBatchMemOpNodeGetParams, CUgraphNode, CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphBatchMemOpNodeSetParams, CUgraphNode, const CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphChildGraphNodeGetGraph, CUgraphNode, CUgraph *)
COCL_UNSUPPORTED(cuGraphClone, CUgraph *, CUgraph)
COCL_UNSUPPORTED(cuGraphConditionalHandleCreate, CUgraphConditionalHandle *, CUgraph, CUcontext,
                 unsigned, unsigned)
COCL_UNSUPPORTED(cuGraphCreate, CUgraph *, unsigned)
COCL_UNSUPPORTED(cuGraphDebugDotPrint, CUgraph, const char *, unsigned)
COCL_UNSUPPORTED(cuGraphDestroy, CUgraph)
COCL_UNSUPPORTED(cuGraphDestroyNode, CUgraphNode)
COCL_UNSUPPORTED(cuGraphEventRecordNodeGetEvent, CUgraphNode, CUevent *)
COCL_UNSUPPORTED(cuGraphEventRecordNodeSetEvent, CUgraphNode, CUevent)
COCL_UNSUPPORTED(cuGraphEventWaitNodeGetEvent, CUgraphNode, CUevent *)
COCL_UNSUPPORTED(cuGraphEventWaitNodeSetEvent, CUgraphNode, CUevent)
COCL_UNSUPPORTED(cuGraphExecBatchMemOpNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_BATCH_MEM_OP_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecChildGraphNodeSetParams, CUgraphExec, CUgraphNode, CUgraph)
COCL_UNSUPPORTED(cuGraphExecDestroy, CUgraphExec)
COCL_UNSUPPORTED(cuGraphExecEventRecordNodeSetEvent, CUgraphExec, CUgraphNode, CUevent)
COCL_UNSUPPORTED(cuGraphExecEventWaitNodeSetEvent, CUgraphExec, CUgraphNode, CUevent)
COCL_UNSUPPORTED(cuGraphExecExternalSemaphoresSignalNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecExternalSemaphoresWaitNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecGetFlags, CUgraphExec, cuuint64_t *)
COCL_UNSUPPORTED(cuGraphExecHostNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_HOST_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecKernelNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_KERNEL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExecMemcpyNodeSetParams, CUgraphExec, CUgraphNode, const CUDA_MEMCPY3D *,
                 CUcontext)
COCL_UNSUPPORTED(cuGraphExecMemsetNodeSetParams, CUgraphExec, CUgraphNode,
                 const CUDA_MEMSET_NODE_PARAMS *, CUcontext)
COCL_UNSUPPORTED(cuGraphExecNodeSetParams, CUgraphExec, CUgraphNode, CUgraphNodeParams *)
COCL_UNSUPPORTED(cuGraphExecUpdate, CUgraphExec, CUgraph, CUgraphExecUpdateResultInfo *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresSignalNodeGetParams, CUgraphNode,
                 CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresSignalNodeSetParams, CUgraphNode,
                 const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresWaitNodeGetParams, CUgraphNode,
                 CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphExternalSemaphoresWaitNodeSetParams, CUgraphNode,
                 const CUDA_EXT_SEM_WAIT_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphGetEdges, CUgraph, CUgraphNode *, CUgraphNode *, size_t *)
COCL_UNSUPPORTED(cuGraphGetEdges_v2, CUgraph, CUgraphNode *, CUgraphNode *, CUgraphEdgeData *,
                 size_t *)
COCL_UNSUPPORTED(cuGraphGetNodes, CUgraph, CUgraphNode *, size_t *)
COCL_UNSUPPORTED(cuGraphGetRootNodes, CUgraph, CUgraphNode *, size_t *)
COCL_UNSUPPORTED(cuGraphHostNodeGetParams, CUgraphNode, CUDA_HOST_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphHostNodeSetParams, CUgraphNode, const CUDA_HOST_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphInstantiateWithFlags, CUgraphExec *, CUgraph, unsigned long long)
COCL_UNSUPPORTED(cuGraphInstantiateWithParams, CUgraphExec *, CUgraph,
                 CUDA_GRAPH_INSTANTIATE_PARAMS *)
COCL_UNSUPPORTED(cuGraphKernelNodeCopyAttributes, CUgraphNode, CUgraphNode)
COCL_UNSUPPORTED(cuGraphKernelNodeGetAttribute, CUgraphNode, CUkernelNodeAttrID,
                 CUkernelNodeAttrValue *)
COCL_UNSUPPORTED(cuGraphKernelNodeGetParams, CUgraphNode, CUDA_KERNEL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphKernelNodeSetAttribute, CUgraphNode, CUkernelNodeAttrID,
                 const CUkernelNodeAttrValue *)
COCL_UNSUPPORTED(cuGraphKernelNodeSetParams, CUgraphNode, const CUDA_KERNEL_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphLaunch, CUgraphExec, CUstream)
COCL_UNSUPPORTED(cuGraphMemAllocNodeGetParams, CUgraphNode, CUDA_MEM_ALLOC_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphMemFreeNodeGetParams, CUgraphNode, CUdeviceptr *)
COCL_UNSUPPORTED(cuGraphMemcpyNodeGetParams, CUgraphNode, CUDA_MEMCPY3D *)
COCL_UNSUPPORTED(cuGraphMemcpyNodeSetParams, CUgraphNode, const CUDA_MEMCPY3D *)
COCL_UNSUPPORTED(cuGraphMemsetNodeGetParams, CUgraphNode, CUDA_MEMSET_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphMemsetNodeSetParams, CUgraphNode, const CUDA_MEMSET_NODE_PARAMS *)
COCL_UNSUPPORTED(cuGraphNodeFindInClone, CUgraphNode *, CUgraphNode, CUgraph)
COCL_UNSUPPORTED(cuGraphNodeGetDependencies, CUgraphNode, CUgraphNode *, size_t *)
COCL_UNSUPPORTED(cuGraphNodeGetDependencies_v2, CUgraphNode, CUgraphNode *, CUgraphEdgeData *,
                 size_t *)
COCL_UNSUPPORTED(cuGraphNodeGetDependentNodes, CUgraphNode, CUgraphNode *, size_t *)
COCL_UNSUPPORTED(cuGraphNodeGetDependentNodes_v2, CUgraphNode, CUgraphNode *, CUgraphEdgeData *,
                 size_t *)
COCL_UNSUPPORTED(cuGraphNodeGetEnabled, CUgraphExec, CUgraphNode, unsigned *)
COCL_UNSUPPORTED(cuGraphNodeGetType, CUgraphNode, CUgraphNodeType *)
COCL_UNSUPPORTED(cuGraphNodeSetEnabled, CUgraphExec, CUgraphNode, unsigned)
COCL_UNSUPPORTED(cuGraphNodeSetParams, CUgraphNode, CUgraphNodeParams *)
COCL_UNSUPPORTED(cuGraphReleaseUserObject, CUgraph, CUuserObject, unsigned)
COCL_UNSUPPORTED(cuGraphRemoveDependencies, CUgraph, const CUgraphNode *, const CUgraphNode *,
                 size_t)
COCL_UNSUPPORTED(cuGraphRemoveDependencies_v2, CUgraph, const CUgraphNode *, const CUgraphNode *,
                 const CUgraphEdgeData *, size_t)
COCL_UNSUPPORTED(cuGraphRetainUserObject, CUgraph, CUuserObject, unsigned, unsigned)
COCL_UNSUPPORTED(cuGraphUpload, CUgraphExec, CUstream)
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
COCL_UNSUPPORTED(cuKernelGetAttribute, int *, CUfunction_attribute, CUkernel, CUdevice)
COCL_UNSUPPORTED(cuKernelGetFunction, CUfunction *, CUkernel)
COCL_UNSUPPORTED(cuKernelGetLibrary, CUlibrary *, CUkernel)
COCL_UNSUPPORTED(cuKernelGetName, const char **, CUkernel)
COCL_UNSUPPORTED(cuKernelGetParamInfo, CUkernel, size_t, size_t *, size_t *)
COCL_UNSUPPORTED(cuKernelSetAttribute, CUfunction_attribute, int, CUkernel, CUdevice)
COCL_UNSUPPORTED(cuKernelSetCacheConfig, CUkernel, CUfunc_cache, CUdevice)
COCL_UNSUPPORTED(cuLaunchCooperativeKernelMultiDevice, CUDA_LAUNCH_PARAMS *, unsigned, unsigned)
COCL_UNSUPPORTED(cuLaunchKernelEx, const CUlaunchConfig *, CUfunction, void **, void **)
COCL_UNSUPPORTED(cuLibraryEnumerateKernels, CUkernel *, unsigned, CUlibrary)
COCL_UNSUPPORTED(cuLibraryGetGlobal, CUdeviceptr *, size_t *, CUlibrary, const char *)
COCL_UNSUPPORTED(cuLibraryGetKernel, CUkernel *, CUlibrary, const char *)
COCL_UNSUPPORTED(cuLibraryGetKernelCount, unsigned *, CUlibrary)
COCL_UNSUPPORTED(cuLibraryGetManaged, CUdeviceptr *, size_t *, CUlibrary, const char *)
COCL_UNSUPPORTED(cuLibraryGetModule, CUmodule *, CUlibrary)
COCL_UNSUPPORTED(cuLibraryGetUnifiedFunction, void **, CUlibrary, const char *)
COCL_UNSUPPORTED(cuLibraryLoadData, CUlibrary *, const void *, CUjit_option *, void **, unsigned,
                 CUlibraryOption *, void **, unsigned)
COCL_UNSUPPORTED(cuLibraryLoadFromFile, CUlibrary *, const char *, CUjit_option *, void **,
                 unsigned, CUlibraryOption *, void **, unsigned)
COCL_UNSUPPORTED(cuLibraryUnload, CUlibrary)
COCL_UNSUPPORTED(cuLogsCurrent, CUlogIterator *, unsigned)
COCL_UNSUPPORTED(cuLogsDumpToFile, CUlogIterator *, const char *, unsigned)
COCL_UNSUPPORTED(cuLogsDumpToMemory, CUlogIterator *, char *, size_t *, unsigned)
COCL_UNSUPPORTED(cuLogsRegisterCallback, CUlogsCallback, void *, CUlogsCallbackHandle *)
COCL_UNSUPPORTED(cuLogsUnregisterCallback, CUlogsCallbackHandle)
COCL_UNSUPPORTED(cuMemAdvise_v2, CUdeviceptr, size_t, CUmem_advise, CUmemLocation)
COCL_UNSUPPORTED(cuMemAllocFromPoolAsync, CUdeviceptr *, size_t, CUmemoryPool, CUstream)
COCL_UNSUPPORTED(cuMemBatchDecompressAsync, CUmemDecompressParams *, size_t, unsigned, size_t *,
                 CUstream)
COCL_UNSUPPORTED(cuMemExportToShareableHandle, void *, CUmemGenericAllocationHandle,
                 CUmemAllocationHandleType, unsigned long long)
COCL_UNSUPPORTED(cuMemGetHandleForAddressRange, void *, CUdeviceptr, size_t, CUmemRangeHandleType,
                 unsigned long long)
COCL_UNSUPPORTED(cuMemImportFromShareableHandle, CUmemGenericAllocationHandle *, void *,
                 CUmemAllocationHandleType)
COCL_UNSUPPORTED(cuMemMapArrayAsync, CUarrayMapInfo *, unsigned, CUstream)
COCL_UNSUPPORTED(cuMemPoolCreate, CUmemoryPool *, const CUmemPoolProps *)
COCL_UNSUPPORTED(cuMemPoolDestroy, CUmemoryPool)
COCL_UNSUPPORTED(cuMemPoolExportPointer, CUmemPoolPtrExportData *, CUdeviceptr)
COCL_UNSUPPORTED(cuMemPoolExportToShareableHandle, void *, CUmemoryPool, CUmemAllocationHandleType,
                 unsigned long long)
COCL_UNSUPPORTED(cuMemPoolGetAccess, CUmemAccess_flags *, CUmemoryPool, CUmemLocation *)
COCL_UNSUPPORTED(cuMemPoolGetAttribute, CUmemoryPool, CUmemPool_attribute, void *)
COCL_UNSUPPORTED(cuMemPoolImportFromShareableHandle, CUmemoryPool *, void *,
                 CUmemAllocationHandleType, unsigned long long)
COCL_UNSUPPORTED(cuMemPoolImportPointer, CUdeviceptr *, CUmemoryPool, CUmemPoolPtrExportData *)
COCL_UNSUPPORTED(cuMemPoolSetAccess, CUmemoryPool, const CUmemAccessDesc *, size_t)
COCL_UNSUPPORTED(cuMemPoolSetAttribute, CUmemoryPool, CUmemPool_attribute, void *)
COCL_UNSUPPORTED(cuMemPoolTrimTo, CUmemoryPool, size_t)
COCL_UNSUPPORTED(cuMemPrefetchAsync_v2, CUdeviceptr, size_t, CUmemLocation, unsigned, CUstream)
COCL_UNSUPPORTED(cuMemRangeGetAttribute, void *, size_t, CUmem_range_attribute, CUdeviceptr, size_t)
COCL_UNSUPPORTED(cuMemRangeGetAttributes, void **, size_t *, CUmem_range_attribute *, size_t,
                 CUdeviceptr, size_t)
COCL_UNSUPPORTED(cuMemcpy3DBatchAsync, size_t, CUDA_MEMCPY3D_BATCH_OP *, size_t *,
                 unsigned long long, CUstream)
COCL_UNSUPPORTED(cuMemcpyAtoHAsync, void *, CUarray, size_t, size_t, CUstream)
COCL_UNSUPPORTED(cuMemcpyBatchAsync, CUdeviceptr *, CUdeviceptr *, size_t *, size_t,
                 CUmemcpyAttributes *, size_t *, size_t, size_t *, CUstream)
COCL_UNSUPPORTED(cuMemcpyHtoAAsync, CUarray, size_t, const void *, size_t, CUstream)
COCL_UNSUPPORTED(cuMipmappedArrayCreate, CUmipmappedArray *, const CUDA_ARRAY3D_DESCRIPTOR *,
                 unsigned)
COCL_UNSUPPORTED(cuMipmappedArrayDestroy, CUmipmappedArray)
COCL_UNSUPPORTED(cuMipmappedArrayGetLevel, CUarray *, CUmipmappedArray, unsigned)
COCL_UNSUPPORTED(cuMipmappedArrayGetMemoryRequirements, CUDA_ARRAY_MEMORY_REQUIREMENTS *,
                 CUmipmappedArray, CUdevice)
COCL_UNSUPPORTED(cuMipmappedArrayGetSparseProperties, CUDA_ARRAY_SPARSE_PROPERTIES *,
                 CUmipmappedArray)
COCL_UNSUPPORTED(cuModuleEnumerateFunctions, CUfunction *, unsigned, CUmodule)
COCL_UNSUPPORTED(cuModuleGetFunctionCount, unsigned *, CUmodule)
COCL_UNSUPPORTED(cuModuleGetLoadingMode, CUmoduleLoadingMode *)
COCL_UNSUPPORTED(cuMulticastAddDevice, CUmemGenericAllocationHandle, CUdevice)
COCL_UNSUPPORTED(cuMulticastBindAddr, CUmemGenericAllocationHandle, size_t, CUdeviceptr, size_t,
                 unsigned long long)
COCL_UNSUPPORTED(cuMulticastBindMem, CUmemGenericAllocationHandle, size_t,
                 CUmemGenericAllocationHandle, size_t, size_t, unsigned long long)
COCL_UNSUPPORTED(cuMulticastCreate, CUmemGenericAllocationHandle *, const CUmulticastObjectProp *)
COCL_UNSUPPORTED(cuMulticastGetGranularity, size_t *, const CUmulticastObjectProp *,
                 CUmulticastGranularity_flags)
COCL_UNSUPPORTED(cuMulticastUnbind, CUmemGenericAllocationHandle, CUdevice, size_t, size_t)
COCL_UNSUPPORTED(cuOccupancyAvailableDynamicSMemPerBlock, size_t *, CUfunction, int, int)
COCL_UNSUPPORTED(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *, CUfunction, int,
                 size_t, unsigned)
COCL_UNSUPPORTED(cuOccupancyMaxActiveClusters, int *, CUfunction, const CUlaunchConfig *)
COCL_UNSUPPORTED(cuOccupancyMaxPotentialBlockSizeWithFlags, int *, int *, CUfunction,
                 CUoccupancyB2DSize, size_t, int, unsigned)
COCL_UNSUPPORTED(cuOccupancyMaxPotentialClusterSize, int *, CUfunction, const CUlaunchConfig *)
COCL_UNSUPPORTED(cuPointerGetAttributes, unsigned, CUpointer_attribute *, void **, CUdeviceptr)
COCL_UNSUPPORTED(cuPointerSetAttribute, const void *, CUpointer_attribute, CUdeviceptr)
COCL_UNSUPPORTED(cuProfilerInitialize, const char *, const char *, CUoutput_mode)
COCL_UNSUPPORTED(cuSignalExternalSemaphoresAsync, const CUexternalSemaphore *,
                 const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS *, unsigned, CUstream)
COCL_UNSUPPORTED(cuStreamBatchMemOp, CUstream, unsigned, CUstreamBatchMemOpParams *, unsigned)
COCL_UNSUPPORTED(cuStreamBeginCaptureToGraph, CUstream, CUgraph, const CUgraphNode *,
                 const CUgraphEdgeData *, size_t, CUstreamCaptureMode)
COCL_UNSUPPORTED(cuStreamBeginCapture, CUstream, CUstreamCaptureMode)
COCL_UNSUPPORTED(cuStreamCopyAttributes, CUstream, CUstream)
COCL_UNSUPPORTED(cuStreamEndCapture, CUstream, CUgraph *)
COCL_UNSUPPORTED(cuStreamGetAttribute, CUstream, CUstreamAttrID, CUstreamAttrValue *)
COCL_UNSUPPORTED(cuStreamGetCaptureInfo, CUstream, CUstreamCaptureStatus *, cuuint64_t *, CUgraph *,
                 const CUgraphNode **, size_t *)
COCL_UNSUPPORTED(cuStreamGetCaptureInfo_v3, CUstream, CUstreamCaptureStatus *, cuuint64_t *,
                 CUgraph *, const CUgraphNode **, const CUgraphEdgeData **, size_t *)
COCL_UNSUPPORTED(cuStreamGetCtx, CUstream, CUcontext *)
COCL_UNSUPPORTED(cuStreamGetCtx_v2, CUstream, CUcontext *, CUgreenCtx *)
COCL_UNSUPPORTED(cuStreamGetDevice, CUstream, CUdevice *)
COCL_UNSUPPORTED(cuStreamGetGreenCtx, CUstream, CUgreenCtx *)
COCL_UNSUPPORTED(cuStreamGetId, CUstream, unsigned long long *)
COCL_UNSUPPORTED(cuStreamIsCapturing, CUstream, CUstreamCaptureStatus *)
COCL_UNSUPPORTED(cuStreamSetAttribute, CUstream, CUstreamAttrID, const CUstreamAttrValue *)
COCL_UNSUPPORTED(cuStreamUpdateCaptureDependencies, CUstream, CUgraphNode *, size_t, unsigned)
COCL_UNSUPPORTED(cuStreamUpdateCaptureDependencies_v2, CUstream, CUgraphNode *,
                 const CUgraphEdgeData *, size_t, unsigned)
COCL_UNSUPPORTED(cuStreamWaitValue32, CUstream, CUdeviceptr, cuuint32_t, unsigned)
COCL_UNSUPPORTED(cuStreamWaitValue64, CUstream, CUdeviceptr, cuuint64_t, unsigned)
COCL_UNSUPPORTED(cuStreamWriteValue32, CUstream, CUdeviceptr, cuuint32_t, unsigned)
COCL_UNSUPPORTED(cuStreamWriteValue64, CUstream, CUdeviceptr, cuuint64_t, unsigned)
COCL_UNSUPPORTED(cuSurfObjectGetResourceDesc, CUDA_RESOURCE_DESC *, CUsurfObject)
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
COCL_UNSUPPORTED(cuTexObjectGetResourceDesc, CUDA_RESOURCE_DESC *, CUtexObject)
COCL_UNSUPPORTED(cuTexObjectGetResourceViewDesc, CUDA_RESOURCE_VIEW_DESC *, CUtexObject)
COCL_UNSUPPORTED(cuTexObjectGetTextureDesc, CUDA_TEXTURE_DESC *, CUtexObject)
COCL_UNSUPPORTED(cuTexRefGetBorderColor, float *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMaxAnisotropy, int *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmapFilterMode, CUfilter_mode *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmapLevelBias, float *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmapLevelClamp, float *, float *, CUtexref)
COCL_UNSUPPORTED(cuTexRefGetMipmappedArray, CUmipmappedArray *, CUtexref)
COCL_UNSUPPORTED(cuTexRefSetBorderColor, CUtexref, float *)
COCL_UNSUPPORTED(cuTexRefSetMaxAnisotropy, CUtexref, unsigned)
COCL_UNSUPPORTED(cuTexRefSetMipmapFilterMode, CUtexref, CUfilter_mode)
COCL_UNSUPPORTED(cuTexRefSetMipmapLevelBias, CUtexref, float)
COCL_UNSUPPORTED(cuTexRefSetMipmapLevelClamp, CUtexref, float, float)
COCL_UNSUPPORTED(cuTexRefSetMipmappedArray, CUtexref, CUmipmappedArray, unsigned)
COCL_UNSUPPORTED(cuThreadExchangeStreamCaptureMode, CUstreamCaptureMode *)
COCL_UNSUPPORTED(cuUserObjectCreate, CUuserObject *, void *, CUhostFn, unsigned, unsigned)
COCL_UNSUPPORTED(cuUserObjectRelease, CUuserObject, unsigned)
COCL_UNSUPPORTED(cuUserObjectRetain, CUuserObject, unsigned)
COCL_UNSUPPORTED(cuWaitExternalSemaphoresAsync, const CUexternalSemaphore *,
                 const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS *, unsigned, CUstream)
// clang-format on
