// The plain names of the functions that cuda.h renames, as it does cuMemAlloc to cuMemAlloc_v2.
// Clients that use dlsym, and programs from before the renaming, ask for these. Each row has the
// name, the suffix of the function that it leads to, and the types of its parameters.
#include "cuda.h"
#include "runtime/api/forwarding.h"
#include "runtime/base/core.h"

// The name itself is a macro, so it is spelt in a label.
#define PLAIN(name, suffix, ...)                                                                   \
    CHECK_TYPES(CUresult, name##suffix, __VA_ARGS__);                                              \
    EXPORT CUresult plain_##name(__VA_ARGS__) __asm__(#name);                                      \
    CUresult plain_##name(PARAMETERS(__VA_ARGS__)) { return name##suffix(ARGUMENTS(__VA_ARGS__)); }

// clang-format off
PLAIN(cuArray3DCreate, _v2, CUarray *, const CUDA_ARRAY3D_DESCRIPTOR *)
PLAIN(cuArray3DGetDescriptor, _v2, CUDA_ARRAY3D_DESCRIPTOR *, CUarray)
PLAIN(cuArrayCreate, _v2, CUarray *, const CUDA_ARRAY_DESCRIPTOR *)
PLAIN(cuArrayGetDescriptor, _v2, CUDA_ARRAY_DESCRIPTOR *, CUarray)
PLAIN(cuCtxCreate, _v2, CUcontext *, unsigned, CUdevice)
PLAIN(cuCtxDestroy, _v2, CUcontext)
PLAIN(cuCtxPopCurrent, _v2, CUcontext *)
PLAIN(cuCtxPushCurrent, _v2, CUcontext)
PLAIN(cuDevicePrimaryCtxRelease, _v2, CUdevice)
PLAIN(cuDevicePrimaryCtxReset, _v2, CUdevice)
PLAIN(cuDevicePrimaryCtxSetFlags, _v2, CUdevice, unsigned)
PLAIN(cuDeviceTotalMem, _v2, size_t *, CUdevice)
PLAIN(cuEventDestroy, _v2, CUevent)
PLAIN(cuGetProcAddress, _v1, const char *, void **, int, cuuint64_t)
PLAIN(cuGraphAddKernelNode, _v1, CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
      const CUDA_KERNEL_NODE_PARAMS_v1 *)
PLAIN(cuGraphExecKernelNodeSetParams, _v1, CUgraphExec, CUgraphNode,
      const CUDA_KERNEL_NODE_PARAMS_v1 *)
PLAIN(cuGraphExecUpdate, _v1, CUgraphExec, CUgraph, CUgraphNode *, CUgraphExecUpdateResult *)
PLAIN(cuGraphInstantiate, _v2, CUgraphExec *, CUgraph, CUgraphNode *, char *, size_t)
PLAIN(cuGraphKernelNodeGetParams, _v1, CUgraphNode, CUDA_KERNEL_NODE_PARAMS_v1 *)
PLAIN(cuGraphKernelNodeSetParams, _v1, CUgraphNode, const CUDA_KERNEL_NODE_PARAMS_v1 *)
PLAIN(cuGraphicsResourceGetMappedPointer, _v2, CUdeviceptr *, size_t *, CUgraphicsResource)
PLAIN(cuGraphicsResourceSetMapFlags, _v2, CUgraphicsResource, unsigned)
PLAIN(cuIpcOpenMemHandle, _v2, CUdeviceptr *, CUipcMemHandle, unsigned)
PLAIN(cuLinkAddData, _v2, CUlinkState, CUjitInputType, void *, size_t, const char *, unsigned,
      CUjit_option *, void **)
PLAIN(cuLinkAddFile, _v2, CUlinkState, CUjitInputType, const char *, unsigned, CUjit_option *,
      void **)
PLAIN(cuLinkCreate, _v2, unsigned, CUjit_option *, void **, CUlinkState *)
PLAIN(cuMemAlloc, _v2, CUdeviceptr *, size_t)
PLAIN(cuMemAllocHost, _v2, void **, size_t)
PLAIN(cuMemAllocPitch, _v2, CUdeviceptr *, size_t *, size_t, size_t, unsigned)
PLAIN(cuMemFree, _v2, CUdeviceptr)
PLAIN(cuMemGetAddressRange, _v2, CUdeviceptr *, size_t *, CUdeviceptr)
PLAIN(cuMemGetInfo, _v2, size_t *, size_t *)
PLAIN(cuMemHostGetDevicePointer, _v2, CUdeviceptr *, void *, unsigned)
PLAIN(cuMemHostRegister, _v2, void *, size_t, unsigned)
PLAIN(cuMemcpy2D, _v2, const CUDA_MEMCPY2D *)
PLAIN(cuMemcpy2DAsync, _v2, const CUDA_MEMCPY2D *, CUstream)
PLAIN(cuMemcpy2DUnaligned, _v2, const CUDA_MEMCPY2D *)
PLAIN(cuMemcpy3D, _v2, const CUDA_MEMCPY3D *)
PLAIN(cuMemcpy3DAsync, _v2, const CUDA_MEMCPY3D *, CUstream)
PLAIN(cuMemcpyAtoA, _v2, CUarray, size_t, CUarray, size_t, size_t)
PLAIN(cuMemcpyAtoD, _v2, CUdeviceptr, CUarray, size_t, size_t)
PLAIN(cuMemcpyAtoH, _v2, void *, CUarray, size_t, size_t)
PLAIN(cuMemcpyAtoHAsync, _v2, void *, CUarray, size_t, size_t, CUstream)
PLAIN(cuMemcpyDtoA, _v2, CUarray, size_t, CUdeviceptr, size_t)
PLAIN(cuMemcpyDtoD, _v2, CUdeviceptr, CUdeviceptr, size_t)
PLAIN(cuMemcpyDtoDAsync, _v2, CUdeviceptr, CUdeviceptr, size_t, CUstream)
PLAIN(cuMemcpyDtoH, _v2, void *, CUdeviceptr, size_t)
PLAIN(cuMemcpyDtoHAsync, _v2, void *, CUdeviceptr, size_t, CUstream)
PLAIN(cuMemcpyHtoA, _v2, CUarray, size_t, const void *, size_t)
PLAIN(cuMemcpyHtoAAsync, _v2, CUarray, size_t, const void *, size_t, CUstream)
PLAIN(cuMemcpyHtoD, _v2, CUdeviceptr, const void *, size_t)
PLAIN(cuMemcpyHtoDAsync, _v2, CUdeviceptr, const void *, size_t, CUstream)
PLAIN(cuMemsetD16, _v2, CUdeviceptr, unsigned short, size_t)
PLAIN(cuMemsetD2D16, _v2, CUdeviceptr, size_t, unsigned short, size_t, size_t)
PLAIN(cuMemsetD2D32, _v2, CUdeviceptr, size_t, unsigned, size_t, size_t)
PLAIN(cuMemsetD2D8, _v2, CUdeviceptr, size_t, unsigned char, size_t, size_t)
PLAIN(cuMemsetD32, _v2, CUdeviceptr, unsigned, size_t)
PLAIN(cuMemsetD8, _v2, CUdeviceptr, unsigned char, size_t)
PLAIN(cuModuleGetGlobal, _v2, CUdeviceptr *, size_t *, CUmodule, const char *)
PLAIN(cuStreamBatchMemOp, _v2, CUstream, unsigned, CUstreamBatchMemOpParams *, unsigned)
PLAIN(cuStreamDestroy, _v2, CUstream)
PLAIN(cuStreamGetCaptureInfo, _v1, CUstream, CUstreamCaptureStatus *, cuuint64_t *)
PLAIN(cuStreamWaitValue32, _v2, CUstream, CUdeviceptr, cuuint32_t, unsigned)
PLAIN(cuStreamWaitValue64, _v2, CUstream, CUdeviceptr, cuuint64_t, unsigned)
PLAIN(cuStreamWriteValue32, _v2, CUstream, CUdeviceptr, cuuint32_t, unsigned)
PLAIN(cuStreamWriteValue64, _v2, CUstream, CUdeviceptr, cuuint64_t, unsigned)
PLAIN(cuTexRefGetAddress, _v2, CUdeviceptr *, CUtexref)
PLAIN(cuTexRefSetAddress, _v2, size_t *, CUtexref, CUdeviceptr, size_t)
PLAIN(cuTexRefSetAddress2D, _v3, CUtexref, const CUDA_ARRAY_DESCRIPTOR *, CUdeviceptr, size_t)
// clang-format on
