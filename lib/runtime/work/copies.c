// Turns the program's copies and fills into operations of a stream, for both the runtime API and
// the driver API. A 3-D copy names a box by a corner and an extent, in pitched memory or in an
// array; here that is checked and reduced to addresses and pitches.
#include "runtime/work/copies.h"

#include "runtime/texture/array.h"
#include "runtime/work/operation.h"

Status copy_submit(Copy copy, cudaStream_t stream, TransferMode mode) {
    return operation_submit(stream, &(Operation){.kind = OPERATION_COPY, .copy = copy}, mode);
}

Status fill_submit(Fill fill, cudaStream_t stream, TransferMode mode) {
    return operation_submit(stream, &(Operation){.kind = OPERATION_FILL, .fill = fill}, mode);
}

Layout layout_of(struct cudaPitchedPtr pointer, struct cudaPos position) {
    size_t slice = pointer.pitch * pointer.ysize;
    return (Layout){(Address)pointer.ptr + position.z * slice + position.y * pointer.pitch +
                        position.x,
                    pointer.pitch, slice};
}

// A box that stays in the first row has no use for the pitch, nor one in the first slice for ysize.
static Status check_box(struct cudaPitchedPtr pointer, struct cudaPos start, Extent extent) {
    if (!pointer.ptr || !extent.width || !extent.height || !extent.depth) return cudaSuccess;
    bool has_slices = start.z || extent.depth > 1;
    if (has_slices || start.y || extent.height > 1) {
        if (extent.width > pointer.pitch) return cudaErrorInvalidPitchValue;
        REQUIRE(range_contains(0, pointer.pitch, start.x, extent.width));
    }
    REQUIRE(!has_slices || range_contains(0, pointer.ysize, start.y, extent.height));
    size_t offset;
    REQUIRE(!__builtin_mul_overflow(start.z, pointer.ysize, &offset) &&
            !__builtin_add_overflow(offset, start.y, &offset) &&
            !__builtin_mul_overflow(offset, pointer.pitch, &offset) &&
            !__builtin_add_overflow(offset, start.x, &offset) &&
            offset <= UINTPTR_MAX - (Address)pointer.ptr);
    return cudaSuccess;
}

Status copy_of_3d(const struct cudaMemcpy3DParms *parameters, Copy *copy) {
    REQUIRE(parameters);
    *copy = (Copy){layout_of(parameters->dstPtr, parameters->dstPos),
                   layout_of(parameters->srcPtr, parameters->srcPos), parameters->extent,
                   parameters->kind};
    TRY(array_sides(parameters, copy));
    TRY(check_box(parameters->dstPtr, parameters->dstPos, copy->extent));
    return check_box(parameters->srcPtr, parameters->srcPos, copy->extent);
}

Status copy_submit_3d(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream,
                      TransferMode mode) {
    Copy copy;
    TRY(copy_of_3d(parameters, &copy));
    return copy_submit(copy, stream, mode);
}
