// The driver API's cuMemcpy and cuMemset families. In their names H is the host, D the device and A
// a CUDA array. Each describes its bytes in the core's terms and submits the copy or fill to a
// stream; those without Async use the default stream and wait.
#include "runtime/api/driver/face.h"
#include "runtime/work/batches.h"
#include "runtime/work/copies.h"

static Status copy_bytes(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                         CUstream stream, TransferMode mode) {
    return copy_submit(copy_of_bytes(to, from, bytes, kind), stream, mode);
}

// The last arguments of a transfer that blocks, and of one in `stream`.
#define NOW NULL, TRANSFER_BLOCKING
#define QUEUED stream, TRANSFER_ASYNC

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
    return IN_CONTEXT(copy_bytes(pointer_of(to), pointer_of(from), bytes, cudaMemcpyDefault, NOW));
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
    return IN_CONTEXT(copy_bytes(pointer_of(to), from, bytes, cudaMemcpyHostToDevice, NOW));
}
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
    return IN_CONTEXT(copy_bytes(to, pointer_of(from), bytes, cudaMemcpyDeviceToHost, NOW));
}
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
    return IN_CONTEXT(
        copy_bytes(pointer_of(to), pointer_of(from), bytes, cudaMemcpyDeviceToDevice, NOW));
}
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return ON_STREAM(
        stream, copy_bytes(pointer_of(to), pointer_of(from), bytes, cudaMemcpyDefault, QUEUED));
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
    return ON_STREAM(stream,
                     copy_bytes(pointer_of(to), from, bytes, cudaMemcpyHostToDevice, QUEUED));
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return ON_STREAM(stream,
                     copy_bytes(to, pointer_of(from), bytes, cudaMemcpyDeviceToHost, QUEUED));
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return ON_STREAM(stream, copy_bytes(pointer_of(to), pointer_of(from), bytes,
                                        cudaMemcpyDeviceToDevice, QUEUED));
}

// Addresses say which devices they are on, so the contexts are only checked.
static Status check_peers(CUcontext first, CUcontext second) {
    DriverContext *context;
    TRY(context_resolve(first, &context));
    return context_resolve(second, &context);
}

static Status copy_peer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                        CUcontext from_context, size_t bytes, CUstream stream, TransferMode mode) {
    TRY(check_peers(to_context, from_context));
    return copy_bytes(pointer_of(to), pointer_of(from), bytes, cudaMemcpyDeviceToDevice, stream,
                      mode);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                      CUcontext from_context, size_t bytes) {
    return IN_CONTEXT(copy_peer(to, to_context, from, from_context, bytes, NOW));
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t bytes, CUstream stream) {
    return ON_STREAM(stream, copy_peer(to, to_context, from, from_context, bytes, QUEUED));
}

// One side of a copy of a box.
typedef struct {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    struct cudaPos position;
    size_t pitch, height;
} DriverCopyEnd;

// Puts it in the core's terms, in which arrays count elements.
static Status describe(DriverCopyEnd end, size_t width, cudaArray_t *array,
                       struct cudaPitchedPtr *memory, struct cudaPos *position,
                       size_t *element_bytes) {
    REQUIRE(end.type >= CU_MEMORYTYPE_HOST && end.type <= CU_MEMORYTYPE_UNIFIED);
    *position = end.position;
    if (end.type != CU_MEMORYTYPE_ARRAY) {
        void *pointer = end.type == CU_MEMORYTYPE_HOST ? (void *)end.host : pointer_of(end.device);
        size_t pitch = end.pitch ? end.pitch : position->x + width;
        *memory = (struct cudaPitchedPtr){pointer, pitch, width, end.height};
        return cudaSuccess;
    }
    Array *found;
    TRY(array_resolve((cudaArray_t)end.array, &found));
    *element_bytes = found->texel_bytes;
    REQUIRE(position->x % *element_bytes == 0 && width % *element_bytes == 0);
    position->x /= *element_bytes;
    *array = (cudaArray_t)end.array;
    return cudaSuccess;
}

