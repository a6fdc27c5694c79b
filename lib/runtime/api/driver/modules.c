// The driver API's functions for modules. A module is device code that a program loads while it
// runs, from an image that cocl or its NVRTC made, and whose kernels and variables it then looks up
// by name. It belongs to the context that loaded it.
#include "runtime/api/driver/face.h"

Status loaded_resolve(CUmodule handle, LoadedModule **loaded) {
    *loaded = handle_object(HANDLE_MODULE, handle);
    return *loaded ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

void loaded_unload(LoadedModule *loaded) {
    handle_destroy(loaded->handle);
    list_remove(&loaded->link);
    references_forget(loaded->handle);
    old_launches_forget(loaded->module);
    module_unload(loaded->module);
    free(loaded);
}

static Status adopt(const char *image, size_t limit, CUmodule *handle) {
    DriverContext *context;
    TRY(context_current(&context));
    LoadedModule *loaded = calloc(1, sizeof *loaded);
    if (!loaded) return cudaErrorMemoryAllocation;
    loaded->handle = handle_create(HANDLE_MODULE, loaded);
    Status status =
        loaded->handle ? module_load(image, limit, &loaded->module) : cudaErrorMemoryAllocation;
    if (status) {
        handle_destroy(loaded->handle);
        free(loaded);
        return status;
    }
    list_append(&context->modules, &loaded->link);
    *handle = loaded->handle;
    return cudaSuccess;
}

static Status load(CUmodule *handle, const char *image, size_t limit, unsigned count,
                   const CUjit_option *options, void **values) {
    JitOptions jit;
    char *linked;
    REQUIRE(handle && image);
    TRY(jit_read_options(count, options, values, &jit));
    TRY(jit_finish_image(image, limit, &jit, &linked));
    Status status = linked ? adopt(linked, SIZE_MAX, handle) : adopt(image, limit, handle);
    free(linked);
    return status;
}

static Status load_file(CUmodule *handle, const char *path) {
    size_t size;
    REQUIRE(path);
    char *image = jit_read_file(path, &size);
    Status status = image ? load(handle, image, size, 0, NULL, NULL) : cudaErrorFileNotFound;
    free(image);
    return status;
}

static Status unload(CUmodule handle) {
    LoadedModule *loaded;
    TRY(loaded_resolve(handle, &loaded));
    loaded_unload(loaded);
    return cudaSuccess;
}

static Status get_function(CUfunction *result, CUmodule handle, const char *name) {
    LoadedModule *loaded;
    Function *function;
    REQUIRE(result && name);
    TRY(loaded_resolve(handle, &loaded));
    TRY(module_function(loaded->module, name, &function));
    *result = function->handle;
    return cudaSuccess;
}

Status loaded_variable(CUmodule handle, const char *name, CUdeviceptr *address, size_t *bytes) {
    LoadedModule *loaded;
    Device *device;
    Address found;
    size_t index;
    REQUIRE(name);
    TRY(loaded_resolve(handle, &loaded));
    TRY(device_current(&device));
    TRY(module_variable(loaded->module, name, &index));
    TRY(module_variable_address(loaded->module, device, index, &found));
    if (address) *address = found;
    if (bytes) *bytes = loaded->module->image.variables[index].size;
    return cudaSuccess;
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
    return IN_CONTEXT(load_file(module, path));
}
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned option_count,
                            CUjit_option *options, void **values) {
    return IN_CONTEXT(load(module, image, SIZE_MAX, option_count, options, values));
}
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return cuModuleLoadData(module, image);
}
CUresult cuModuleUnload(CUmodule module) { return STARTED(unload(module)); }
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    return STARTED(get_function(function, module, name));
}
CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
    return IN_CONTEXT(loaded_variable(module, name, address, bytes));
}
