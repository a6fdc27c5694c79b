// The runtime API that device code has under -rdc=true, for launching kernels of its own.
// lib/device/support/launch.c defines it.
#pragma once

#include "cuda_runtime_api.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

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
#endif

#if defined(__CUDACC__) && defined(__CUDACC_RDC__)
extern "C" {
__device__ cudaError_t cudaGetLastError(void);
__device__ cudaError_t cudaPeekAtLastError(void);
__device__ cudaError_t cudaMalloc(void **pointer, size_t bytes);
__device__ cudaError_t cudaFree(void *pointer);
__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
__device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__host__ __device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid,
                                                 dim3 block, unsigned sharedBytes = 0,
                                                 cudaStream_t stream = 0);
__device__ cudaError_t __cocl_queue_copy(void *to, size_t to_pitch, const void *from,
                                         size_t from_pitch, size_t width, size_t height, int kind,
                                         cudaStream_t stream);
__device__ cudaError_t __cocl_queue_fill(void *to, size_t pitch, int value, size_t width,
                                         size_t height, cudaStream_t stream);
}

// The children of a grid that has made an event run one after another, as every event allows.
__COCL_BUILTIN cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
__COCL_BUILTIN cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
__COCL_BUILTIN cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0) { return cudaSuccess; }
__COCL_BUILTIN cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) {
    return cudaSuccess;
}

__COCL_BUILTIN cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from,
                                             size_t fromPitch, size_t width, size_t height,
                                             cudaMemcpyKind kind, cudaStream_t stream = 0) {
    return __cocl_queue_copy(to, toPitch, from, fromPitch, width, height, kind, stream);
}
__COCL_BUILTIN cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                                           cudaMemcpyKind kind, cudaStream_t stream = 0) {
    return __cocl_queue_copy(to, size, from, size, size, 1, kind, stream);
}
__COCL_BUILTIN cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width,
                                             size_t height, cudaStream_t stream = 0) {
    return __cocl_queue_fill(to, pitch, value, width, height, stream);
}
__COCL_BUILTIN cudaError_t cudaMemsetAsync(void *to, int value, size_t size,
                                           cudaStream_t stream = 0) {
    return __cocl_queue_fill(to, size, value, size, 1, stream);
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
