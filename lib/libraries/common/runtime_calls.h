// The functions of the CUDA runtime that cocl's libraries call. NVIDIA's runtime may be in the same
// process, and the dynamic loader would give a library whichever function of that name it found
// first. So libcocl exports each again as coclOwn_NAME (runtime/api/runtime/own_names.c), and each
// library has a private NAME that calls that one (runtime.c). A test fails if a library imports any
// other.
#pragma once

#include <cuda_runtime_api.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): CUDA's names

// CALL(result's type, name, parameters, arguments)
#define RUNTIME_CALLS(CALL)                                                                        \
    CALL(cudaError_t, cudaDeviceGetAttribute,                                                      \
         (int *value, enum cudaDeviceAttr attribute, int device), (value, attribute, device))      \
    CALL(cudaError_t, cudaDeviceGetByPCIBusId, (int *device, const char *text), (device, text))    \
    CALL(cudaError_t, cudaDeviceSynchronize, (void), ())                                           \
    CALL(cudaError_t, cudaDriverGetVersion, (int *version), (version))                             \
    CALL(cudaError_t, cudaEventCreateWithFlags, (cudaEvent_t * event, unsigned flags),             \
         (event, flags))                                                                           \
    CALL(cudaError_t, cudaEventDestroy, (cudaEvent_t event), (event))                              \
    CALL(cudaError_t, cudaEventElapsedTime,                                                        \
         (float *milliseconds, cudaEvent_t start, cudaEvent_t end), (milliseconds, start, end))    \
    CALL(cudaError_t, cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))  \
    CALL(cudaError_t, cudaEventSynchronize, (cudaEvent_t event), (event))                          \
    CALL(cudaError_t, cudaFree, (void *pointer), (pointer))                                        \
    CALL(cudaError_t, cudaFreeAsync, (void *pointer, cudaStream_t stream), (pointer, stream))      \
    CALL(cudaError_t, cudaGetDevice, (int *device), (device))                                      \
    CALL(const char *, cudaGetErrorString, (cudaError_t error), (error))                           \
    CALL(cudaError_t, cudaGetDeviceCount, (int *count), (count))                                   \
    CALL(cudaError_t, cudaGetDeviceProperties_v2,                                                  \
         (struct cudaDeviceProp * properties, int device), (properties, device))                   \
    CALL(cudaError_t, cudaLaunchKernel,                                                            \
         (const void *function, dim3 grid, dim3 block, void **arguments, size_t bytes,             \
          cudaStream_t stream),                                                                    \
         (function, grid, block, arguments, bytes, stream))                                        \
    CALL(cudaError_t, cudaMalloc, (void **pointer, size_t size), (pointer, size))                  \
    CALL(cudaError_t, cudaMallocAsync, (void **pointer, size_t size, cudaStream_t stream),         \
         (pointer, size, stream))                                                                  \
    CALL(cudaError_t, cudaMemcpy,                                                                  \
         (void *to, const void *from, size_t size, enum cudaMemcpyKind kind),                      \
         (to, from, size, kind))                                                                   \
    CALL(cudaError_t, cudaMemcpyAsync,                                                             \
         (void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream), \
         (to, from, size, kind, stream))                                                           \
    CALL(cudaError_t, cudaMemcpy2D,                                                                \
         (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,              \
          size_t height, enum cudaMemcpyKind kind),                                                \
         (to, toPitch, from, fromPitch, width, height, kind))                                      \
    CALL(cudaError_t, cudaMemcpy2DAsync,                                                           \
         (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,              \
          size_t height, enum cudaMemcpyKind kind, cudaStream_t stream),                           \
         (to, toPitch, from, fromPitch, width, height, kind, stream))                              \
    CALL(cudaError_t, cudaMemGetInfo, (size_t * available, size_t * total), (available, total))    \
    CALL(cudaError_t, cudaMemsetAsync, (void *to, int value, size_t size, cudaStream_t stream),    \
         (to, value, size, stream))                                                                \
    CALL(cudaError_t, cudaPointerGetAttributes,                                                    \
         (struct cudaPointerAttributes * attributes, const void *pointer), (attributes, pointer))  \
    CALL(cudaError_t, cudaSetDevice, (int device), (device))                                       \
    CALL(cudaError_t, cudaStreamIsCapturing,                                                       \
         (cudaStream_t stream, enum cudaStreamCaptureStatus * status), (stream, status))           \
    CALL(cudaError_t, cudaStreamSynchronize, (cudaStream_t stream), (stream))                      \
    CALL(cudaError_t, cudaStreamWaitEvent,                                                         \
         (cudaStream_t stream, cudaEvent_t event, unsigned flags), (stream, event, flags))         \
    CALL(cudaError_t, __cudaPopCallConfiguration,                                                  \
         (dim3 * grid, dim3 * block, size_t * bytes, void *stream), (grid, block, bytes, stream))  \
    CALL(void **, __cudaRegisterFatBinary, (const struct Wrapper *wrapper), (wrapper))

// CALL(name, parameters, arguments), for those that return nothing.
#define RUNTIME_PROCEDURES(CALL)                                                                   \
    CALL(__cudaRegisterFatBinaryEnd, (struct Module * module), (module))                           \
    CALL(__cudaRegisterFunction,                                                                   \
         (struct Module * module, const void *stub, const char *unused, const char *name),         \
         (module, stub, unused, name))                                                             \
    CALL(__cudaUnregisterFatBinary, (struct Module * module), (module))

struct Module;
struct Wrapper;

// NOLINTBEGIN(bugprone-macro-parentheses,readability-redundant-declaration)
#define DECLARE_CALL(type, name, parameters, arguments)                                            \
    type name parameters;                                                                          \
    type coclOwn_##name parameters;
#define DECLARE_PROCEDURE(name, parameters, arguments)                                             \
    DECLARE_CALL(void, name, parameters, arguments)
// NOLINTEND(bugprone-macro-parentheses,readability-redundant-declaration)
#pragma GCC visibility push(default)
RUNTIME_CALLS(DECLARE_CALL)
RUNTIME_PROCEDURES(DECLARE_PROCEDURE)
#pragma GCC visibility pop

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
