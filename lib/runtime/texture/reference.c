// Texture and surface references, for both APIs. On the device a reference is a variable that holds
// the handle of a texture object, and to bind it is to make an object and store its handle there.
// The runtime API binds at once, with the settings in the reference's variable on the host, and a
// launch binds again if the program has changed those. The driver API's references are bound by the
// first launch after their settings change.
#include "runtime/module/module.h"
#include "runtime/texture/texture.h"

typedef struct {
    Link link;
    Device *device;
    const void *reference; // the host's variable, or the driver API's handle
    Address variable;      // only with a handle; the registry knows the others
    bool is_due;           // `spec` is newer than the object
    TextureSpec spec;
    unsigned long long object;
} ReferenceBinding;

static List bindings;

static struct cudaTextureDesc sampling_of(const struct textureReference *reference) {
    struct cudaTextureDesc sampling = {
        .filterMode = reference->filterMode,
        .readMode = reference->__readMode,
        .sRGB = reference->sRGB,
        .normalizedCoords = reference->normalized,
        .mipmapFilterMode = reference->mipmapFilterMode,
        .mipmapLevelBias = reference->mipmapLevelBias,
        .minMipmapLevelClamp = reference->minMipmapLevelClamp,
        .maxMipmapLevelClamp = reference->maxMipmapLevelClamp,
    };
    memcpy(sampling.addressMode, reference->addressMode, sizeof sampling.addressMode);
    return sampling;
}

static ReferenceBinding *binding_of(const void *reference, const Device *device) {
    FOR_EACH(ReferenceBinding, binding, bindings, link) {
        if (binding->reference == reference && binding->device == device) return binding;
    }
    return NULL;
}

static Status add(const ReferenceBinding *model, ReferenceBinding **binding) {
    if (!(*binding = malloc(sizeof **binding))) return cudaErrorMemoryAllocation;
    **binding = (ReferenceBinding){.device = model->device, model->reference, model->variable};
    list_append(&bindings, &(*binding)->link);
    return cudaSuccess;
}

// Finds a host reference's variable on the current device, and its binding there or NULL.
static Status find(const void *reference, Address *variable, ReferenceBinding **found) {
    Device *device;
    size_t size;
    TRY(device_current(&device));
    Status status = registry_variable(reference, variable, &size);
    if (status == cudaErrorInvalidSymbol || (!status && size != sizeof(cudaTextureObject_t)))
        return cudaErrorInvalidTexture;
    *found = binding_of(reference, device);
    return status;
}

static Status release(ReferenceBinding *binding) {
    ReferenceBinding gone = *binding;
    list_remove(&binding->link);
    free(binding);
    return texture_destroy(gone.object, gone.spec.is_surface);
}

Status reference_query(const void *reference, bool *is_bound) {
    Address variable;
    ReferenceBinding *binding;
    TRY(find(reference, &variable, &binding));
    *is_bound = binding != NULL;
    return cudaSuccess;
}

// Stores the object's handle in the variable, and swaps the object for the one that it replaces.
static Status install(const ReferenceBinding *wanted, unsigned long long *object) {
    // Kernels that are already queued must still see the old handle.
    streams_drain(wanted->device);
    Address variable = wanted->variable;
    ReferenceBinding *binding = binding_of(wanted->reference, wanted->device);
    if (variable && !binding) return cudaSuccess; // its module was unloaded meanwhile
    if (!variable) TRY(find(wanted->reference, &variable, &binding));
    TRY(write_now(variable, object, sizeof *object));
    if (!binding) TRY(add(wanted, &binding));
    if (!binding->is_due) binding->spec = wanted->spec;
    unsigned long long replaced = binding->object;
    binding->object = *object;
    *object = replaced;
    return cudaSuccess;
}

static Status bind(ReferenceBinding wanted) {
    unsigned long long object;
    TRY(texture_create(&wanted.spec, &object));
    Status status = install(&wanted, &object);
    Status freed = texture_destroy(object, wanted.spec.is_surface);
    return status ? status : freed;
}

Status reference_bind(const void *reference, const TextureSpec *spec) {
    ReferenceBinding binding = {.reference = reference, .spec = *spec};
    bool was_bound;
    TRY(reference_query(reference, &was_bound));
    TRY(device_current(&binding.device));
    if (!spec->is_surface) binding.spec.sampling = sampling_of(reference);
    return bind(binding);
}

Status reference_bind_later(const void *handle, Device *device, Address variable,
                            const TextureSpec *spec) {
    ReferenceBinding *binding = binding_of(handle, device);
    if (!binding) TRY(add(&(ReferenceBinding){.device = device, handle, variable}, &binding));
    binding->spec = *spec;
    binding->is_due = true;
    return cudaSuccess;
}

void reference_forget(const void *handle, const Device *device) {
    ReferenceBinding *binding = binding_of(handle, device);
    if (binding) release(binding);
}

Status reference_unbind(const void *reference) {
    Address variable;
    ReferenceBinding *binding;
    TRY(find(reference, &variable, &binding));
    return binding ? release(binding) : cudaSuccess;
}

static ReferenceBinding *first_changed(const Device *device) {
    FOR_EACH(ReferenceBinding, binding, bindings, link) {
        Address variable;
        size_t size;
        if (binding->device == device && binding->is_due) return binding;
        // The variable of a library that has been unloaded can't be read.
        if (binding->device != device || binding->variable || binding->spec.is_surface ||
            registry_variable(binding->reference, &variable, &size))
            continue;
        struct cudaTextureDesc sampling = sampling_of(binding->reference);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding.
        if (memcmp(&sampling, &binding->spec.sampling, sizeof sampling) != 0) return binding;
    }
    return NULL;
}

Status references_refresh(void) {
    if (!bindings.first) return cudaSuccess;
    Device *device;
    TRY(device_current(&device));
    for (ReferenceBinding *binding; (binding = first_changed(device));) {
        ReferenceBinding old = *binding;
        if (old.is_due) {
            binding->is_due = false;
            TRY(bind(old));
            continue;
        }
        Status status = reference_bind(old.reference, &old.spec);
        // A program may free what a reference is bound to, once it has no more use for it.
        bool is_freed = status == cudaErrorInvalidResourceHandle || status == cudaErrorInvalidValue;
        TRY(is_freed ? reference_unbind(old.reference) : status);
    }
    return cudaSuccess;
}

void references_close(Device *device) {
    for (ReferenceBinding *binding = FIRST(bindings, ReferenceBinding, link), *next; binding;
         binding = next) {
        next = ITEM(binding->link.next, ReferenceBinding, link);
        if (binding->device != device) continue;
        list_remove(&binding->link);
        free(binding);
    }
}
