// Texture and surface references. On the device a reference is a variable that holds an object's
// handle. Binding makes an object from the settings in the host's variable and stores its handle;
// when a launch finds that the settings have changed, it binds again.
#include "runtime/module/module.h"
#include "runtime/texture/texture.h"

typedef struct {
    Link link;
    Device *device;
    const void *reference;
    TextureSpec spec;
    unsigned long long object;
} Binding;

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

// Finds the reference's variable on the current device, and its binding there or NULL.
static Status find(const void *reference, Address *variable, Binding **found) {
    Device *device;
    size_t size;
    TRY(device_current(&device));
    Status status = registry_variable(reference, variable, &size);
    if (status == cudaErrorInvalidSymbol || (!status && size != sizeof(cudaTextureObject_t)))
        return cudaErrorInvalidTexture;
    *found = NULL;
    FOR_EACH(Binding, binding, bindings, link) {
        if (binding->reference == reference && binding->device == device) *found = binding;
    }
    return status;
}

static Status release(Binding *binding) {
    Binding gone = *binding;
    list_remove(&binding->link);
    free(binding);
    return texture_destroy(gone.object, gone.spec.is_surface);
}

Status reference_query(const void *reference, bool *is_bound) {
    Address variable;
    Binding *binding;
    TRY(find(reference, &variable, &binding));
    *is_bound = binding != NULL;
    return cudaSuccess;
}

// Kernels that are already queued must still see the old handle.
static Status install(const Binding *wanted) {
    Address variable;
    Binding *old;
    streams_drain(wanted->device);
    TRY(find(wanted->reference, &variable, &old));
    TRY(write_now(variable, &wanted->object, sizeof wanted->object));
    Binding *binding = malloc(sizeof *binding);
    if (!binding) return cudaErrorMemoryAllocation;
    *binding = *wanted;
    list_append(&bindings, &binding->link);
    return old ? release(old) : cudaSuccess;
}

Status reference_bind(const void *reference, const TextureSpec *spec) {
    Binding binding = {.reference = reference, .spec = *spec};
    bool was_bound;
    TRY(reference_query(reference, &was_bound));
    TRY(device_current(&binding.device));
    if (!spec->is_surface) binding.spec.sampling = sampling_of(reference);
    TRY(texture_create(&binding.spec, &binding.object));
    Status status = install(&binding);
    if (status) texture_destroy(binding.object, spec->is_surface);
    return status;
}

Status reference_unbind(const void *reference) {
    Address variable;
    Binding *binding;
    TRY(find(reference, &variable, &binding));
    return binding ? release(binding) : cudaSuccess;
}

static Binding *first_changed(const Device *device) {
    FOR_EACH(Binding, binding, bindings, link) {
        Address variable;
        size_t size;
        // The variable of a library that has been unloaded can't be read.
        if (binding->device != device || binding->spec.is_surface ||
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
    for (Binding *binding; (binding = first_changed(device));) {
        Binding old = *binding;
        Status status = reference_bind(old.reference, &old.spec);
        // A program may free what a reference is bound to, once it has no more use for it.
        bool is_freed = status == cudaErrorInvalidResourceHandle || status == cudaErrorInvalidValue;
        TRY(is_freed ? reference_unbind(old.reference) : status);
    }
    return cudaSuccess;
}

void references_close(Device *device) {
    for (Binding *binding = FIRST(bindings, Binding, link), *next; binding; binding = next) {
        next = ITEM(binding->link.next, Binding, link);
        if (binding->device != device) continue;
        list_remove(&binding->link);
        free(binding);
    }
}
