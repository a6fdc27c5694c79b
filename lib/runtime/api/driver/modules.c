// The driver API's functions for modules and libraries, which are device code that a program loads
// while it runs (work/loaded.h). Their kernels suit every device, so a CUkernel is a CUfunction.
#include "runtime/api/driver/face.h"
#include "runtime/work/loaded.h"

static Status load_module(CUmodule *module, ImageSource source) {
    DriverContext *context;
    TRY(context_current(&context));
    return loaded_create(module, &source, context->handle);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
    return STARTED(load_module(module, (ImageSource){.path = path}));
}
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned option_count,
                            CUjit_option *options, void **values) {
    return STARTED(load_module(
        module, (ImageSource){image, .jit = jit_arguments(option_count, options, values)}));
}
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return cuModuleLoadData(module, image);
}
CUresult cuModuleUnload(CUmodule module) { return STARTED(loaded_destroy(module, false)); }
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    return STARTED(loaded_kernel(function, module, name));
}
CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module) {
    return STARTED(loaded_kernel_count(count, module));
}
CUresult cuModuleEnumerateFunctions(CUfunction *functions, unsigned capacity, CUmodule module) {
    return STARTED(loaded_kernels(functions, capacity, module));
}
CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
    return IN_CONTEXT(loaded_variable(TWIN(void *, address), bytes, module, name, false));
}
CUresult cuFuncGetModule(CUmodule *module, CUfunction function) {
    return STARTED(loaded_owner(module, function));
}

// A kernel is built at its first launch.
CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
    if (!mode) return CUDA_ERROR_INVALID_VALUE;
    *mode = CU_MODULE_LAZY_LOADING;
    return CUDA_SUCCESS;
}

// Libraries

#define SOURCE(image, path)                                                                        \
    (&(ImageSource) {                                                                              \
        image, path, jit_arguments(jit_count, jit_options, jit_values),                            \
            TWIN(enum cudaLibraryOption, options)                                                  \
        , count                                                                                    \
    })

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *jit_options,
                           void **jit_values, unsigned jit_count, CUlibraryOption *options,
                           void **values, unsigned count) {
    (void)values;
    return STARTED(loaded_create(library, SOURCE(image, NULL), NULL));
}
CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *jit_options,
                               void **jit_values, unsigned jit_count, CUlibraryOption *options,
                               void **values, unsigned count) {
    (void)values;
    return STARTED(loaded_create(library, SOURCE(NULL, path), NULL));
}
CUresult cuLibraryUnload(CUlibrary library) { return STARTED(loaded_destroy(library, true)); }
CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name) {
    return STARTED(loaded_kernel((CUfunction *)kernel, library, name));
}
CUresult cuLibraryGetKernelCount(unsigned *count, CUlibrary library) {
    return STARTED(loaded_kernel_count(count, library));
}
CUresult cuLibraryEnumerateKernels(CUkernel *kernels, unsigned capacity, CUlibrary library) {
    return STARTED(loaded_kernels((CUfunction *)kernels, capacity, library));
}
CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *bytes, CUlibrary library,
                            const char *name) {
    return IN_CONTEXT(loaded_variable(TWIN(void *, address), bytes, library, name, false));
}
CUresult cuLibraryGetManaged(CUdeviceptr *address, size_t *bytes, CUlibrary library,
                             const char *name) {
    return STARTED(loaded_variable(TWIN(void *, address), bytes, library, name, true));
}
CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel) {
    return STARTED(loaded_owner(library, kernel));
}

static Status module_of(CUmodule *module, CUlibrary library) {
    LoadedModule *loaded;
    REQUIRE(module);
    TRY(loaded_resolve(library, &loaded));
    *module = loaded->handle;
    return cudaSuccess;
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library) {
    return IN_CONTEXT(module_of(module, library));
}
