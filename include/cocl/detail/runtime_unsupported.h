// The runtime API's functions that cocl lacks. Each links, says so at its first call, and returns
// cudaErrorNotSupported. A row is a name and the types of its parameters, and the file that
// includes this defines COCL_UNSUPPORTED.

// clang-format off
// Sharing between processes.
COCL_UNSUPPORTED(cudaIpcGetMemHandle, cudaIpcMemHandle_t *, void *)
COCL_UNSUPPORTED(cudaIpcOpenMemHandle, void **, cudaIpcMemHandle_t, unsigned)
COCL_UNSUPPORTED(cudaIpcCloseMemHandle, void *)
COCL_UNSUPPORTED(cudaIpcGetEventHandle, cudaIpcEventHandle_t *, cudaEvent_t)
COCL_UNSUPPORTED(cudaIpcOpenEventHandle, cudaEvent_t *, cudaIpcEventHandle_t)
COCL_UNSUPPORTED(cudaMemPoolExportToShareableHandle, void *, cudaMemPool_t,
                 enum cudaMemAllocationHandleType, unsigned)
COCL_UNSUPPORTED(cudaMemPoolImportFromShareableHandle, cudaMemPool_t *, void *,
                 enum cudaMemAllocationHandleType, unsigned)
COCL_UNSUPPORTED(cudaMemPoolExportPointer, struct cudaMemPoolPtrExportData *, void *)
COCL_UNSUPPORTED(cudaMemPoolImportPointer, void **, cudaMemPool_t,
                 struct cudaMemPoolPtrExportData *)

// The resources of any graphics API. graphics_unsupported.h has the functions for each one.
COCL_UNSUPPORTED(cudaGraphicsResourceSetMapFlags, cudaGraphicsResource_t, unsigned)
COCL_UNSUPPORTED(cudaGraphicsMapResources, int, cudaGraphicsResource_t *,
                 cudaStream_t COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaGraphicsUnmapResources, int, cudaGraphicsResource_t *,
                 cudaStream_t COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaGraphicsResourceGetMappedPointer, void **, size_t *, cudaGraphicsResource_t)
COCL_UNSUPPORTED(cudaGraphicsResourceGetMappedMipmappedArray, cudaMipmappedArray_t *,
                 cudaGraphicsResource_t)
COCL_UNSUPPORTED(cudaGraphicsSubResourceGetMappedArray, cudaArray_t *, cudaGraphicsResource_t,
                 unsigned, unsigned)
COCL_UNSUPPORTED(cudaGraphicsUnregisterResource, cudaGraphicsResource_t)

// External memory and semaphores.
COCL_UNSUPPORTED(cudaImportExternalMemory, cudaExternalMemory_t *,
                 const struct cudaExternalMemoryHandleDesc *)
COCL_UNSUPPORTED(cudaDestroyExternalMemory, cudaExternalMemory_t)
COCL_UNSUPPORTED(cudaExternalMemoryGetMappedBuffer, void **, cudaExternalMemory_t,
                 const struct cudaExternalMemoryBufferDesc *)
COCL_UNSUPPORTED(cudaExternalMemoryGetMappedMipmappedArray, cudaMipmappedArray_t *,
                 cudaExternalMemory_t, const struct cudaExternalMemoryMipmappedArrayDesc *)
COCL_UNSUPPORTED(cudaImportExternalSemaphore, cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreHandleDesc *)
COCL_UNSUPPORTED(cudaDestroyExternalSemaphore, cudaExternalSemaphore_t)
COCL_UNSUPPORTED(cudaDeviceGetNvSciSyncAttributes, void *, int, int)
COCL_UNSUPPORTED(cudaSignalExternalSemaphoresAsync, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreSignalParams *, unsigned,
                 cudaStream_t COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaSignalExternalSemaphoresAsync_ptsz, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreSignalParams *, unsigned, cudaStream_t)
COCL_UNSUPPORTED(cudaSignalExternalSemaphoresAsync_v2, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreSignalParams *, unsigned,
                 cudaStream_t COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaSignalExternalSemaphoresAsync_v2_ptsz, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreSignalParams *, unsigned, cudaStream_t)
