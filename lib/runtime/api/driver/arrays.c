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

Status channel_format(CUarray_format format, unsigned channels,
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

static Status driver_format(struct cudaChannelFormatDesc given, CUarray_format *format,
                            unsigned *channels) {
    *channels = given.z ? 4 : given.y ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].kind != given.f || formats[i].bits != given.x) continue;
        *format = formats[i].format;
        return cudaSuccess;
    }
    return cudaErrorNotSupported;
}

Status array_shape(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray handle) {
    Array *array;
    REQUIRE(shape);
    TRY(array_resolve((cudaArray_t)handle, &array));
    Extent extent = array->extent;
    *shape =
        (CUDA_ARRAY3D_DESCRIPTOR){extent.width, extent.height, extent.depth, .Flags = array->flags};
    return driver_format(array->channels, &shape->Format, &shape->NumChannels);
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

// Mipmapped arrays

static Status create_levels(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                            unsigned levels) {
    struct cudaChannelFormatDesc format;
    REQUIRE(shape);
    TRY(channel_format(shape->Format, shape->NumChannels, &format));
    return mipmap_create(&format, (Extent){shape->Width, shape->Height, shape->Depth}, shape->Flags,
                         levels, (cudaMipmappedArray_t *)mipmap);
}

static Status get_level(CUarray *result, CUmipmappedArray mipmap, unsigned level) {
    Array *array;
    REQUIRE(result);
    TRY(mipmap_resolve((cudaMipmappedArray_t)mipmap, level, &array));
    *result = (CUarray)array->handle;
    return cudaSuccess;
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                                unsigned levels) {
    return IN_CONTEXT(create_levels(mipmap, shape, levels));
}
CUresult cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned level) {
    return STARTED(get_level(array, mipmap, level));
}
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
    return STARTED(mipmap_destroy((cudaMipmappedArray_t)mipmap));
}

// Texture and surface objects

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
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        resource->res.mipmap.mipmap = (cudaMipmappedArray_t)given->res.mipmap.hMipmappedArray;
        TRY(mipmap_resolve(resource->res.mipmap.mipmap, 0, &array));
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
    default: return cudaErrorInvalidValue;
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
        .maxAnisotropy = sampling->maxAnisotropy,
        .mipmapFilterMode = (enum cudaTextureFilterMode)sampling->mipmapFilterMode,
        .mipmapLevelBias = sampling->mipmapLevelBias,
        .minMipmapLevelClamp = sampling->minMipmapLevelClamp,
        .maxMipmapLevelClamp = sampling->maxMipmapLevelClamp,
        .disableTrilinearOptimization =
            (sampling->flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION) != 0,
        .seamlessCubemap = (sampling->flags & CU_TRSF_SEAMLESS_CUBEMAP) != 0,
    };
    for (int axis = 0; axis < 3; axis++)
        spec->sampling.addressMode[axis] = (enum cudaTextureAddressMode)sampling->addressMode[axis];
    memcpy(spec->sampling.borderColor, sampling->borderColor, sizeof sampling->borderColor);
    return cudaSuccess;
}

static Status object_create(const CUDA_RESOURCE_DESC *given, const CUDA_TEXTURE_DESC *sampling,
                            const CUDA_RESOURCE_VIEW_DESC *view, unsigned long long *object) {
    TextureSpec spec;
    TRY(texture_spec_of(given, sampling, &spec));
    spec.has_view = view;
    // The runtime API's structure lacks only the reserved fields at the end.
    if (view) memcpy(&spec.view, view, offsetof(CUDA_RESOURCE_VIEW_DESC, reserved));
    return texture_create(&spec, object);
}

static Status get_resource(CUDA_RESOURCE_DESC *result, unsigned long long object, bool is_surface) {
    TextureSpec spec;
    REQUIRE(result);
    TRY(texture_spec(object, is_surface, &spec));
    const __typeof__(spec.resource.res) *given = &spec.resource.res;
    *result = (CUDA_RESOURCE_DESC){.resType = (CUresourcetype)spec.resource.resType};
    switch (result->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        result->res.array.hArray = (CUarray)given->array.array;
        return cudaSuccess;
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        result->res.mipmap.hMipmappedArray = (CUmipmappedArray)given->mipmap.mipmap;
        return cudaSuccess;
    case CU_RESOURCE_TYPE_LINEAR:
        result->res.linear.devPtr = (Address)given->linear.devPtr;
        result->res.linear.sizeInBytes = given->linear.sizeInBytes;
        return driver_format(given->linear.desc, &result->res.linear.format,
                             &result->res.linear.numChannels);
    default:
        result->res.pitch2D.devPtr = (Address)given->pitch2D.devPtr;
        result->res.pitch2D.width = given->pitch2D.width;
        result->res.pitch2D.height = given->pitch2D.height;
        result->res.pitch2D.pitchInBytes = given->pitch2D.pitchInBytes;
        return driver_format(given->pitch2D.desc, &result->res.pitch2D.format,
                             &result->res.pitch2D.numChannels);
    }
}

static Status get_sampling(CUDA_TEXTURE_DESC *result, CUtexObject object) {
    TextureSpec spec;
    REQUIRE(result);
    TRY(texture_spec(object, false, &spec));
    const struct cudaTextureDesc *given = &spec.sampling;
    *result = (CUDA_TEXTURE_DESC){
        .filterMode = (CUfilter_mode)given->filterMode,
        .flags =
            (given->readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) |
            (given->normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
            (given->sRGB ? CU_TRSF_SRGB : 0) |
            (given->disableTrilinearOptimization ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0) |
            (given->seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0),
        .maxAnisotropy = given->maxAnisotropy,
        .mipmapFilterMode = (CUfilter_mode)given->mipmapFilterMode,
        .mipmapLevelBias = given->mipmapLevelBias,
        .minMipmapLevelClamp = given->minMipmapLevelClamp,
        .maxMipmapLevelClamp = given->maxMipmapLevelClamp,
    };
    for (int axis = 0; axis < 3; axis++)
        result->addressMode[axis] = (CUaddress_mode)given->addressMode[axis];
    memcpy(result->borderColor, given->borderColor, sizeof result->borderColor);
    return cudaSuccess;
}

static Status get_view(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject object) {
    TextureSpec spec;
    REQUIRE(view);
    TRY(texture_spec(object, false, &spec));
    *view = (CUDA_RESOURCE_VIEW_DESC){0};
    memcpy(view, &spec.view, offsetof(CUDA_RESOURCE_VIEW_DESC, reserved));
    return cudaSuccess;
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
    if (!sampling) return CUDA_ERROR_INVALID_VALUE;
    return IN_CONTEXT(object_create(resource, sampling, view, texture));
}
CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject texture) {
    return IN_CONTEXT(get_resource(resource, texture, false));
}
CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject texture) {
    return IN_CONTEXT(get_sampling(sampling, texture));
}
CUresult cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject texture) {
    return IN_CONTEXT(get_view(view, texture));
}
CUresult cuTexObjectDestroy(CUtexObject texture) {
    return IN_CONTEXT(texture_destroy(texture, false));
}
CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource) {
    return IN_CONTEXT(object_create(resource, NULL, NULL, surface));
}
CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject surface) {
    return IN_CONTEXT(get_resource(resource, surface, true));
}
CUresult cuSurfObjectDestroy(CUsurfObject surface) {
    return IN_CONTEXT(texture_destroy(surface, true));
}
