// The part of the runtime API that only device code has. cuda_runtime_api.h marks the functions
// that it shares with the host. Launches from device code need -rdc=true.
#pragma once
#define __CUDA_DEVICE_RUNTIME_API_H__

#include "host_defines.h"

#ifdef __CUDACC__
// A kernel never starts before the one that it depends on has ended, so these have nothing to do.
__COCL_BUILTIN void cudaGridDependencySynchronize() {}
__COCL_BUILTIN void cudaTriggerProgrammaticLaunchCompletion() {}

// A condition's handle is the address of its value.
__COCL_BUILTIN void cudaGraphSetConditional(unsigned long long condition, unsigned value) {
    *(unsigned *)condition = value;
}
#endif

#ifndef __CUDACC_RTC__
#include "cuda_runtime_api.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)
#define cudaStreamGraphTailLaunch ((cudaStream_t)0x0100000000000000)
#define cudaStreamGraphFireAndForget ((cudaStream_t)0x0200000000000000)
#define cudaStreamGraphFireAndForgetAsSibling ((cudaStream_t)0x0300000000000000)

// Programs keep helpers that report errors from device code in headers that every file includes.
#ifdef __CUDACC__
__COCL_BUILTIN const char *cudaGetErrorName(cudaError_t error) {
#define COCL_ERROR(name, number, text)                                                             \
    if (error == name) return #name;
#include "detail/errors.h"
#undef COCL_ERROR
    return "unrecognized error code";
}

__COCL_BUILTIN const char *cudaGetErrorString(cudaError_t error) {
#define COCL_ERROR(name, number, text)                                                             \
    if (error == name) return text;
#include "detail/errors.h"
#undef COCL_ERROR
    return "unrecognized error code";
}

// cocl lacks these, so each is an error if a kernel reaches it.
extern "C" {
__device__ void *cudaGetParameterBufferV2(void *kernel, dim3 grid, dim3 block,
                                          unsigned sharedBytes);
__device__ cudaError_t cudaLaunchDeviceV2(void *parameters, cudaStream_t stream);
__device__ cudaGraphExec_t cudaGetCurrentGraphExec(void);
__device__ cudaError_t cudaGraphKernelNodeSetEnabled(cudaGraphDeviceNode_t node, bool enabled);
__device__ cudaError_t cudaGraphKernelNodeSetGridDim(cudaGraphDeviceNode_t node, dim3 grid);
__device__ cudaError_t cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t node, size_t offset,
                                                   const void *value, size_t size);
__device__ cudaError_t cudaGraphKernelNodeUpdatesApply(const cudaGraphKernelNodeUpdate *updates,
                                                       size_t count);
}

template <class T>
__COCL_DEVICE_INLINE cudaError_t cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t node,
                                                             size_t offset, const T &value) {
    return cudaGraphKernelNodeSetParam(node, offset, &value, sizeof value);
}
#endif

#if defined(__CUDACC__) && defined(__CUDACC_RDC__)
extern "C" {
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__host__ __device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid,
                                                 dim3 block, unsigned sharedBytes = 0,
                                                 cudaStream_t stream = 0);
}

namespace __cocl {
// Clang 19 has no launches from device code, but compiles one as a plain call if it is in a lambda
// that no device function is seen to call. The driver puts each in such a lambda.
template <class Launch> struct Unseen {
    static __host__ __device__ void run(Launch &launch) { launch(); }
    static constexpr void (*pointer)(Launch &) = run;
};

template <class Launch> __host__ __device__ void launch_from_device(Launch launch) {
    Unseen<Launch>::pointer(launch);
}
} // namespace __cocl
#elif defined(__CUDACC__)
namespace __cocl {
template <class Launch> __attribute__((unavailable("a launch from device code needs -rdc=true")))
__host__ __device__ void launch_from_device(Launch);
}
#endif
#endif
