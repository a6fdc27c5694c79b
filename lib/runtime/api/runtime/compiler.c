// The functions that a CUDA compiler's generated host code calls. Before main, that code registers
// each object file's device code, and the host address of every kernel and variable in it. For
// kernel<<<grid, block>>>(...) it pushes the configuration and calls the kernel's stub, which pops
// it and calls cudaLaunchKernel. The launch functions that CUDA has removed share that stack.
#include "runtime/api/runtime/api.h"
#include "runtime/work/launches.h"

#define WRAPPER_MAGIC 0x466243b1
enum { MOST_NESTED_LAUNCHES = 16, OLD_PARAMETER_BYTES = 4096 };

// How an object file holds its device code.
typedef struct {
    int magic, version;
    const char *image;
    const void *unused;
} Wrapper;

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} Configuration;

// A launch's arguments may themselves launch kernels.
static _Thread_local Configuration configurations[MOST_NESTED_LAUNCHES];
static _Thread_local size_t depth;
static _Thread_local unsigned char old_parameters[OLD_PARAMETER_BYTES];

EXPORT void **__cudaRegisterFatBinary(const Wrapper *wrapper) {
    Module *module = NULL;
    API(registry_add_module(wrapper && wrapper->magic == WRAPPER_MAGIC ? wrapper->image : NULL,
                            &module));
    return (void **)module;
}

EXPORT void __cudaRegisterFatBinaryEnd(Module *module) { LOCKED(registry_finish_module(module)); }
EXPORT void __cudaUnregisterFatBinary(Module *module) { LOCKED(registry_remove_module(module)); }

// Every CUDA object refers to this, so that a link with only the CUDA toolkit's runtime fails.
EXPORT void coclRuntimeIsRequired(void) {}

// These functions have further parameters, which say nothing that the image doesn't.
EXPORT void __cudaRegisterFunction(Module *module, const void *stub, const char *unused,
                                   const char *name) {
    (void)unused;
    LOCKED(registry_add_symbol(module, stub, name, true));
}

EXPORT void __cudaRegisterVar(Module *module, void *shadow, const char *unused, const char *name) {
    (void)unused;
    LOCKED(registry_add_symbol(module, shadow, name, false));
}

// Only nvcc emits the next two. Its kernels can't run, but its host code must not crash first.
EXPORT void __cudaRegisterManagedVar(Module *module, void **pointer, const char *unused,
                                     const char *name, int is_extern, size_t size) {
    (void)unused, (void)is_extern;
    *pointer = calloc(1, size);
    LOCKED(registry_add_symbol(module, *pointer, name, false));
}

EXPORT char __cudaInitModule(Module *module) { return (char)(module != NULL); }

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
    if (depth == MOST_NESTED_LAUNCHES) return record_error(cudaErrorInvalidConfiguration);
    if (!stream && this_thread.per_thread_default) stream = cudaStreamPerThread;
    configurations[depth++] = (Configuration){grid, block, sharedBytes, stream};
    return cudaSuccess;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream) {
    // Clang's stubs ignore the status, so an empty grid makes their launch fail.
    bool is_missing = depth == 0;
    Configuration top = is_missing ? (Configuration){0} : configurations[--depth];
    *grid = top.grid;
    *block = top.block;
    *sharedBytes = top.shared_bytes;
    *(cudaStream_t *)stream = top.stream;
    return record_error(is_missing ? cudaErrorMissingConfiguration : cudaSuccess);
}

// CUDA 13's stubs look a kernel up once and launch it by its handle. The stub's address serves.
EXPORT cudaError_t __cudaGetKernel(cudaKernel_t *kernel, const void *stub) {
    *kernel = (cudaKernel_t)stub;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
    return __cudaPushCallConfiguration(grid, block, sharedBytes, stream);
}

cudaError_t cudaSetupArgument(const void *argument, size_t size, size_t offset) {
    if (depth == 0) return record_error(cudaErrorMissingConfiguration);
    if (!argument || !range_contains(0, sizeof old_parameters, offset, size))
        return record_error(cudaErrorInvalidValue);
    memcpy(old_parameters + offset, argument, size);
    return cudaSuccess;
}

cudaError_t cudaLaunch(const void *function) {
    Configuration top;
    size_t size = sizeof old_parameters;
    void *extra[] = {(void *)EXTRA_BUFFER, old_parameters, (void *)EXTRA_SIZE, &size,
                     (void *)EXTRA_END};
    TRY(__cudaPopCallConfiguration(&top.grid, &top.block, &top.shared_bytes, (void *)&top.stream));
    Launch shape = {.grid = top.grid, .block = top.block, .dynamic_bytes = top.shared_bytes};
    return API(launch_submit(function, &shape, NULL, extra, top.stream));
}
