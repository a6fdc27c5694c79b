// Makes, finds and frees arrays. Their memory comes from the same allocator as cudaMalloc's, so
// copies and kernels treat it as any other.
#include "runtime/texture/array.h"

#include "detail/texture_layout.h"
#include "runtime/transfer/pool.h"

enum { CUBE_FACES = 6 };

static List arrays;

static enum __cocl_channel_kind channel_kind(enum cudaChannelFormatKind kind) {
    if (kind == cudaChannelFormatKindSigned) return __COCL_CHANNEL_SIGNED;
    if (kind == cudaChannelFormatKindUnsigned) return __COCL_CHANNEL_UNSIGNED;
    if (kind == cudaChannelFormatKindFloat) return __COCL_CHANNEL_FLOAT;
    return kind < cudaChannelFormatKindSignedNormalized8X1 ? __COCL_CHANNEL_UNSIGNED_NORMALISED
                                                           : __COCL_CHANNEL_SIGNED_NORMALISED;
}

Status texel_format(const struct cudaChannelFormatDesc *channels, unsigned *format) {
    REQUIRE(channels);
    int bits = channels->x, count = channels->z ? 4 : channels->y ? 2 : 1;
    bool alike = channels->y == (count > 1 ? bits : 0) && channels->z == (count > 2 ? bits : 0) &&
                 channels->w == channels->z;
    // The normalised kinds come in threes, of 1, 2 and 4 channels: 8 bits, then 16.
    int normalised = (int)channels->f - cudaChannelFormatKindUnsignedNormalized8X1;
    bool known;
    if (normalised >= 0)
        known = channels->f <= cudaChannelFormatKindSignedNormalized16X4 &&
                bits == (normalised / 3 % 2 ? 16 : 8) && count == 1 << normalised % 3;
    else
        known =
            (unsigned)channels->f <= cudaChannelFormatKindFloat &&
            (bits == 32 || bits == 16 || (bits == 8 && channels->f != cudaChannelFormatKindFloat));
    if (!alike || !known) return cudaErrorInvalidChannelDescriptor;
    *format = __COCL_TEXEL_FORMAT(bits / 8, count, channel_kind(channels->f));
    return cudaSuccess;
}

static Status check_shape(struct cudaExtent extent, unsigned flags) {
    const unsigned known =
        cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather;
    // Samplers count in 32 bits: the bytes of a row, and the rows of the whole array.
    const size_t most_width = 1 << 26, most_rows = 1 << 30;
    bool layered = flags & cudaArrayLayered;
    REQUIRE(!(flags & ~known) && extent.width > 0 && extent.width <= most_width);
    REQUIRE(extent.height <= most_rows && extent.depth <= most_rows / larger(extent.height, 1));
    REQUIRE(layered ? extent.depth > 0 : extent.height > 0 || extent.depth == 0);
    if (flags & cudaArrayTextureGather) REQUIRE(extent.height > 0 && extent.depth == 0);
    if (flags & cudaArrayCubemap)
        REQUIRE(extent.width == extent.height &&
                (layered ? extent.depth % CUBE_FACES == 0 : extent.depth == CUBE_FACES));
    return cudaSuccess;
}

static void forget(Array *array) {
    handle_destroy(array->handle);
    if (array->mipmap) handle_destroy(array->mipmap);
    list_remove(&array->link);
}

// No level can be found by the time that freeing memory unlocks.
static Status destroy_levels(Array *first) {
    Status status = cudaSuccess;
    for (Array *level = first; level; level = level->next_level) forget(level);
    for (Array *level = first, *next; level; level = next) {
        next = level->next_level;
        if (status == cudaSuccess) status = user_free(level->texels);
        free(level);
    }
    return status;
}

static Status create_level(const struct cudaChannelFormatDesc *channels, struct cudaExtent extent,
                           unsigned flags, Array **created) {
    unsigned format;
    TRY(texel_format(channels, &format));
    TRY(check_shape(extent, flags));
    Array array = {.channels = *channels,
                   .extent = extent,
                   .size = {extent.width, larger(extent.height, 1), larger(extent.depth, 1)},
                   .texel_bytes = texel_bytes_of(format),
                   .flags = flags};
    TRY(device_current(&array.device));
    TRY(user_allocate(array.texel_bytes * array.size[0] * array.size[1] * array.size[2],
                      &array.texels));
    Array *level = malloc(sizeof *level);
    array.handle = level ? handle_create(HANDLE_ARRAY, level) : NULL;
    if (!array.handle) {
        free(level);
        user_free(array.texels);
        return cudaErrorMemoryAllocation;
    }
    *level = array;
    *created = level;
    return cudaSuccess;
}

Status array_create(const struct cudaChannelFormatDesc *channels, struct cudaExtent extent,
                    unsigned flags, cudaArray_t *handle) {
    REQUIRE(handle);
    Array *array;
    TRY(create_level(channels, extent, flags, &array));
    list_append(&arrays, &array->link);
    *handle = array->handle;
    return cudaSuccess;
}

