// The runtime API's cudaMemcpy and cudaMemset families, for plain memory, pitched memory (whose
// rows are padded) and symbols (the __device__ and __constant__ variables). Each describes its
// bytes as a Copy or a Fill and submits that to a stream.
#include "runtime/api/runtime/api.h"
#include "runtime/work/batches.h"
#include "runtime/work/copies.h"

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return API(copy_submit(copy_of_bytes(to, from, size, kind), NULL, TRANSFER_BLOCKING));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return API(copy_submit(copy_of_bytes(to, from, size, kind), stream, TRANSFER_ASYNC));
}

static Status copy_2d(Layout to, Layout from, size_t width, size_t height, enum cudaMemcpyKind kind,
                      cudaStream_t stream, TransferMode mode) {
    return copy_submit((Copy){to, from, {width, height, 1}, kind}, stream, mode);
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return API(copy_2d((Layout){(Address)to, toPitch, 0}, (Layout){(Address)from, fromPitch, 0},
                       width, height, kind, NULL, TRANSFER_BLOCKING));
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return API(copy_2d((Layout){(Address)to, toPitch, 0}, (Layout){(Address)from, fromPitch, 0},
                       width, height, kind, stream, TRANSFER_ASYNC));
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) {
    return API(copy_submit_3d(copy, NULL, TRANSFER_BLOCKING));
}
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    return API(copy_submit_3d(copy, stream, TRANSFER_ASYNC));
}

cudaError_t cudaMemcpyBatchAsync_v1(void **to, void **from, size_t *sizes, size_t count,
                                    struct cudaMemcpyAttributes *attributes, size_t *starts,
                                    size_t attributeCount, size_t *failed, cudaStream_t stream) {
    return API(
        batch_submit(to, from, sizes, count, attributes, starts, attributeCount, failed, stream));
}
cudaError_t cudaMemcpy3DBatchAsync_v1(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                      size_t *failed, unsigned long long flags,
                                      cudaStream_t stream) {
    return API(batch_submit_3d(count, copies, failed, flags, stream));
}

// The addresses say which devices they are on, so the ordinals are only checked.
static Status copy_peer(const struct cudaMemcpy3DPeerParms *peer, cudaStream_t stream,
                        TransferMode mode) {
    Device *device;
    REQUIRE(peer);
    TRY(device_get(peer->srcDevice, &device));
    TRY(device_get(peer->dstDevice, &device));
    return copy_submit_3d(&(struct cudaMemcpy3DParms){peer->srcArray, peer->srcPos, peer->srcPtr,
                                                      peer->dstArray, peer->dstPos, peer->dstPtr,
                                                      peer->extent, cudaMemcpyDeviceToDevice},
                          stream, mode);
}

static Status copy_peer_bytes(void *to, int to_device, const void *from, int from_device,
                              size_t size, cudaStream_t stream, TransferMode mode) {
    struct cudaMemcpy3DPeerParms peer = {.srcPtr = {(void *)from, size, size, 1},
                                         .srcDevice = from_device,
                                         .dstPtr = {to, size, size, 1},
                                         .dstDevice = to_device,
                                         .extent = {size, 1, 1}};
    return copy_peer(&peer, stream, mode);
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size) {
    return API(copy_peer_bytes(to, toDevice, from, fromDevice, size, NULL, TRANSFER_BLOCKING));
}
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream) {
    return API(copy_peer_bytes(to, toDevice, from, fromDevice, size, stream, TRANSFER_ASYNC));
}
cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy) {
    return API(copy_peer(copy, NULL, TRANSFER_BLOCKING));
}
cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream) {
    return API(copy_peer(copy, stream, TRANSFER_ASYNC));
}

static Status within_symbol(const void *symbol, size_t size, size_t offset, void **pointer) {
    Address address;
    size_t extent;
    TRY(registry_variable(symbol, &address, &extent));
    REQUIRE(range_contains(0, extent, offset, size));
    *pointer = (void *)(address + offset);
    return cudaSuccess;
}

Status copy_to_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                      enum cudaMemcpyKind kind, Copy *copy) {
    void *to;
    TRY(within_symbol(symbol, size, offset, &to));
    *copy = copy_of_bytes(to, from, size, kind);
    return kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost
               ? cudaErrorInvalidMemcpyDirection
               : cudaSuccess;
}

Status copy_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                        enum cudaMemcpyKind kind, Copy *copy) {
    void *from;
    TRY(within_symbol(symbol, size, offset, &from));
    *copy = copy_of_bytes(to, from, size, kind);
    return kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice
               ? cudaErrorInvalidMemcpyDirection
               : cudaSuccess;
}

static Status write_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                           enum cudaMemcpyKind kind, cudaStream_t stream, TransferMode mode) {
    Copy copy;
    TRY(copy_to_symbol(symbol, from, size, offset, kind, &copy));
    return copy_submit(copy, stream, mode);
}

static Status read_symbol(void *to, const void *symbol, size_t size, size_t offset,
                          enum cudaMemcpyKind kind, cudaStream_t stream, TransferMode mode) {
    Copy copy;
    TRY(copy_from_symbol(to, symbol, size, offset, kind, &copy));
    return copy_submit(copy, stream, mode);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind) {
    return API(write_symbol(symbol, from, size, offset, kind, NULL, TRANSFER_BLOCKING));
}
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return API(write_symbol(symbol, from, size, offset, kind, stream, TRANSFER_ASYNC));
}
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return API(read_symbol(to, symbol, size, offset, kind, NULL, TRANSFER_BLOCKING));
}
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return API(read_symbol(to, symbol, size, offset, kind, stream, TRANSFER_ASYNC));
}

static Status fill_bytes(Layout to, int value, Extent extent, cudaStream_t stream,
                         TransferMode mode) {
    return fill_submit((Fill){to, extent, (uint32_t)value, 1}, stream, mode);
}

cudaError_t cudaMemset(void *to, int value, size_t size) {
    return cudaMemset2D(to, size, value, size, 1);
}
cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
    return cudaMemset2DAsync(to, size, value, size, 1, stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return API(fill_bytes((Layout){(Address)to, pitch, 0}, value, (Extent){width, height, 1}, NULL,
                          TRANSFER_BLOCKING));
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return API(fill_bytes((Layout){(Address)to, pitch, 0}, value, (Extent){width, height, 1},
                          stream, TRANSFER_ASYNC));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent) {
    return API(
        fill_bytes(layout_of(to, (struct cudaPos){0}), value, extent, NULL, TRANSFER_BLOCKING));
}
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream) {
    return API(
        fill_bytes(layout_of(to, (struct cudaPos){0}), value, extent, stream, TRANSFER_ASYNC));
}
