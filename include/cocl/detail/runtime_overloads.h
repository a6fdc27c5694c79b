// The C++ overloads of the runtime API: typed pointers, kernels and symbols by name, and the
// occupancy search.
#pragma once

#include "../cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {

// Allocation.

template <class T> __host__ __device__ inline cudaError_t cudaMalloc(T **pointer, size_t size) {
    return ::cudaMalloc((void **)(void *)pointer, size);
}

template <class T>
inline cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
    return ::cudaMallocPitch((void **)(void *)pointer, pitch, width, height);
}

template <class T> inline cudaError_t cudaMallocManaged(T **pointer, size_t size,
                                                        unsigned flags = cudaMemAttachGlobal) {
    return ::cudaMallocManaged((void **)(void *)pointer, size, flags);
}

template <class T> inline cudaError_t cudaHostAlloc(T **pointer, size_t size, unsigned flags) {
    return ::cudaHostAlloc((void **)(void *)pointer, size, flags);
}

template <class T> inline cudaError_t cudaMallocHost(T **pointer, size_t size, unsigned flags = 0) {
    return ::cudaHostAlloc((void **)(void *)pointer, size, flags);
}

template <class T>
inline cudaError_t cudaHostGetDevicePointer(T **pointer, void *host, unsigned flags) {
    return ::cudaHostGetDevicePointer((void **)(void *)pointer, host, flags);
}

template <class T>
inline cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream) {
    return ::cudaMallocAsync((void **)(void *)pointer, size, stream);
}

template <class T> inline cudaError_t
cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return ::cudaMallocFromPoolAsync((void **)(void *)pointer, size, pool, stream);
}

template <class T> inline cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool,
                                                      cudaStream_t stream) {
    return ::cudaMallocFromPoolAsync(pointer, size, pool, stream);
}

template <class T>
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t size = 0,
                                            unsigned flags = cudaMemAttachSingle) {
    return ::cudaStreamAttachMemAsync(stream, (void *)pointer, size, flags);
}

// Batches of copies.

template <class To, class From>
inline cudaError_t cudaMemcpyBatchAsync(To **to, From **from, size_t *sizes, size_t count,
                                        cudaMemcpyAttributes *attributes, size_t *starts,
                                        size_t attributeCount, size_t *failed,
                                        cudaStream_t stream) {
    return ::cudaMemcpyBatchAsync((void **)to, (void **)from, sizes, count, attributes, starts,
                                  attributeCount, failed, stream);
}

template <class To, class From>
inline cudaError_t cudaMemcpyBatchAsync(To **to, From **from, size_t *sizes, size_t count,
                                        cudaMemcpyAttributes attributes, size_t *failed,
                                        cudaStream_t stream) {
    return ::cudaMemcpyBatchAsync(to, from, sizes, count, &attributes, 0, 1, failed, stream);
}

// User objects.

template <class T> inline void __cocl_delete(void *object) { delete static_cast<T *>(object); }

template <class T> inline cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *owned,
                                                           unsigned references, unsigned flags) {
    return ::cudaUserObjectCreate(object, owned, __cocl_delete<T>, references, flags);
}

// Symbols.

template <class T> inline cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
    return ::cudaGetSymbolAddress(pointer, (const void *)&symbol);
}

template <class T> inline cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
    return ::cudaGetSymbolSize(size, (const void *)&symbol);
}

template <class T>
inline cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return ::cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind);
}

template <class T> inline cudaError_t
cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
    return ::cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, kind, stream);
}

template <class T>
inline cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return ::cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind);
}

template <class T> inline cudaError_t
cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
    return ::cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, kind, stream);
}

template <class T>
inline cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                  const cudaGraphNode_t *after, size_t count,
                                                  const T &symbol, const void *from, size_t size,
                                                  size_t offset, cudaMemcpyKind kind) {
    return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, after, count, (const void *)&symbol, from,
                                            size, offset, kind);
}

template <class T>
inline cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                    const cudaGraphNode_t *after, size_t count,
                                                    void *to, const T &symbol, size_t size,
                                                    size_t offset, cudaMemcpyKind kind) {
    return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, count, to, (const void *)&symbol,
                                              size, offset, kind);
}

template <class T>
inline cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol,
                                                        const void *from, size_t size,
                                                        size_t offset, cudaMemcpyKind kind) {
    return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, (const void *)&symbol, from, size, offset,
                                                  kind);
}

template <class T>
inline cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                                          const T &symbol, size_t size,
                                                          size_t offset, cudaMemcpyKind kind) {
    return ::cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, (const void *)&symbol, size, offset,
                                                    kind);
}

template <class T>
inline cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable,
                                                            cudaGraphNode_t node, const T &symbol,
                                                            const void *from, size_t size,
                                                            size_t offset, cudaMemcpyKind kind) {
    return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, node, (const void *)&symbol, from,
                                                      size, offset, kind);
}

template <class T>
inline cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable,
                                                              cudaGraphNode_t node, void *to,
                                                              const T &symbol, size_t size,
                                                              size_t offset, cudaMemcpyKind kind) {
    return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, node, to, (const void *)&symbol,
                                                        size, offset, kind);
}

template <class T> inline cudaError_t
cudaLibraryGetGlobal(T **pointer, size_t *size, cudaLibrary_t library, const char *name) {
    return ::cudaLibraryGetGlobal((void **)(void *)pointer, size, library, name);
}

