// The driver API's texture and surface references, which PyCUDA uses. A reference is a variable in
// a module, through which its kernels sample whatever the host has bound it to. Its settings arrive
// one call at a time, so this file keeps them and hands each new state to the core
// (texture/reference.c), which binds the reference at the next launch.
#include "runtime/api/driver/face.h"
#include "runtime/work/loaded.h"

typedef struct {
    Link link;
    void *handle;
    CUmodule module;
    Device *device;
    CUdeviceptr variable; // or 0, from cuTexRefCreate
    bool is_surface, is_bound;
    CUDA_RESOURCE_DESC resource;
    CUDA_TEXTURE_DESC sampling;
} Reference;

static List references;

static Status create(CUmodule module, CUdeviceptr variable, bool is_surface, void *result) {
    REQUIRE(result);
    Reference *found = NULL;
    FOR_EACH(Reference, reference, references, link) {
        if (variable && reference->variable == variable) found = reference;
    }
    if (!found && (found = malloc(sizeof *found))) {
        *found = (Reference){.handle = handle_create(HANDLE_REFERENCE, found),
                             module,
                             &devices[this_thread.device],
                             variable,
                             is_surface,
                             .resource.res.linear = {0, CU_AD_FORMAT_FLOAT, 1, 0}};
        list_append(&references, &found->link);
    }
    if (!found || !found->handle) return cudaErrorMemoryAllocation;
    *(void **)result = found->handle;
    return cudaSuccess;
}

// Unlocks.
static void release(Reference *reference) {
    list_remove(&reference->link);
    handle_destroy(reference->handle);
    reference_forget(reference->handle, reference->device);
    free(reference);
}

static void forget_all(const void *module) {
    for (Link *link = references.first; link;) {
        Reference *reference = ITEM(link, Reference, link);
        bool goes = reference->module == module;
        if (goes) release(reference);
        link = goes ? references.first : link->next;
    }
}

static Status find(void *result, CUmodule module, const char *name, bool is_surface) {
    LoadedModule *loaded;
    void *variable;
    size_t bytes;
    TRY(loaded_variable(&variable, &bytes, module, name, false));
    if (bytes < sizeof(CUtexObject)) return cudaErrorSymbolNotFound;
    TRY(loaded_resolve(module, &loaded));
    loaded->before_unloading = forget_all;
    return create(module, (Address)variable, is_surface, result);
}

static Status resolve(const void *handle, bool valid, Reference **reference) {
    *reference = handle_object(HANDLE_REFERENCE, handle);
    if (!*reference) return cudaErrorInvalidResourceHandle;
    return valid ? cudaSuccess : cudaErrorInvalidValue;
}

static Status pass_on(const Reference *reference) {
    TextureSpec spec;
    if (!reference->variable || !reference->is_bound) return cudaSuccess;
    // The settings need only make sense together by the next launch, which reports it if they
    // don't.
    (void)texture_spec_of(&reference->resource, reference->is_surface ? NULL : &reference->sampling,
                          &spec);
    return reference_bind_later(reference->handle, reference->device, reference->variable, &spec);
}

// The body of a function that evaluates `action`, which may use `reference`, if the handle and the
// other arguments are valid.
#define WITH(handle, valid, action)                                                                \
    Reference *reference;                                                                          \
    Status status;                                                                                 \
    return STARTED((status = resolve(handle, valid, &reference)) ? status : (action))
#define SET(handle, valid, action) WITH(handle, valid, (action, pass_on(reference)))
#define GET(handle, valid, action) WITH(handle, valid, (action, (Status)cudaSuccess))

// Linear and pitched memory keep their address and format in the same place; an array has its own.
static void set_memory(Reference *reference, CUresourcetype type, CUdeviceptr address,
                       size_t width) {
    reference->is_bound = address && width;
    reference->resource.resType = type;
    reference->resource.res.pitch2D.devPtr = address;
    reference->resource.res.pitch2D.width = width; // a linear resource's size
}

static void set_format(Reference *reference, CUarray_format format, unsigned channels) {
    reference->resource.res.linear.format = format;
    reference->resource.res.linear.numChannels = channels;
}

static void set_plane(Reference *reference, const CUDA_ARRAY_DESCRIPTOR *shape, CUdeviceptr address,
                      size_t pitch) {
    set_memory(reference, CU_RESOURCE_TYPE_PITCH2D, address, shape->Width);
    set_format(reference, shape->Format, shape->NumChannels);
    reference->resource.res.pitch2D.height = shape->Height;
    reference->resource.res.pitch2D.pitchInBytes = pitch;
}