static Status box_of(DriverCopyEnd to, DriverCopyEnd from, Extent extent,
                     struct cudaMemcpy3DParms *copy) {
    size_t element_bytes = 1;
    *copy = (struct cudaMemcpy3DParms){.extent = extent, .kind = cudaMemcpyDefault};
    if (!to.height) to.height = to.position.y + extent.height;
    if (!from.height) from.height = from.position.y + extent.height;
    TRY(describe(to, extent.width, &copy->dstArray, &copy->dstPtr, &copy->dstPos, &element_bytes));
    TRY(describe(from, extent.width, &copy->srcArray, &copy->srcPtr, &copy->srcPos,
                 &element_bytes));
    copy->extent.width /= element_bytes;
    return cudaSuccess;
}

static Status copy_box(DriverCopyEnd to, DriverCopyEnd from, Extent extent, CUstream stream,
                       TransferMode mode) {
    struct cudaMemcpy3DParms copy;
    TRY(box_of(to, from, extent, &copy));
    return copy_submit_3d(&copy, stream, mode);
}

#define END(side, z, height)                                                                       \
    (DriverCopyEnd) {                                                                              \
        copy->side##MemoryType, copy->side##Host, copy->side##Device, copy->side##Array,           \
            {copy->side##XInBytes, copy->side##Y, z}, copy->side##Pitch, height                    \
    }

static Status copy_2d(const CUDA_MEMCPY2D *copy, CUstream stream, TransferMode mode) {
    REQUIRE(copy);
    return copy_box(END(dst, 0, 0), END(src, 0, 0), (Extent){copy->WidthInBytes, copy->Height, 1},
                    stream, mode);
}

Status box_from_driver(const CUDA_MEMCPY3D *copy, struct cudaMemcpy3DParms *result) {
    REQUIRE(copy);
    return box_of(END(dst, copy->dstZ, copy->dstHeight), END(src, copy->srcZ, copy->srcHeight),
                  (Extent){copy->WidthInBytes, copy->Height, copy->Depth}, result);
}

static CUmemorytype type_of(const void *pointer) {
    bool is_on_device = !host_find((Address)pointer) && memory_find((Address)pointer);
    return is_on_device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
}

#define SIDE(side)                                                                                 \
    .side##MemoryType = type_of(copy->side##Ptr.ptr), .side##Host = copy->side##Ptr.ptr,           \
    .side##Device = (Address)copy->side##Ptr.ptr, .side##Pitch = copy->side##Ptr.pitch,            \
    .side##Height = copy->side##Ptr.ysize

// The core gives back only plain memory, with each position added to its address.
Status box_for_driver(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *result) {
    REQUIRE(result);
    *result = (CUDA_MEMCPY3D){SIDE(src), SIDE(dst), .WidthInBytes = copy->extent.width,
                              .Height = copy->extent.height, .Depth = copy->extent.depth};
    return cudaSuccess;
}

static Status copy_3d(const CUDA_MEMCPY3D *given, CUstream stream, TransferMode mode) {
    struct cudaMemcpy3DParms copy;
    TRY(box_from_driver(given, &copy));
    return copy_submit_3d(&copy, stream, mode);
}

static Status copy_3d_peer(const CUDA_MEMCPY3D_PEER *peer, CUstream stream, TransferMode mode) {
    CUDA_MEMCPY3D copy; // the same, with the contexts in reserved fields
    REQUIRE(peer);
    TRY(check_peers(peer->dstContext, peer->srcContext));
    memcpy(&copy, peer, sizeof copy);
    return copy_3d(&copy, stream, mode);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return IN_CONTEXT(copy_2d(copy, NOW)); }
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return cuMemcpy2D(copy); }
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
    return ON_STREAM(stream, copy_2d(copy, QUEUED));
}
CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return IN_CONTEXT(copy_3d(copy, NOW)); }
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
    return ON_STREAM(stream, copy_3d(copy, QUEUED));
}
CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) {
    return IN_CONTEXT(copy_3d_peer(copy, NOW));
}
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream) {
    return ON_STREAM(stream, copy_3d_peer(copy, QUEUED));
}

