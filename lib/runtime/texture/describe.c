// Checks what a program asked of a texture, and turns it into the description that kernels read.
#include "runtime/texture/texture.h"

#include <math.h>

typedef struct __cocl_texture Level;

// The bytes from an address to the end of its allocation; 0 if kernels can't use it.
static size_t bytes_after(Address address) {
    const HostRange *range = host_find(address);
    if (range) return range->address + range->size - address;
    const Allocation *allocation = memory_find(address);
    return allocation ? allocation->address + allocation->size - address : 0;
}

// Programs bind more bytes than there are, and by default as many as there could be.
static Status describe_linear(const struct cudaResourceDesc *resource, Level *level) {
    *level = (Level){.texels = (Address)resource->res.linear.devPtr, .size = {0, 1, 1}};
    TRY(texel_format(&resource->res.linear.desc, &level->format));
    size_t texel_bytes = texel_bytes_of(level->format), wanted = resource->res.linear.sizeInBytes;
    size_t bytes = smaller(wanted, bytes_after(level->texels));
    REQUIRE((bytes > 0 || wanted == 0) && level->texels % texel_bytes == 0);
    level->size[0] = (int)smaller(bytes / texel_bytes, INT_MAX);
    return cudaSuccess;
}

static Status describe_pitched(const struct cudaResourceDesc *resource, Level *level) {
    size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height;
    size_t pitch = resource->res.pitch2D.pitchInBytes;
    REQUIRE(width > 0 && width <= INT_MAX && height > 0 && height <= INT_MAX && pitch <= UINT_MAX);
    *level = (Level){(Address)resource->res.pitch2D.devPtr, (unsigned)pitch,
                     .size = {(int)width, (int)height, 1}};
    TRY(texel_format(&resource->res.pitch2D.desc, &level->format));
    size_t texel_bytes = texel_bytes_of(level->format);
    REQUIRE(level->texels % texel_bytes == 0 && pitch % texel_bytes == 0);
    REQUIRE(width * texel_bytes <= pitch && bytes_after(level->texels) > 0);
    return cudaSuccess;
}

// A view's formats come in threes, of 1, 2 and 4 channels.
static Status apply_view(const struct cudaResourceViewDesc *view, const Array *array,
                         Level *level) {
    static const struct {
        unsigned channel_bytes;
        enum __cocl_channel_kind kind;
    } formats[] = {{1, __COCL_CHANNEL_UNSIGNED}, {1, __COCL_CHANNEL_SIGNED},
                   {2, __COCL_CHANNEL_UNSIGNED}, {2, __COCL_CHANNEL_SIGNED},
                   {4, __COCL_CHANNEL_UNSIGNED}, {4, __COCL_CHANNEL_SIGNED},
                   {2, __COCL_CHANNEL_FLOAT},    {4, __COCL_CHANNEL_FLOAT}};
    if (view->format != cudaResViewFormatNone) {
        unsigned index = (unsigned)view->format - 1;
        if (index >= 3 * COUNT_OF(formats)) return cudaErrorNotSupported;
        level->format = __COCL_TEXEL_FORMAT(formats[index / 3].channel_bytes, 1 << index % 3,
                                            formats[index / 3].kind);
        REQUIRE(texel_bytes_of(level->format) == array->texel_bytes);
    }
    if (!(array->flags & cudaArrayLayered)) return cudaSuccess;
    size_t faces = array->flags & cudaArrayCubemap ? 6 : 1;
    REQUIRE(view->firstLayer <= view->lastLayer && view->lastLayer < array->size[2] / faces);
    level->texels += view->firstLayer * faces * array->size[1] * level->pitch;
    level->size[2] = (int)((view->lastLayer - view->firstLayer + 1) * faces);
    return cudaSuccess;
}

static Status describe_arrays(const TextureSpec *spec, const Array *array, size_t count,
                              Description *description) {
    for (description->level_count = 0; array && count--; array = array->next_level) {
        Level *level = &description->levels[description->level_count++];
        *level = (Level){(Address)array->texels, (unsigned)(array->size[0] * array->texel_bytes),
                         .size = {(int)array->size[0], (int)array->size[1], (int)array->size[2]}};
        TRY(texel_format(&array->channels, &level->format));
        if (spec->has_view) TRY(apply_view(&spec->view, array, level));
    }
    return cudaSuccess;
}

static Status describe_resource(const TextureSpec *spec, Description *description, bool *is_cube) {
    const struct cudaResourceDesc *resource = &spec->resource;
    const struct cudaResourceViewDesc *view = &spec->view;
    Array *array;
    size_t count = 1;
    description->level_count = 1;
    switch (resource->resType) {
    case cudaResourceTypeLinear: return describe_linear(resource, description->levels);
    case cudaResourceTypePitch2D: return describe_pitched(resource, description->levels);
    case cudaResourceTypeArray: TRY(array_resolve(resource->res.array.array, &array)); break;
    case cudaResourceTypeMipmappedArray:
        REQUIRE(view->firstMipmapLevel <= view->lastMipmapLevel);
        TRY(mipmap_resolve(resource->res.mipmap.mipmap, view->firstMipmapLevel, &array));
        count = spec->has_view ? view->lastMipmapLevel - view->firstMipmapLevel + 1ul : MAX_LEVELS;
        break;
    default: return cudaErrorInvalidValue;
    }
    *is_cube = array->flags & cudaArrayCubemap;
    return describe_arrays(spec, array, count, description);
}