static CUresult set_array(const void *handle, CUarray array) {
    CUDA_ARRAY3D_DESCRIPTOR shape = {0};
    SET(handle, array_shape(&shape, array) == cudaSuccess,
        (set_memory(reference, CU_RESOURCE_TYPE_ARRAY, (uintptr_t)array, 1),
         set_format(reference, shape.Format, shape.NumChannels)));
}

static CUresult get_array(CUarray *array, const void *handle) {
    GET(handle, array,
        *array = reference->resource.resType == CU_RESOURCE_TYPE_ARRAY
                     ? reference->resource.res.array.hArray
                     : NULL);
}

static Status destroy(CUtexref handle) {
    Reference *reference;
    TRY(resolve(handle, true, &reference));
    if (!reference->variable) release(reference);
    return cudaSuccess;
}

CUresult cuModuleGetTexRef(CUtexref *texture, CUmodule module, const char *name) {
    return IN_CONTEXT(find(texture, module, name, false));
}
CUresult cuModuleGetSurfRef(CUsurfref *surface, CUmodule module, const char *name) {
    return IN_CONTEXT(find(surface, module, name, true));
}
CUresult cuTexRefCreate(CUtexref *texture) { return IN_CONTEXT(create(NULL, 0, false, texture)); }
CUresult cuTexRefDestroy(CUtexref texture) { return STARTED(destroy(texture)); }

CUresult cuTexRefSetArray(CUtexref texture, CUarray array, unsigned flags) {
    return flags <= CU_TRSA_OVERRIDE_FORMAT ? set_array(texture, array) : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuSurfRefSetArray(CUsurfref surface, CUarray array, unsigned flags) {
    return flags ? CUDA_ERROR_INVALID_VALUE : set_array(surface, array);
}
CUresult cuTexRefGetArray(CUarray *array, CUtexref texture) { return get_array(array, texture); }
CUresult cuSurfRefGetArray(CUarray *array, CUsurfref surface) { return get_array(array, surface); }

CUresult cuTexRefSetAddress(size_t *offset, CUtexref texture, CUdeviceptr address, size_t bytes) {
    if (offset) *offset = 0;
    SET(texture, true, set_memory(reference, CU_RESOURCE_TYPE_LINEAR, address, bytes));
}

CUresult cuTexRefSetAddress2D(CUtexref texture, const CUDA_ARRAY_DESCRIPTOR *shape,
                              CUdeviceptr address, size_t pitch) {
    SET(texture, shape, set_plane(reference, shape, address, pitch));
}
CUresult cuTexRefSetFormat(CUtexref texture, CUarray_format format, int channels) {
    SET(texture, channels > 0 && channels <= 4, set_format(reference, format, (unsigned)channels));
}
CUresult cuTexRefSetAddressMode(CUtexref texture, int axis, CUaddress_mode mode) {
    SET(texture, axis >= 0 && axis < 3, reference->sampling.addressMode[axis] = mode);
}
CUresult cuTexRefSetFilterMode(CUtexref texture, CUfilter_mode mode) {
    SET(texture, true, reference->sampling.filterMode = mode);
}
CUresult cuTexRefSetFlags(CUtexref texture, unsigned flags) {
    SET(texture, true, reference->sampling.flags = flags);
}
CUresult cuTexRefSetBorderColor(CUtexref texture, float *colour) {
    SET(texture, colour, memcpy(reference->sampling.borderColor, colour, 4 * sizeof *colour));
}

CUresult cuTexRefGetBorderColor(float *colour, CUtexref texture) {
    GET(texture, colour, memcpy(colour, reference->sampling.borderColor, 4 * sizeof *colour));
}
CUresult cuTexRefGetAddress(CUdeviceptr *address, CUtexref texture) {
    GET(texture, address, *address = reference->resource.res.linear.devPtr);
}
CUresult cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref texture) {
    GET(texture, format && channels,
        (*format = reference->resource.res.linear.format,
         *channels = (int)reference->resource.res.linear.numChannels));
}
CUresult cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref texture, int axis) {
    GET(texture, mode && axis >= 0 && axis < 3, *mode = reference->sampling.addressMode[axis]);
}
CUresult cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref texture) {
    GET(texture, mode, *mode = reference->sampling.filterMode);
}
CUresult cuTexRefGetFlags(unsigned *flags, CUtexref texture) {
    GET(texture, flags, *flags = reference->sampling.flags);
}

// Every reference is always available to its module's kernels.
CUresult cuParamSetTexRef(CUfunction function, int unit, CUtexref texture) {
    GET(texture, function && unit == CU_PARAM_TR_DEFAULT, (void)reference);
}
