// The runtime API's functions for libraries, which are device code that a program loads while it
// runs (work/loaded.h). A kernel suits every device, so the handle of its function serves.
#include "runtime/api/runtime/api.h"
#include "runtime/work/loaded.h"

#define SOURCE(image, path)                                                                        \
    (&(ImageSource){image, path, {jitCount, jitOptions, jitValues}, options, count})

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *jitOptions, void **jitValues, unsigned jitCount,
                                enum cudaLibraryOption *options, void **values, unsigned count) {
    (void)values;
    return API(loaded_create(library, SOURCE(image, NULL), NULL));
}
cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *jitOptions, void **jitValues,
                                    unsigned jitCount, enum cudaLibraryOption *options,
                                    void **values, unsigned count) {
    (void)values;
    return API(loaded_create(library, SOURCE(NULL, path), NULL));
}
cudaError_t cudaLibraryUnload(cudaLibrary_t library) { return API(loaded_destroy(library, true)); }

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) {
    return API(loaded_kernel((cudaFunction_t *)kernel, library, name));
}
cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library) {
    return API(loaded_kernel_count(count, library));
}
cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned capacity,
                                        cudaLibrary_t library) {
    return API(loaded_kernels((cudaFunction_t *)kernels, capacity, library));
}
cudaError_t cudaLibraryGetGlobal(void **pointer, size_t *size, cudaLibrary_t library,
                                 const char *name) {
    return API(loaded_variable(pointer, size, library, name, false));
}
cudaError_t cudaLibraryGetManaged(void **pointer, size_t *size, cudaLibrary_t library,
                                  const char *name) {
    return API(loaded_variable(pointer, size, library, name, true));
}