static Status apply_read_mode(const struct cudaTextureDesc *sampling, unsigned *format) {
    unsigned kind = *format >> 16;
    REQUIRE((unsigned)sampling->readMode <= cudaReadModeNormalizedFloat);
    if (sampling->readMode == cudaReadModeNormalizedFloat) {
        if (channel_bytes_of(*format) == 4) return cudaErrorInvalidNormSetting;
        if (kind == __COCL_CHANNEL_UNSIGNED) kind = __COCL_CHANNEL_UNSIGNED_NORMALISED;
        if (kind == __COCL_CHANNEL_SIGNED) kind = __COCL_CHANNEL_SIGNED_NORMALISED;
    }
    if (sampling->sRGB && kind == __COCL_CHANNEL_UNSIGNED_NORMALISED &&
        channel_bytes_of(*format) == 1)
        kind = __COCL_CHANNEL_SRGB;
    *format = (*format & 0xffff) | kind << 16;
    return cudaSuccess;
}

static Status find_modes(const TextureSpec *spec, bool is_cube, unsigned *modes) {
    const struct cudaTextureDesc *sampling = &spec->sampling;
    bool normalised = sampling->normalizedCoords || is_cube ||
                      spec->resource.resType == cudaResourceTypeMipmappedArray;
    REQUIRE((unsigned)sampling->filterMode <= cudaFilterModeLinear);
    *modes =
        (normalised ? __COCL_TEXTURE_NORMALISED : 0) |
        (sampling->filterMode == cudaFilterModeLinear ? __COCL_TEXTURE_LINEAR : 0) |
        (sampling->mipmapFilterMode == cudaFilterModeLinear ? __COCL_TEXTURE_LINEAR_LEVELS : 0) |
        (sampling->seamlessCubemap ? __COCL_TEXTURE_SEAMLESS : 0);
    for (unsigned axis = 0; axis < 3; axis++) {
        unsigned mode = sampling->addressMode[axis];
        REQUIRE(mode <= cudaAddressModeBorder);
        // Only normalised coordinates can repeat.
        if (!normalised && mode != cudaAddressModeBorder) mode = cudaAddressModeClamp;
        if (is_cube && sampling->seamlessCubemap) mode = cudaAddressModeBorder;
        *modes |= mode << 2 * axis;
    }
    return cudaSuccess;
}

static float clamped(float x, float low, float high) { return x > high ? high : x > low ? x : low; }

// A border's channel holds only what a texel's could. For integers, the colour's bits are the
// value.
static unsigned border_bits(float colour, unsigned format) {
    unsigned kind = format >> 16, spare = 32 - 8 * (unsigned)channel_bytes_of(format), bits;
    if (kind > __COCL_CHANNEL_FLOAT) {
        bool is_signed = kind == __COCL_CHANNEL_SIGNED_NORMALISED;
        float largest = (float)(UINT_MAX >> (spare + is_signed));
        colour = truncf(clamped(colour, is_signed ? -1 : 0, 1) * largest) / largest;
    }
    memcpy(&bits, &colour, sizeof bits);
    if (kind == __COCL_CHANNEL_SIGNED) return (unsigned)((int)(bits << spare) >> spare);
    return kind == __COCL_CHANNEL_UNSIGNED ? bits << spare >> spare : bits;
}

static Status apply_sampling(const TextureSpec *spec, size_t level_count, Level *level) {
    const struct cudaTextureDesc *sampling = &spec->sampling;
    TRY(apply_read_mode(sampling, &level->format));
    bool filters = sampling->filterMode == cudaFilterModeLinear &&
                   spec->resource.resType != cudaResourceTypeLinear;
    if (filters && level->format >> 16 <= __COCL_CHANNEL_SIGNED)
        return cudaErrorInvalidFilterSetting;
    for (unsigned i = 0; i < (level->format >> 8 & 0xff); i++)
        level->border[i] = border_bits(sampling->borderColor[i], level->format);
    level->level_bias = sampling->mipmapLevelBias;
    level->max_level = clamped(sampling->maxMipmapLevelClamp, 0, (float)level_count - 1);
    level->min_level = clamped(sampling->minMipmapLevelClamp, 0, level->max_level);
    return cudaSuccess;
}

Status describe_texture(const TextureSpec *spec, Description *description) {
    bool is_cube = false;
    unsigned modes;
    if (spec->is_surface) REQUIRE(spec->resource.resType == cudaResourceTypeArray);
    TRY(describe_resource(spec, description, &is_cube));
    TRY(find_modes(spec, is_cube, &modes));
    for (size_t i = 0; i < description->level_count; i++) {
        description->levels[i].modes = modes;
        TRY(apply_sampling(spec, description->level_count, &description->levels[i]));
    }
    description->needs_colours = description->levels[0].format >> 16 == __COCL_CHANNEL_SRGB;
    return cudaSuccess;
}
