// A batch's copies are checked, and then queued one after another. Each says when its source may be
// read: in the stream's order, before the call returns, or at any time until the copy is done.
#include "runtime/work/batches.h"

#include "runtime/queue/capture_rules.h"
#include "runtime/texture/array.h"
#include "runtime/work/copies.h"

typedef struct {
    Copy copy;
    enum cudaMemcpySrcAccessOrder order;
} Entry;

typedef Status Describe(const void *batch, size_t index, Entry *entry);

static Status check(Describe *describe, const void *batch, size_t index, Stream *stream) {
    Entry entry;
    TRY(describe(batch, index, &entry));
    REQUIRE(entry.order >= cudaMemcpySrcAccessOrderStream &&
            entry.order <= cudaMemcpySrcAccessOrderAny);
    // A graph would read the source only when it is launched.
    if (entry.order == cudaMemcpySrcAccessOrderDuringApiCall) TRY(capture_forbid(stream));
    return copy_check(&entry.copy);
}

static Status submit(Describe *describe, const void *batch, size_t count, size_t *failed,
                     cudaStream_t stream) {
    Stream *resolved;
    TRY(stream_resolve(stream, &resolved));
    for (size_t i = 0; i < count; i++) {
        Status status = check(describe, batch, i, resolved);
        if (status && failed) *failed = i;
        TRY(status);
    }
    bool must_wait = false;
    for (size_t i = 0; i < count; i++) {
        Entry entry;
        TRY(describe(batch, i, &entry));
        // TRANSFER_ASYNC reads a pageable source at once, and any other only when it gets there.
        bool is_early = entry.order == cudaMemcpySrcAccessOrderDuringApiCall;
        Address source = entry.copy.from.address;
        must_wait |= is_early && (host_find(source) || memory_find(source));
        TRY(copy_submit(entry.copy, stream, is_early ? TRANSFER_ASYNC : TRANSFER_QUEUED));
    }
    return must_wait ? stream_synchronize(stream) : cudaSuccess;
}

typedef struct {
    void *const *to, *const *from;
    const size_t *sizes, *starts;
    const struct cudaMemcpyAttributes *attributes;
    size_t attribute_count;
} LinearBatch;

static Status describe_linear(const void *data, size_t index, Entry *entry) {
    const LinearBatch *batch = data;
    size_t low = 0;
    for (size_t high = batch->attribute_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(batch->starts[middle] <= index ? &low : &high) = middle;
    }
    *entry = (Entry){
        copy_of_bytes(batch->to[index], batch->from[index], batch->sizes[index], cudaMemcpyDefault),
        batch->attributes[low].srcAccessOrder};
    return cudaSuccess;
}

Status batch_submit(void *const *to, void *const *from, const size_t *sizes, size_t count,
                    const struct cudaMemcpyAttributes *attributes, const size_t *starts,
                    size_t attribute_count, size_t *failed, cudaStream_t stream) {
    if (failed) *failed = SIZE_MAX;
    REQUIRE(to && from && sizes && count && attributes && attribute_count);
    // Programs leave out the start of an only attribute.
    REQUIRE(starts ? starts[0] == 0 : attribute_count == 1);
    for (size_t i = 1; i < attribute_count; i++)
        REQUIRE(starts[i] > starts[i - 1] && starts[i] < count);
    LinearBatch batch = {to, from, sizes, starts, attributes, attribute_count};
    return submit(describe_linear, &batch, count, failed, stream);
}

// Lengths count an array's texels if either side is one, and otherwise bytes.
static Status note_element(const struct cudaMemcpy3DOperand *side, size_t *element_bytes) {
    Array *array;
    if (side->type == cudaMemcpyOperandTypePointer) return cudaSuccess;
    REQUIRE(side->type == cudaMemcpyOperandTypeArray);
    TRY(array_resolve(side->op.array.array, &array));
    *element_bytes = array->texel_bytes;
    return cudaSuccess;
}

static Status convert_side(const struct cudaMemcpy3DOperand *side, Extent extent,
                           size_t element_bytes, cudaArray_t *array, struct cudaPos *start,
                           struct cudaPitchedPtr *pointer) {
    if (side->type == cudaMemcpyOperandTypeArray) {
        struct cudaOffset3D offset = side->op.array.offset;
        *array = side->op.array.array;
        *start = (struct cudaPos){offset.x, offset.y, offset.z};
        return cudaSuccess;
    }
    size_t row = side->op.ptr.rowLength ? side->op.ptr.rowLength : extent.width;
    size_t rows = side->op.ptr.layerHeight ? side->op.ptr.layerHeight : extent.height;
    *pointer = (struct cudaPitchedPtr){side->op.ptr.ptr, 0, row, rows};
    REQUIRE(row >= extent.width && !__builtin_mul_overflow(row, element_bytes, &pointer->pitch));
    return cudaSuccess;
}

static Status describe_box(const void *data, size_t index, Entry *entry) {
    const struct cudaMemcpy3DBatchOp *box = (const struct cudaMemcpy3DBatchOp *)data + index;
    struct cudaMemcpy3DParms copy = {.extent = box->extent, .kind = cudaMemcpyDefault};
    size_t element = 1;
    REQUIRE(!extent_is_empty(box->extent));
    TRY(note_element(&box->src, &element));
    TRY(note_element(&box->dst, &element));
    TRY(convert_side(&box->src, box->extent, element, &copy.srcArray, &copy.srcPos, &copy.srcPtr));
    TRY(convert_side(&box->dst, box->extent, element, &copy.dstArray, &copy.dstPos, &copy.dstPtr));
    entry->order = box->srcAccessOrder;
    return copy_of_3d(&copy, &entry->copy);
}

Status batch_submit_3d(size_t count, const struct cudaMemcpy3DBatchOp *copies, size_t *failed,
                       unsigned long long flags, cudaStream_t stream) {
    if (failed) *failed = SIZE_MAX;
    REQUIRE(count && copies && !flags);
    return submit(describe_box, copies, count, failed, stream);
}