CUresult cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                            CUmemcpyAttributes *attributes, size_t *starts, size_t attribute_count,
                            size_t *failed, CUstream stream) {
    return ON_STREAM(stream, batch_submit(TWIN(void *, to), TWIN(void *, from), sizes, count,
                                          TWIN(struct cudaMemcpyAttributes, attributes), starts,
                                          attribute_count, failed, stream));
}
CUresult cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies, size_t *failed,
                              unsigned long long flags, CUstream stream) {
    return ON_STREAM(stream, batch_submit_3d(count, TWIN(struct cudaMemcpy3DBatchOp, copies),
                                             failed, flags, stream));
}

static DriverCopyEnd in_array(CUarray array, size_t offset) {
    return (DriverCopyEnd){CU_MEMORYTYPE_ARRAY, .array = array, .position = {offset, 0, 0}};
}
static DriverCopyEnd in_memory(const void *pointer) {
    return (DriverCopyEnd){CU_MEMORYTYPE_HOST, .host = pointer};
}
static CUresult copy_row(DriverCopyEnd to, DriverCopyEnd from, size_t bytes) {
    return IN_CONTEXT(copy_box(to, from, (Extent){bytes, 1, 1}, NOW));
}

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t bytes) {
    return copy_row(in_array(to, offset), in_memory(from), bytes);
}
CUresult cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t bytes) {
    return copy_row(in_memory(to), in_array(from, offset), bytes);
}
CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void *from, size_t bytes,
                           CUstream stream) {
    return ON_STREAM(
        stream, copy_box(in_array(to, offset), in_memory(from), (Extent){bytes, 1, 1}, QUEUED));
}
CUresult cuMemcpyAtoHAsync(void *to, CUarray from, size_t offset, size_t bytes, CUstream stream) {
    return ON_STREAM(
        stream, copy_box(in_memory(to), in_array(from, offset), (Extent){bytes, 1, 1}, QUEUED));
}
CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t bytes) {
    return cuMemcpyHtoA(to, offset, pointer_of(from), bytes);
}
CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t bytes) {
    return cuMemcpyAtoH(pointer_of(to), from, offset, bytes);
}
CUresult cuMemcpyAtoA(CUarray to, size_t to_offset, CUarray from, size_t from_offset,
                      size_t bytes) {
    return copy_row(in_array(to, to_offset), in_array(from, from_offset), bytes);
}

static Status fill(CUdeviceptr to, size_t pitch, unsigned value, unsigned size, size_t width,
                   size_t height, CUstream stream, TransferMode mode) {
    REQUIRE(width <= SIZE_MAX / size && to % size == 0 && (height <= 1 || pitch % size == 0));
    if (height == 1) pitch = width * size;
    return fill_submit((Fill){{to, pitch, 0}, {width * size, height, 1}, value, size}, stream,
                       mode);
}

#define FILLS(bits, Element)                                                                       \
    CUresult cuMemsetD##bits##_v2(CUdeviceptr to, Element value, size_t count) {                   \
        return IN_CONTEXT(fill(to, 0, value, sizeof value, count, 1, NOW));                        \
    }                                                                                              \
    CUresult cuMemsetD##bits##Async(CUdeviceptr to, Element value, size_t count,                   \
                                    CUstream stream) {                                             \
        return ON_STREAM(stream, fill(to, 0, value, sizeof value, count, 1, QUEUED));              \
    }                                                                                              \
    CUresult cuMemsetD2D##bits##_v2(CUdeviceptr to, size_t pitch, Element value, size_t width,     \
                                    size_t height) {                                               \
        return IN_CONTEXT(fill(to, pitch, value, sizeof value, width, height, NOW));               \
    }                                                                                              \
    CUresult cuMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, Element value, size_t width,   \
                                      size_t height, CUstream stream) {                            \
        return ON_STREAM(stream, fill(to, pitch, value, sizeof value, width, height, QUEUED));     \
    }

FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)
