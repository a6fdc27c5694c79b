// The runtime API's functions for memory. cuda_runtime_api.h includes this among its own
// declarations.
#pragma once

// Allocation.
COCL_DEVICE_TOO cudaError_t cudaMalloc(void **pointer, size_t size);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent);
cudaError_t cudaMallocManaged(void **pointer, size_t size,
                              unsigned flags COCL_DEFAULT(cudaMemAttachGlobal));
COCL_DEVICE_TOO cudaError_t cudaFree(void *pointer);
cudaError_t cudaMallocHost(void **pointer, size_t size);
cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags);
cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol);

// Hints about managed memory.
cudaError_t cudaMemAdvise_v1(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                             int device);
cudaError_t cudaMemAdvise_v2(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                             struct cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync_v1(const void *pointer, size_t size, int device,
                                    cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemPrefetchAsync_v1);
cudaError_t cudaMemPrefetchAsync_v2(const void *pointer, size_t size,
                                    struct cudaMemLocation location, unsigned flags,
                                    cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemPrefetchAsync_v2);
cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueSize,
                                     enum cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t size);
cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueSizes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t size);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                     size_t size COCL_DEFAULT(0),
                                     unsigned flags COCL_DEFAULT(cudaMemAttachSingle))
    COCL_PTSZ(cudaStreamAttachMemAsync);

// Stream-ordered allocation.
cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
    COCL_PTSZ(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) COCL_PTSZ(cudaMallocFromPoolAsync);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) COCL_PTSZ(cudaFreeAsync);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses,
                                 size_t count);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location);

// Copies.
cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
    COCL_PTDS(cudaMemcpy);
COCL_DEVICE_TOO cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                                            enum cudaMemcpyKind kind,
                                            cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemcpyAsync);
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) COCL_PTDS(cudaMemcpy2D);
COCL_DEVICE_TOO cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from,
                                              size_t fromPitch, size_t width, size_t height,
                                              enum cudaMemcpyKind kind,
                                              cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) COCL_PTDS(cudaMemcpy3D);
COCL_DEVICE_TOO cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                                              cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemcpy3DAsync);
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size);
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream COCL_DEFAULT(0));
cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy) COCL_PTDS(cudaMemcpy3DPeer);
cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy,
                                  cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemcpy3DPeerAsync);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                               size_t offset COCL_DEFAULT(0),
                               enum cudaMemcpyKind kind COCL_DEFAULT(cudaMemcpyHostToDevice))
    COCL_PTDS(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                 size_t offset COCL_DEFAULT(0),
                                 enum cudaMemcpyKind kind COCL_DEFAULT(cudaMemcpyDeviceToHost))
    COCL_PTDS(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemcpyFromSymbolAsync);

// Batches of copies. Each of the `attributes` holds from the copy that `starts` gives for it.
cudaError_t cudaMemcpyBatchAsync_v1(void **to, void **from, size_t *sizes, size_t count,
                                    struct cudaMemcpyAttributes *attributes, size_t *starts,
                                    size_t attributeCount, size_t *failed, cudaStream_t stream)
    COCL_PTSZ(cudaMemcpyBatchAsync_v1);
cudaError_t cudaMemcpy3DBatchAsync_v1(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                      size_t *failed, unsigned long long flags, cudaStream_t stream)
    COCL_PTSZ(cudaMemcpy3DBatchAsync_v1);

// Fills.
cudaError_t cudaMemset(void *to, int value, size_t size) COCL_PTDS(cudaMemset);
COCL_DEVICE_TOO cudaError_t cudaMemsetAsync(void *to, int value, size_t size,
                                            cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
    COCL_PTDS(cudaMemset2D);
COCL_DEVICE_TOO cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width,
                                              size_t height, cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemset2DAsync);
cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent)
    COCL_PTDS(cudaMemset3D);
COCL_DEVICE_TOO cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value,
                                              struct cudaExtent extent,
                                              cudaStream_t stream COCL_DEFAULT(0))
    COCL_PTSZ(cudaMemset3DAsync);
