// Loads modules and libraries and looks into them, for both the runtime API and the driver API.
#include "runtime/work/loaded.h"

static List all;

Status loaded_resolve(const void *handle, LoadedModule **loaded) {
    *loaded = handle_object(HANDLE_MODULE, handle);
    return *loaded ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static Status give_handle(void *to, const LoadedModule *loaded) {
    memcpy(to, (const void *)&loaded->handle, sizeof loaded->handle);
    return cudaSuccess;
}

static Status adopt(void *handle, const char *image, size_t limit, const void *context) {
    LoadedModule *loaded = malloc(sizeof *loaded);
    if (!loaded) return cudaErrorMemoryAllocation;
    *loaded = (LoadedModule){handle_create(HANDLE_MODULE, loaded), .context = context};
    Status status =
        loaded->handle ? module_load(image, limit, &loaded->module) : cudaErrorMemoryAllocation;
    if (status) {
        handle_destroy(loaded->handle);
        free(loaded);
        return status;
    }
    list_append(&all, &loaded->link);
    return give_handle(handle, loaded);
}

static Status load(void *handle, const char *image, size_t limit, const JitOptions *jit,
                   const void *context) {
    char *linked;
    TRY(jit_finish_image(image, limit, jit, &linked));
    Status status = adopt(handle, linked ? linked : image, linked ? SIZE_MAX : limit, context);
    free(linked);
    return status;
}

// No option changes anything: an image is always copied, and cocl has no unified functions.
static Status check_options(const ImageSource *source) {
    REQUIRE(source->options || !source->option_count);
    for (unsigned i = 0; i < source->option_count; i++)
        REQUIRE((unsigned)source->options[i] <= cudaLibraryBinaryIsPreserved);
    return cudaSuccess;
}

Status loaded_create(void *handle, const ImageSource *source, const void *context) {
    JitOptions jit;
    size_t size;
    REQUIRE(handle && (source->image || source->path));
    TRY(check_options(source));
    TRY(jit_read_options(source->jit, &jit));
    TRY(devices_start());
    if (source->image) return load(handle, source->image, SIZE_MAX, &jit, context);
    char *image = jit_read_file(source->path, &size);
    Status status = image ? load(handle, image, size, &jit, context) : cudaErrorFileNotFound;
    free(image);
    return status;
}

static void unload(LoadedModule *loaded) {
    handle_destroy(loaded->handle);
    list_remove(&loaded->link);
    if (loaded->before_unloading) loaded->before_unloading(loaded->handle);
    module_unload(loaded->module);
    free(loaded);
}

Status loaded_destroy(const void *handle, bool is_library) {
    LoadedModule *loaded;
    TRY(loaded_resolve(handle, &loaded));
    if (is_library && loaded->context) return cudaErrorInvalidResourceHandle;
    if (!is_library && !loaded->context) return cudaErrorNotPermitted;
    unload(loaded);
    return cudaSuccess;
}

void loaded_destroy_all(const void *context) {
    List doomed = {0};
    for (Link *link = all.first, *next; link; link = next) {
        next = link->next;
        if (ITEM(link, LoadedModule, link)->context != context) continue;
        list_remove(link);
        list_append(&doomed, link);
    }
    for (LoadedModule *loaded; (loaded = POP(doomed, LoadedModule, link));) unload(loaded);
}

Status loaded_owner(void *handle, const void *host) {
    Function *function;
    REQUIRE(handle);
    TRY(registry_function(host, &function));
    FOR_EACH(LoadedModule, loaded, all, link)
        if (loaded->module == function->module) return give_handle(handle, loaded);
    complain("a kernel that was linked into the program has no module or library");
    return cudaErrorNotSupported;
}

Status loaded_kernel(cudaFunction_t *kernel, const void *handle, const char *name) {
    LoadedModule *loaded;
    Function *function;
    REQUIRE(kernel && name);
    TRY(loaded_resolve(handle, &loaded));
    TRY(module_function(loaded->module, name, &function));
    *kernel = function->handle;
    return cudaSuccess;
}

Status loaded_kernel_count(unsigned *count, const void *handle) {
    LoadedModule *loaded;
    REQUIRE(count);
    TRY(loaded_resolve(handle, &loaded));
    *count = (unsigned)loaded->module->image.kernel_count;
    return cudaSuccess;
}

Status loaded_kernels(cudaFunction_t *kernels, unsigned capacity, const void *handle) {
    LoadedModule *loaded;
    REQUIRE(kernels);
    TRY(loaded_resolve(handle, &loaded));
    for (size_t i = 0; i < smaller(capacity, loaded->module->image.kernel_count); i++)
        kernels[i] = loaded->module->functions[i].handle;
    return cudaSuccess;
}

Status loaded_variable(void **pointer, size_t *size, const void *handle, const char *name,
                       bool only_managed) {
    LoadedModule *loaded;
    Device *device;
    Address address;
    size_t index;
    REQUIRE(name);
    TRY(loaded_resolve(handle, &loaded));
    TRY(device_current(&device));
    TRY(module_variable(loaded->module, name, &index));
    const ImageVariable *variable = &loaded->module->image.variables[index];
    if (only_managed && !(variable->flags & VARIABLE_MANAGED)) return cudaErrorSymbolNotFound;
    TRY(module_variable_address(loaded->module, device, index, &address));
    if (pointer) *pointer = (void *)address;
    if (size) *size = variable->size;
    return cudaSuccess;
}