static size_t halved(size_t size) { return size > 1 ? size / 2 : size; }

Status mipmap_create(const struct cudaChannelFormatDesc *channels, struct cudaExtent extent,
                     unsigned flags, unsigned levels, cudaMipmappedArray_t *handle) {
    REQUIRE(handle);
    bool depth_shrinks = !(flags & (cudaArrayLayered | cudaArrayCubemap));
    Array *first, *last;
    TRY(create_level(channels, extent, flags, &first));
    Status status = cudaSuccess;
    for (last = first; levels > 1 && status == cudaSuccess; levels--, last = last->next_level) {
        if (extent.width <= 1 && extent.height <= 1 && (extent.depth <= 1 || !depth_shrinks)) break;
        extent = make_cudaExtent(halved(extent.width), halved(extent.height),
                                 depth_shrinks ? halved(extent.depth) : extent.depth);
        status = create_level(channels, extent, flags, &last->next_level);
    }
    *handle = status == cudaSuccess ? handle_create(HANDLE_MIPMAP, first) : NULL;
    if (!*handle) {
        destroy_levels(first);
        return status == cudaSuccess ? cudaErrorMemoryAllocation : status;
    }
    for (Array *level = first; level; level = level->next_level) {
        level->mipmap = *handle;
        list_append(&arrays, &level->link);
    }
    return cudaSuccess;
}

Status array_resolve(cudaArray_const_t handle, Array **array) {
    *array = handle_object(HANDLE_ARRAY, handle);
    return *array ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

Status mipmap_resolve(cudaMipmappedArray_const_t handle, unsigned level, Array **array) {
    *array = handle_object(HANDLE_MIPMAP, handle);
    if (!*array) return cudaErrorInvalidResourceHandle;
    for (; *array && level > 0; level--) *array = (*array)->next_level;
    REQUIRE(*array);
    return cudaSuccess;
}

Status array_destroy(cudaArray_t handle) {
    if (!handle) return cudaSuccess;
    Array *array;
    TRY(array_resolve(handle, &array));
    REQUIRE(!array->mipmap);
    return destroy_levels(array);
}

Status mipmap_destroy(cudaMipmappedArray_t handle) {
    if (!handle) return cudaSuccess;
    Array *first;
    TRY(mipmap_resolve(handle, 0, &first));
    return destroy_levels(first);
}

Status array_box(cudaArray_const_t handle, struct cudaPos start, Extent extent, Layout *layout) {
    Array *array;
    TRY(array_resolve(handle, &array));
    size_t pitch = array->size[0] * array->texel_bytes, slice = pitch * array->size[1];
    REQUIRE(range_contains(0, pitch, start.x, extent.width) &&
            range_contains(0, array->size[1], start.y, extent.height) &&
            range_contains(0, array->size[2], start.z, extent.depth));
    *layout = (Layout){(Address)array->texels + start.z * slice + start.y * pitch + start.x, pitch,
                       slice};
    return cudaSuccess;
}

Status array_run(cudaArray_const_t handle, size_t x, size_t y, size_t bytes, Layout *layout) {
    TRY(array_box(handle, make_cudaPos(x, y, 0), make_cudaExtent(0, 1, 1), layout));
    REQUIRE(range_contains(0, layout->slice, y * layout->pitch + x, bytes));
    return cudaSuccess;
}

// The bytes in each element that a 3-D copy counts: those of its arrays, which must agree.
static Status element_bytes(const struct cudaMemcpy3DParms *parameters, size_t *bytes) {
    Array *to = NULL, *from = NULL;
    if (parameters->dstArray) TRY(array_resolve(parameters->dstArray, &to));
    if (parameters->srcArray) TRY(array_resolve(parameters->srcArray, &from));
    REQUIRE(!(to && parameters->dstPtr.ptr) && !(from && parameters->srcPtr.ptr));
    REQUIRE(!to || !from || to->texel_bytes == from->texel_bytes);
    *bytes = to ? to->texel_bytes : from ? from->texel_bytes : 1;
    return cudaSuccess;
}

static Status place_side(cudaArray_const_t handle, struct cudaPos start, size_t element,
                         Extent extent, Layout *layout) {
    if (!handle) return cudaSuccess;
    REQUIRE(!__builtin_mul_overflow(start.x, element, &start.x));
    return array_box(handle, start, extent, layout);
}

Status array_sides(const struct cudaMemcpy3DParms *parameters, Copy *copy) {
    size_t element;
    TRY(element_bytes(parameters, &element));
    REQUIRE(!__builtin_mul_overflow(copy->extent.width, element, &copy->extent.width));
    TRY(place_side(parameters->dstArray, parameters->dstPos, element, copy->extent, &copy->to));
    return place_side(parameters->srcArray, parameters->srcPos, element, copy->extent, &copy->from);
}

void arrays_close(Device *device) {
    for (Array *array = FIRST(arrays, Array, link), *next; array; array = next) {
        next = ITEM(array->link.next, Array, link);
        if (array->device != device) continue;
        forget(array);
        free(array);
    }
}
