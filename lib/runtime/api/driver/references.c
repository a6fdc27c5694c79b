// The driver API's texture and surface references, which PyCUDA uses. In a module a reference is a
// variable that holds an object's handle. Its settings arrive one call at a time, so the object is
// made at the next launch.
#include "runtime/api/driver/face.h"

typedef struct {
    Link link, changed;
    void *handle;
    CUmodule module;
    CUdeviceptr variable; // or 0, from cuTexRefCreate
    bool is_surface, is_bound;
    CUDA_RESOURCE_DESC resource;
    CUDA_TEXTURE_DESC sampling;
    unsigned long long object;
} Reference;

static List references, changed;
static atomic_bool any_changed;

static Status create(CUmodule module, CUdeviceptr variable, bool is_surface, void *result) {
    REQUIRE(result);
    Reference *found = NULL;
    FOR_EACH(Reference, reference, references, link) {
        if (variable && reference->variable == variable) found = reference;
    }
    if (!found && (found = malloc(sizeof *found))) {
        *found = (Reference){.handle = handle_create(HANDLE_REFERENCE, found),
                             module,
                             variable,
                             is_surface,
                             .resource.res.linear = {0, CU_AD_FORMAT_FLOAT, 1, 0}};
        list_append(&references, &found->link);
    }
    if (!found || !found->handle) return cudaErrorMemoryAllocation;
    *(void **)result = found->handle;
    return cudaSuccess;
}

static Status find(void *result, CUmodule module, const char *name, bool is_surface) {
    CUdeviceptr variable;
    size_t bytes;
    TRY(loaded_variable(module, name, &variable, &bytes));
    return bytes < sizeof(CUtexObject) ? cudaErrorSymbolNotFound
                                       : create(module, variable, is_surface, result);
}

// Unlocks.
static void destroy_object(unsigned long long object, bool is_surface) {
    if (!object) return;
    runtime_unlock();
    (is_surface ? cudaDestroySurfaceObject : cudaDestroyTextureObject)(object);
    runtime_lock();
}

static void release(Reference *reference) {
    list_remove(&reference->link);
    list_remove(&reference->changed);
    handle_destroy(reference->handle);
    destroy_object(reference->object, reference->is_surface);
    free(reference);
}

void references_forget(CUmodule module) {
    for (Link *link = references.first; link;) {
        Reference *reference = ITEM(link, Reference, link);
        bool goes = reference->module == module;
        if (goes) release(reference);
        link = goes ? references.first : link->next;
    }
}

// Unlocks.
static Status bind(Reference *reference) {
    Reference settings = *reference;
    unsigned long long object = 0;
    runtime_unlock();
    Status status =
        object_create(&settings.resource, settings.is_surface ? NULL : &settings.sampling, &object);
    // Kernels that are queued in any stream must still find the old object.
    if (!status) status = cudaDeviceSynchronize();
    if (!status)
        status = cudaMemcpy(pointer_of(settings.variable), &object, sizeof object,
                            cudaMemcpyHostToDevice);
    if (!status) status = cudaDeviceSynchronize();
    runtime_lock();
    reference = handle_object(HANDLE_REFERENCE, settings.handle);
    if (reference && !status) reference->object = object;
    destroy_object(reference && !status ? settings.object : object, settings.is_surface);
    return status;
}

static Status bind_changed(void) {
    for (Reference *reference; (reference = POP(changed, Reference, changed));)
        TRY(bind(reference));
    any_changed = false;
    return cudaSuccess;
}

Status references_bind(void) { return any_changed ? LOCKED(bind_changed()) : cudaSuccess; }

// Checks a handle and other arguments. Only the thread that sets a reference may use it meanwhile.
static Status resolve(const void *handle, bool valid, bool changes, Reference **reference) {
    *reference = handle_object(HANDLE_REFERENCE, handle);
    if (!*reference) return cudaErrorInvalidResourceHandle;
    REQUIRE(valid);
    if (changes && (*reference)->variable && (*reference)->is_bound) {
        list_append(&changed, &(*reference)->changed);
        any_changed = true;
    }
    return cudaSuccess;
}

// Evaluates `action`, which may use `reference`, if the arguments are valid.
#define WITH(handle, valid, changes, action)                                                       \
    Reference *reference = NULL;                                                                   \
    CUresult result = STARTED(LOCKED(resolve(handle, valid, false, &reference)));                  \
    if (result) return result;                                                                     \
    action;                                                                                        \
    return STARTED(LOCKED(resolve(handle, true, changes, &reference)))
#define SET(handle, valid, action) WITH(handle, valid, true, action)
#define GET(handle, valid, action) WITH(handle, valid, false, action)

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
    CUDA_ARRAY3D_DESCRIPTOR shape;
    bool valid = cuArray3DGetDescriptor(&shape, array) == CUDA_SUCCESS;
    SET(handle, valid,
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
    TRY(resolve(handle, true, false, &reference));
    if (!reference->variable) release(reference);
    return cudaSuccess;
}

CUresult cuModuleGetTexRef(CUtexref *texture, CUmodule module, const char *name) {
    return IN_CONTEXT(LOCKED(find(texture, module, name, false)));
}
CUresult cuModuleGetSurfRef(CUsurfref *surface, CUmodule module, const char *name) {
    return IN_CONTEXT(LOCKED(find(surface, module, name, true)));
}
CUresult cuTexRefCreate(CUtexref *texture) {
    return IN_CONTEXT(LOCKED(create(NULL, 0, false, texture)));
}
CUresult cuTexRefDestroy(CUtexref texture) { return STARTED(LOCKED(destroy(texture))); }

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
