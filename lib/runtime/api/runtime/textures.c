// The runtime API's functions for textures, which kernels sample, and surfaces, which they read and
// write by coordinate. An object is a handle that a kernel takes as a value. A reference, which
// CUDA 12 removed, is a global variable that the host binds to memory.
#include "runtime/api/runtime/api.h"
#include "runtime/texture/texture.h"

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    if (!resource || !sampling) return record_error(cudaErrorInvalidValue);
    TextureSpec spec = {.resource = *resource, .sampling = *sampling, .has_view = view != NULL};
    if (view) spec.view = *view;
    return API(texture_create(&spec, object));
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object,
                                    const struct cudaResourceDesc *resource) {
    if (!resource) return record_error(cudaErrorInvalidValue);
    return API(texture_create(&(TextureSpec){.resource = *resource, .is_surface = true}, object));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
    return API(texture_destroy(object, false));
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
    return API(texture_destroy(object, true));
}

static Status get_part(void *part, size_t offset, size_t size, unsigned long long object,
                       bool is_surface) {
    TextureSpec spec;
    REQUIRE(part);
    TRY(texture_spec(object, is_surface, &spec));
    memcpy(part, (const char *)&spec + offset, size);
    return cudaSuccess;
}

#define GET_PART(field, is_surface)                                                                \
    API(get_part(field, offsetof(TextureSpec, field), sizeof *(field), object, is_surface))

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t object) {
    return GET_PART(resource, false);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t object) {
    return GET_PART(sampling, false);
}

cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                 cudaTextureObject_t object) {
    return GET_PART(view, false);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t object) {
    return GET_PART(resource, true);
}

// To the registry, a reference is a variable.
EXPORT void __cudaRegisterTexture(Module *module, const void *reference, const char *unused,
                                  const char *name) {
    (void)unused;
    LOCKED(registry_add_symbol(module, reference, name, false));
}

EXPORT void __cudaRegisterSurface(Module *module, const void *reference, const char *unused,
                                  const char *name) {
    __cudaRegisterTexture(module, reference, unused, name);
}

// Sampling needs no more alignment than a texel's, so the offset is always 0.
static cudaError_t bind(size_t *offset, const void *reference, struct cudaResourceDesc resource) {
    if (offset) *offset = 0;
    return API(reference_bind(reference, &(TextureSpec){.resource = resource}));
}

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference,
                            const void *memory, const struct cudaChannelFormatDesc *format,
                            size_t bytes) {
    if (!format) return record_error(cudaErrorInvalidChannelDescriptor);
    return bind(offset, reference,
                (struct cudaResourceDesc){cudaResourceTypeLinear,
                                          {.linear = {(void *)memory, *format, bytes}}});
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference,
                              const void *memory, const struct cudaChannelFormatDesc *format,
                              size_t width, size_t height, size_t pitch) {
    if (!format) return record_error(cudaErrorInvalidChannelDescriptor);
    return bind(
        offset, reference,
        (struct cudaResourceDesc){cudaResourceTypePitch2D,
                                  {.pitch2D = {(void *)memory, *format, width, height, pitch}}});
}

static struct cudaResourceDesc resource_of(cudaArray_const_t array) {
    return (struct cudaResourceDesc){cudaResourceTypeArray, {.array = {(cudaArray_t)array}}};
}

// An array is always read in its own format.
cudaError_t cudaBindTextureToArray(const struct textureReference *reference,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format) {
    (void)format;
    return bind(NULL, reference, resource_of(array));
}

cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference *reference,
                                            cudaMipmappedArray_const_t mipmap,
                                            const struct cudaChannelFormatDesc *format) {
    (void)format;
    return bind(NULL, reference,
                (struct cudaResourceDesc){cudaResourceTypeMipmappedArray,
                                          {.mipmap = {(cudaMipmappedArray_t)mipmap}}});
}

cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *reference,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format) {
    (void)format;
    return API(reference_bind(reference,
                              &(TextureSpec){.resource = resource_of(array), .is_surface = true}));
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference) {
    return API(reference_unbind(reference));
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const struct textureReference *reference) {
    bool is_bound = false;
    TRY(API(reference_query(reference, &is_bound)));
    if (!is_bound) return record_error(cudaErrorInvalidTextureBinding);
    if (!offset) return record_error(cudaErrorInvalidValue);
    *offset = 0;
    return cudaSuccess;
}

// A reference's symbol is the reference itself.
static Status get_reference(const void **reference, const void *symbol) {
    bool is_bound;
    REQUIRE(reference);
    TRY(reference_query(symbol, &is_bound));
    *reference = symbol;
    return cudaSuccess;
}

cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol) {
    return API(get_reference((const void **)reference, symbol));
}

cudaError_t cudaGetSurfaceReference(const struct surfaceReference **reference, const void *symbol) {
    return API(get_reference((const void **)reference, symbol));
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *texels,
                                                 const struct cudaChannelFormatDesc *format,
                                                 int device) {
    unsigned checked;
    int most;
    if (!texels) return record_error(cudaErrorInvalidValue);
    TRY(record_error(texel_format(format, &checked)));
    TRY(cudaDeviceGetAttribute(&most, cudaDevAttrMaxTexture1DLinearWidth, device));
    *texels = (size_t)most;
    return cudaSuccess;
}
