// The driver API's functions for CUDA arrays, which are opaque blocks of texels, and for the
// texture and surface objects through which kernels use them. The driver API describes formats and
// sampling with structures of its own, so most of this file converts those to the core's.
#include "runtime/api/driver/face.h"

static const struct {
    CUarray_format format;
    enum cudaChannelFormatKind kind;
    int bits;
} formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
    {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
    {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
    {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
    {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
    {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
    {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
    {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32},
};

static Status channel_format(CUarray_format format, unsigned channels,
                             struct cudaChannelFormatDesc *result) {
    REQUIRE(channels == 1 || channels == 2 || channels == 4);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].format != format) continue;
        int bits = formats[i].bits, pair = channels > 1 ? bits : 0, rest = channels > 2 ? bits : 0;
        *result = (struct cudaChannelFormatDesc){bits, pair, rest, rest, formats[i].kind};
        return cudaSuccess;
    }
    return cudaErrorInvalidValue;
}

static Status create(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    struct cudaChannelFormatDesc format;
    REQUIRE(shape);
    TRY(channel_format(shape->Format, shape->NumChannels, &format));
    return array_create(&format, (Extent){shape->Width, shape->Height, shape->Depth}, shape->Flags,
                        (cudaArray_t *)array);
}

Status array_shape(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray handle) {
    Array *array;
    REQUIRE(shape);
    TRY(array_resolve((cudaArray_t)handle, &array));
    struct cudaChannelFormatDesc format = array->channels;
    Extent extent = array->extent;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].kind != format.f || formats[i].bits != format.x) continue;
        unsigned channels = format.z ? 4 : format.y ? 2 : 1;
        *shape = (CUDA_ARRAY3D_DESCRIPTOR){extent.width,      extent.height, extent.depth,
                                           formats[i].format, channels,      array->flags};
        return cudaSuccess;
    }
    return cudaErrorNotSupported;
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    return IN_CONTEXT(create(array, shape));
}
CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
    return STARTED(array_shape(shape, array));
}
CUresult cuArrayDestroy(CUarray array) { return STARTED(array_destroy((cudaArray_t)array)); }

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
    if (!shape) return CUDA_ERROR_INVALID_VALUE;
    return cuArray3DCreate(array, &(CUDA_ARRAY3D_DESCRIPTOR){shape->Width, shape->Height, 0,
                                                             shape->Format, shape->NumChannels, 0});
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array) {
    CUDA_ARRAY3D_DESCRIPTOR whole = {0};
    CUresult result = shape ? cuArray3DGetDescriptor(&whole, array) : CUDA_ERROR_INVALID_VALUE;
    if (!result)
        *shape =
            (CUDA_ARRAY_DESCRIPTOR){whole.Width, whole.Height, whole.Format, whole.NumChannels};
    return result;
}

static Status convert_resource(const CUDA_RESOURCE_DESC *given, struct cudaResourceDesc *resource,
                               struct cudaChannelFormatDesc *format) {
    Array *array;
    REQUIRE(given);
    *resource = (struct cudaResourceDesc){.resType = (enum cudaResourceType)given->resType};
    switch (given->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        resource->res.array.array = (cudaArray_t)given->res.array.hArray;
        TRY(array_resolve(resource->res.array.array, &array));
        *format = array->channels;
        return cudaSuccess;
    case CU_RESOURCE_TYPE_LINEAR:
        TRY(channel_format(given->res.linear.format, given->res.linear.numChannels, format));
        resource->res.linear.devPtr = pointer_of(given->res.linear.devPtr);
        resource->res.linear.desc = *format;
        resource->res.linear.sizeInBytes = given->res.linear.sizeInBytes;
        return cudaSuccess;
    case CU_RESOURCE_TYPE_PITCH2D:
        TRY(channel_format(given->res.pitch2D.format, given->res.pitch2D.numChannels, format));
        resource->res.pitch2D.devPtr = pointer_of(given->res.pitch2D.devPtr);
        resource->res.pitch2D.desc = *format;
        resource->res.pitch2D.width = given->res.pitch2D.width;
        resource->res.pitch2D.height = given->res.pitch2D.height;
        resource->res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
        return cudaSuccess;
    default: return cudaErrorNotSupported;
    }
}

Status texture_spec_of(const CUDA_RESOURCE_DESC *given, const CUDA_TEXTURE_DESC *sampling,
                       TextureSpec *spec) {
    struct cudaChannelFormatDesc format;
    *spec = (TextureSpec){.is_surface = !sampling};
    TRY(convert_resource(given, &spec->resource, &format));
    if (!sampling) return cudaSuccess;
    bool scales = !(sampling->flags & CU_TRSF_READ_AS_INTEGER) &&
                  format.f != cudaChannelFormatKindFloat && format.x < 32;
    spec->sampling = (struct cudaTextureDesc){
        .filterMode = (enum cudaTextureFilterMode)sampling->filterMode,
        .readMode = scales ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .sRGB = (sampling->flags & CU_TRSF_SRGB) != 0,
        .normalizedCoords = (sampling->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0,
    };
    for (int axis = 0; axis < 3; axis++)
        spec->sampling.addressMode[axis] = (enum cudaTextureAddressMode)sampling->addressMode[axis];
    memcpy(spec->sampling.borderColor, sampling->borderColor, sizeof sampling->borderColor);
    return cudaSuccess;
}

static Status object_create(const CUDA_RESOURCE_DESC *given, const CUDA_TEXTURE_DESC *sampling,
                            unsigned long long *object) {
    TextureSpec spec;
    TRY(texture_spec_of(given, sampling, &spec));
    return texture_create(&spec, object);
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
    if (view) return CUDA_ERROR_NOT_SUPPORTED;
    return IN_CONTEXT(sampling ? object_create(resource, sampling, texture)
                               : cudaErrorInvalidValue);
}

CUresult cuTexObjectDestroy(CUtexObject texture) {
    return IN_CONTEXT(texture_destroy(texture, false));
}
CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource) {
    return IN_CONTEXT(object_create(resource, NULL, surface));
}
CUresult cuSurfObjectDestroy(CUsurfObject surface) {
    return IN_CONTEXT(texture_destroy(surface, true));
}
