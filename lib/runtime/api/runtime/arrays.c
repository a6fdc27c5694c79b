// The runtime API's functions for CUDA arrays, which are the opaque blocks of texels that textures
// and surfaces read. In cocl an array is plain device memory, so a copy to or from one becomes an
// ordinary copy.
#include "runtime/api/runtime/api.h"
#include "runtime/texture/array.h"
#include "runtime/work/copies.h"

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind) {
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags) {
    return API(array_create(format, extent, flags, array));
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels, unsigned flags) {
    return API(mipmap_create(format, extent, flags, levels, mipmap));
}

cudaError_t cudaFreeArray(cudaArray_t array) { return API(array_destroy(array)); }
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
    return API(mipmap_destroy(mipmap));
}

static Status get_level(cudaArray_t *handle, cudaMipmappedArray_const_t mipmap, unsigned level) {
    Array *array;
    REQUIRE(handle);
    TRY(mipmap_resolve(mipmap, level, &array));
    *handle = array->handle;
    return cudaSuccess;
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
    return API(get_level(array, mipmap, level));
}

static Status get_info(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                       unsigned *flags, cudaArray_const_t handle) {
    Array *array;
    TRY(array_resolve(handle, &array));
    if (format) *format = array->channels;
    if (extent) *extent = array->extent;
    if (flags) *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array) {
    return API(get_info(format, extent, flags, array));
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array) {
    return format ? API(get_info(format, NULL, NULL, array)) : record_error(cudaErrorInvalidValue);
}

// One end of a copy: a place in an array, or else other memory.
typedef struct {
    bool in_array;
    cudaArray_const_t array;
    size_t x, y;
    Layout layout;
} ArrayCopyEnd;

static ArrayCopyEnd in_array(cudaArray_const_t array, size_t x, size_t y) {
    return (ArrayCopyEnd){true, array, x, y, {0}};
}
static ArrayCopyEnd in_memory(const void *address, size_t pitch) {
    return (ArrayCopyEnd){.layout = {(Address)address, pitch, 0}};
}

// With `wraps`, the extent is a run of bytes that may span rows.
static Status locate(ArrayCopyEnd *end, Extent extent, bool wraps) {
    if (!end->in_array) return cudaSuccess;
    if (wraps) return array_run(end->array, end->x, end->y, extent.width, &end->layout);
    return array_box(end->array, make_cudaPos(end->x, end->y, 0), extent, &end->layout);
}

static Status submit(ArrayCopyEnd to, ArrayCopyEnd from, Extent extent, bool wraps,
                     enum cudaMemcpyKind kind, cudaStream_t stream, TransferMode mode) {
    bool to_host = kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost;
    bool from_host = kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice;
    if ((to.in_array && to_host) || (from.in_array && from_host))
        return cudaErrorInvalidMemcpyDirection;
    TRY(locate(&to, extent, wraps));
    TRY(locate(&from, extent, wraps));
    return copy_submit((Copy){to.layout, from.layout, extent, kind}, stream, mode);
}

#define COPY_BOX(to, from, stream, mode)                                                           \
    API(submit(to, from, (Extent){width, height, 1}, false, kind, stream, mode))
#define COPY_RUN(to, from, stream, mode)                                                           \
    API(submit(to, from, (Extent){bytes, 1, 1}, true, kind, stream, mode))

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind) {
    return COPY_BOX(in_array(to, x, y), in_memory(from, pitch), NULL, TRANSFER_BLOCKING);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream) {
    return COPY_BOX(in_array(to, x, y), in_memory(from, pitch), stream, TRANSFER_ASYNC);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind) {
    return COPY_BOX(in_memory(to, pitch), in_array(from, x, y), NULL, TRANSFER_BLOCKING);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream) {
    return COPY_BOX(in_memory(to, pitch), in_array(from, x, y), stream, TRANSFER_ASYNC);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     enum cudaMemcpyKind kind) {
    return COPY_BOX(in_array(to, toX, toY), in_array(from, fromX, fromY), NULL, TRANSFER_BLOCKING);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              enum cudaMemcpyKind kind) {
    return COPY_RUN(in_array(to, x, y), in_memory(from, bytes), NULL, TRANSFER_BLOCKING);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return COPY_RUN(in_array(to, x, y), in_memory(from, bytes), stream, TRANSFER_ASYNC);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind) {
    return COPY_RUN(in_memory(to, bytes), in_array(from, x, y), NULL, TRANSFER_BLOCKING);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return COPY_RUN(in_memory(to, bytes), in_array(from, x, y), stream, TRANSFER_ASYNC);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t bytes,
                                   enum cudaMemcpyKind kind) {
    return COPY_RUN(in_array(to, toX, toY), in_array(from, fromX, fromY), NULL, TRANSFER_BLOCKING);
}
