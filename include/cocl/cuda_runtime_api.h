// The runtime API, valid as C and as C++ under any compiler. docs/runtime-api.md says how each
// function behaves where it differs from CUDA.
#pragma once
#define __CUDA_RUNTIME_API_H__

#include "detail/cccl.h"
#include "driver_functions.h"
#include "driver_types.h"
#include "surface_types.h"

#define CUDART_VERSION 12090
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDARTAPI_CDECL
#define CUDART_DEVICE __device__

#ifdef __cplusplus
#define COCL_DEFAULT(value) = value
#else
#define COCL_DEFAULT(value)
#endif

// With a default stream for each thread, a function links to its twin in which stream 0 means that.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(__CUDA_ARCH__)
#define COCL_PTSZ(name) __asm__(#name "_ptsz")
#define COCL_PTDS(name) __asm__(#name "_ptds")
#else
#define COCL_PTSZ(name)
#define COCL_PTDS(name)
#endif

// Device code may name these functions too. lib/device/support/launch.c defines some of them, and
// any other is an error if a kernel reaches it.
#define COCL_DEVICE_TOO __host__ __device__

// CUDA 12 and 13 give these names different signatures. Here they mean CUDA 12's, under symbols
// that leave no doubt. In C++ they are also overloaded with CUDA 13's.
#define cudaGetDeviceProperties cudaGetDeviceProperties_v2
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v2
#define cudaMemAdvise cudaMemAdvise_v1
#define cudaMemPrefetchAsync cudaMemPrefetchAsync_v1
#define cudaStreamUpdateCaptureDependencies cudaStreamUpdateCaptureDependencies_v1
#define cudaGraphGetEdges cudaGraphGetEdges_v1
#define cudaGraphNodeGetDependencies cudaGraphNodeGetDependencies_v1
#define cudaGraphNodeGetDependentNodes cudaGraphNodeGetDependentNodes_v1
#define cudaGraphAddDependencies cudaGraphAddDependencies_v1
#define cudaGraphRemoveDependencies cudaGraphRemoveDependencies_v1
#define cudaGraphAddNode cudaGraphAddNode_v1
#define cudaMemcpyBatchAsync cudaMemcpyBatchAsync_v1
#define cudaMemcpy3DBatchAsync cudaMemcpy3DBatchAsync_v1

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// Errors and versions.
COCL_DEVICE_TOO cudaError_t cudaGetLastError(void);
COCL_DEVICE_TOO cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
COCL_DEVICE_TOO cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDriverGetVersion(int *version);

// The driver API's functions, for a program that does not link with its library.
cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *found COCL_DEFAULT(0))
    COCL_PTSZ(cudaGetDriverEntryPoint);
cudaError_t
cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                 unsigned long long flags,
                                 enum cudaDriverEntryPointQueryResult *found COCL_DEFAULT(0))
    COCL_PTSZ(cudaGetDriverEntryPointByVersion);

// Devices.
COCL_DEVICE_TOO cudaError_t cudaGetDeviceCount(int *count);
COCL_DEVICE_TOO cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaSetValidDevices(int *ordinals, int count);
cudaError_t cudaGetDeviceProperties_v2(struct cudaDeviceProp *properties, int device);
COCL_DEVICE_TOO cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute,
                                                   int device);
cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device);
cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceFlags(unsigned *flags);
COCL_DEVICE_TOO cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
COCL_DEVICE_TOO cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config);
COCL_DEVICE_TOO cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config);
COCL_DEVICE_TOO cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer);
cudaError_t cudaCtxResetPersistingL2Cache(void);

// Streams.
cudaError_t cudaStreamCreate(cudaStream_t *stream);
COCL_DEVICE_TOO cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
COCL_DEVICE_TOO cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) COCL_PTSZ(cudaStreamGetFlags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
    COCL_PTSZ(cudaStreamGetPriority);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) COCL_PTSZ(cudaStreamGetId);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) COCL_PTSZ(cudaStreamGetDevice);
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value)
    COCL_PTSZ(cudaStreamSetAttribute);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value)
    COCL_PTSZ(cudaStreamGetAttribute);
cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from)
    COCL_PTSZ(cudaStreamCopyAttributes);