COCL_UNSUPPORTED(cudaGraphAddExternalSemaphoresSignalNode, cudaGraphNode_t *, cudaGraph_t,
                 const cudaGraphNode_t *, size_t,
                 const struct cudaExternalSemaphoreSignalNodeParams *)
COCL_UNSUPPORTED(cudaGraphExternalSemaphoresSignalNodeGetParams, cudaGraphNode_t,
                 struct cudaExternalSemaphoreSignalNodeParams *)
COCL_UNSUPPORTED(cudaGraphExternalSemaphoresSignalNodeSetParams, cudaGraphNode_t,
                 const struct cudaExternalSemaphoreSignalNodeParams *)
COCL_UNSUPPORTED(cudaGraphExecExternalSemaphoresSignalNodeSetParams, cudaGraphExec_t,
                 cudaGraphNode_t, const struct cudaExternalSemaphoreSignalNodeParams *)
COCL_UNSUPPORTED(cudaWaitExternalSemaphoresAsync, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreWaitParams *, unsigned,
                 cudaStream_t COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaWaitExternalSemaphoresAsync_ptsz, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreWaitParams *, unsigned, cudaStream_t)
COCL_UNSUPPORTED(cudaWaitExternalSemaphoresAsync_v2, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreWaitParams *, unsigned,
                 cudaStream_t COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaWaitExternalSemaphoresAsync_v2_ptsz, const cudaExternalSemaphore_t *,
                 const struct cudaExternalSemaphoreWaitParams *, unsigned, cudaStream_t)
COCL_UNSUPPORTED(cudaGraphAddExternalSemaphoresWaitNode, cudaGraphNode_t *, cudaGraph_t,
                 const cudaGraphNode_t *, size_t,
                 const struct cudaExternalSemaphoreWaitNodeParams *)
COCL_UNSUPPORTED(cudaGraphExternalSemaphoresWaitNodeGetParams, cudaGraphNode_t,
                 struct cudaExternalSemaphoreWaitNodeParams *)
COCL_UNSUPPORTED(cudaGraphExternalSemaphoresWaitNodeSetParams, cudaGraphNode_t,
                 const struct cudaExternalSemaphoreWaitNodeParams *)
COCL_UNSUPPORTED(cudaGraphExecExternalSemaphoresWaitNodeSetParams, cudaGraphExec_t, cudaGraphNode_t,
                 const struct cudaExternalSemaphoreWaitNodeParams *)

// Arrays that are sparse, have planes or are given their memory later.
COCL_UNSUPPORTED(cudaArrayGetPlane, cudaArray_t *, cudaArray_t, unsigned)
COCL_UNSUPPORTED(cudaArrayGetSparseProperties, struct cudaArraySparseProperties *, cudaArray_t)
COCL_UNSUPPORTED(cudaArrayGetMemoryRequirements, struct cudaArrayMemoryRequirements *, cudaArray_t,
                 int)
COCL_UNSUPPORTED(cudaMipmappedArrayGetSparseProperties, struct cudaArraySparseProperties *,
                 cudaMipmappedArray_t)
COCL_UNSUPPORTED(cudaMipmappedArrayGetMemoryRequirements, struct cudaArrayMemoryRequirements *,
                 cudaMipmappedArray_t, int)

// What only NVIDIA's driver has.
COCL_UNSUPPORTED(cudaDeviceFlushGPUDirectRDMAWrites, enum cudaFlushGPUDirectRDMAWritesTarget,
                 enum cudaFlushGPUDirectRDMAWritesScope)
COCL_UNSUPPORTED(cudaDeviceRegisterAsyncNotification, int, cudaAsyncCallback, void *,
                 cudaAsyncCallbackHandle_t *)
COCL_UNSUPPORTED(cudaDeviceUnregisterAsyncNotification, int, cudaAsyncCallbackHandle_t)
COCL_UNSUPPORTED(cudaLaunchCooperativeKernelMultiDevice, struct cudaLaunchParams *, unsigned,
                 unsigned COCL_DEFAULT(0))
COCL_UNSUPPORTED(cudaLibraryGetUnifiedFunction, void **, cudaLibrary_t, const char *)
COCL_UNSUPPORTED(cudaGetExportTable, const void **, const cudaUUID_t *)
// clang-format on