template <class T> inline cudaError_t
cudaLibraryGetManaged(T **pointer, size_t *size, cudaLibrary_t library, const char *name) {
    return ::cudaLibraryGetManaged((void **)(void *)pointer, size, library, name);
}

// Kernels.

template <class T> inline cudaError_t cudaGetKernel(cudaKernel_t *kernel, T *function) {
    return ::cudaGetKernel(kernel, (const void *)function);
}

template <class T> inline cudaError_t
cudaLibraryGetUnifiedFunction(T **function, cudaLibrary_t library, const char *name) {
    return ::cudaLibraryGetUnifiedFunction((void **)(void *)function, library, name);
}

template <class T> inline cudaError_t cudaLaunchKernel(T *function, dim3 grid, dim3 block,
                                                       void **arguments, size_t sharedBytes = 0,
                                                       cudaStream_t stream = 0) {
    return ::cudaLaunchKernel((const void *)function, grid, block, arguments, sharedBytes, stream);
}
template <class T>
inline cudaError_t cudaLaunchCooperativeKernel(T *function, dim3 grid, dim3 block, void **arguments,
                                               size_t sharedBytes = 0, cudaStream_t stream = 0) {
    return ::cudaLaunchCooperativeKernel((const void *)function, grid, block, arguments,
                                         sharedBytes, stream);
}

#if __cplusplus >= 201103L
template <class... Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, cudaKernel_t kernel,
                                      Arguments &&...arguments) {
    void *pointers[] = {(void *)__builtin_addressof(arguments)..., nullptr};
    return ::cudaLaunchKernelExC(config, (const void *)kernel, pointers);
}

// The lambda's parameters convert each argument to the type that the kernel takes.
template <class... Parameters, class... Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*function)(Parameters...), Arguments &&...arguments) {
    return [&](Parameters... converted) {
        return ::cudaLaunchKernelEx(config, (cudaKernel_t)(void *)function, converted...);
    }(static_cast<Arguments &&>(arguments)...);
}
#endif

template <class T> inline cudaError_t cudaSetupArgument(T argument, size_t offset) {
    return ::cudaSetupArgument((const void *)&argument, sizeof argument, offset);
}

template <class T> inline cudaError_t cudaLaunch(T *function) {
    return ::cudaLaunch((const void *)function);
}

template <class T> __host__ __device__ inline cudaError_t
cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *function) {
    return ::cudaFuncGetAttributes(attributes, (const void *)function);
}

template <class T>
inline cudaError_t cudaFuncSetAttribute(T *function, cudaFuncAttribute attribute, int value) {
    return ::cudaFuncSetAttribute((const void *)function, attribute, value);
}

template <class T> inline cudaError_t cudaFuncSetCacheConfig(T *function, cudaFuncCache config) {
    return ::cudaFuncSetCacheConfig((const void *)function, config);
}

template <class T>
inline cudaError_t cudaFuncSetSharedMemConfig(T *function, cudaSharedMemConfig config) {
    return ::cudaFuncSetSharedMemConfig((const void *)function, config);
}

template <class T> inline cudaError_t cudaFuncGetName(const char **name, T *function) {
    return ::cudaFuncGetName(name, (const void *)function);
}

// Occupancy.

template <class T> __host__ __device__ inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T function, int blockSize,
                                                       size_t sharedBytes, unsigned flags) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)function,
                                                                    blockSize, sharedBytes, flags);
}

template <class T> __host__ __device__ inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T function, int blockSize,
                                              size_t sharedBytes) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)function,
                                                           blockSize, sharedBytes);
}

template <class T>
inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, T *function,
                                                             int blocks, int blockSize) {
    return ::cudaOccupancyAvailableDynamicSMemPerBlock(sharedBytes, (const void *)function, blocks,
                                                       blockSize);
}

template <class T> inline cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *blocks, T *function, const cudaLaunchConfig_t *config) {
    return ::cudaOccupancyMaxPotentialClusterSize(blocks, (const void *)function, config);
}

template <class T> inline cudaError_t
cudaOccupancyMaxActiveClusters(int *clusters, T *function, const cudaLaunchConfig_t *config) {
    return ::cudaOccupancyMaxActiveClusters(clusters, (const void *)function, config);
}

template <class SharedBytes> inline size_t __cocl_call_shared_bytes(void *callable, int blockSize) {
    return (*static_cast<SharedBytes *>(callable))(blockSize);
}

// Finds the largest block size among those that keep the most threads resident.
template <class SharedBytes, class T> inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *gridSize, int *blockSize, T function,
                                                        SharedBytes sharedBytes, int limit = 0,
                                                        unsigned flags = 0) {
    if (!gridSize || !blockSize) return cudaErrorInvalidValue;
    return ::coclBestBlockSize(gridSize, blockSize, (const void *)function,
                               __cocl_call_shared_bytes<SharedBytes>, &sharedBytes, limit, flags);
}

template <class SharedBytes, class T> inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize, T function,
                                               SharedBytes sharedBytes, int limit = 0) {
    return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, function,
                                                                     sharedBytes, limit);
}

struct __cocl_fixed_shared_bytes {
    size_t bytes;
    size_t operator()(int) const { return bytes; }
};

template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                               T function, size_t sharedBytes = 0,
                                                               int limit = 0, unsigned flags = 0) {
    __cocl_fixed_shared_bytes fixed = {sharedBytes};
    return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, function,
                                                                     fixed, limit, flags);
}

template <class T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, T function,
                                                      size_t sharedBytes = 0, int limit = 0) {
    return ::cudaOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, function, sharedBytes,
                                                         limit);
}
}
#endif