cudaError_t cudaStreamSynchronize(cudaStream_t stream) COCL_PTSZ(cudaStreamSynchronize);
cudaError_t cudaStreamQuery(cudaStream_t stream) COCL_PTSZ(cudaStreamQuery);
COCL_DEVICE_TOO cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                unsigned flags COCL_DEFAULT(0))
    COCL_PTSZ(cudaStreamWaitEvent);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) COCL_PTSZ(cudaStreamAddCallback);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
    COCL_PTSZ(cudaLaunchHostFunc);

// Events.
cudaError_t cudaEventCreate(cudaEvent_t *event);
COCL_DEVICE_TOO cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
COCL_DEVICE_TOO cudaError_t cudaEventDestroy(cudaEvent_t event);
COCL_DEVICE_TOO cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaEventRecord);
COCL_DEVICE_TOO cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                                     cudaStream_t stream COCL_DEFAULT(0),
                                                     unsigned flags COCL_DEFAULT(0))
    COCL_PTSZ(cudaEventRecordWithFlags);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);
cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

// Kernels.
cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) COCL_PTSZ(cudaLaunchKernel);
cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t sharedBytes, cudaStream_t stream)
    COCL_PTSZ(cudaLaunchCooperativeKernel);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *function,
                                void **arguments) COCL_PTSZ(cudaLaunchKernelExC);
COCL_DEVICE_TOO cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                                  const void *function);
cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache config);
cudaError_t cudaFuncSetSharedMemConfig(const void *function, enum cudaSharedMemConfig config);
cudaError_t cudaFuncGetName(const char **name, const void *function);
cudaError_t cudaFuncGetParamInfo(const void *function, size_t index, size_t *offset, size_t *size);
COCL_DEVICE_TOO cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                          const void *function,
                                                                          int blockSize,
                                                                          size_t sharedBytes);
COCL_DEVICE_TOO cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *function, int blockSize, size_t sharedBytes, unsigned flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *function,
                                                      int blocks, int blockSize);
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, const void *function,
                                                 const cudaLaunchConfig_t *config);
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *function,
                                           const cudaLaunchConfig_t *config);
// The search behind cudaOccupancyMaxPotentialBlockSize and the other templates of cuda_runtime.h.
cudaError_t coclBestBlockSize(int *gridSize, int *blockSize, const void *function,
                              size_t (*sharedBytes)(void *data, int blockSize), void *data,
                              int limit, unsigned flags);

// Libraries of kernels that a program loads while it runs.
cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *jitOptions, void **jitValues, unsigned jitCount,
                                enum cudaLibraryOption *options, void **values, unsigned count);
cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *jitOptions, void **jitValues,
                                    unsigned jitCount, enum cudaLibraryOption *options,
                                    void **values, unsigned count);
cudaError_t cudaLibraryUnload(cudaLibrary_t library);
cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name);
cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library);
cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned capacity,
                                        cudaLibrary_t library);
cudaError_t cudaLibraryGetGlobal(void **pointer, size_t *size, cudaLibrary_t library,
                                 const char *name);
cudaError_t cudaLibraryGetManaged(void **pointer, size_t *size, cudaLibrary_t library,
                                  const char *name);

// Handles of kernels.
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *handle, const void *function);
cudaError_t cudaGetKernel(cudaKernel_t *kernel, const void *function);
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                            int value, int device);

// Functions that CUDA has removed.
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaSetDoubleForDevice(double *value);
cudaError_t cudaSetDoubleForHost(double *value);
cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes COCL_DEFAULT(0),
                              cudaStream_t stream COCL_DEFAULT(0));
cudaError_t cudaSetupArgument(const void *argument, size_t size, size_t offset);
cudaError_t cudaLaunch(const void *function) COCL_PTSZ(cudaLaunch);

// What a compiler calls to launch a kernel written with chevrons.
#ifdef __CUDACC_RDC__
__host__ __device__
#endif
    unsigned
    __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes COCL_DEFAULT(0),
                                cudaStream_t stream COCL_DEFAULT(0))
        COCL_PTSZ(__cudaPushCallConfiguration);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream);
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream)
    COCL_PTSZ(__cudaLaunchKernel);
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): a macro defines it
cudaError_t cudaLaunchKernel_ptsz(const void *function, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes, cudaStream_t stream);

#include "detail/graph_api.h"
#include "detail/memory_api.h"
#include "detail/texture_api.h"

#define COCL_UNSUPPORTED(name, ...) cudaError_t name(__VA_ARGS__);
#include "detail/runtime_unsupported.h"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
