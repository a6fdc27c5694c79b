// The driver API's functions that launch a kernel or ask about one. A CUfunction is the handle of a
// kernel in a loaded module. The launch functions from before CUDA 4, which PyCUDA still binds, are
// at the end.
#include "runtime/api/driver/face.h"
#include "runtime/launch/attributes.h"
#include "runtime/work/launches.h"

static Status launch(CUfunction function, dim3 grid, dim3 block, unsigned shared_bytes,
                     CUstream stream, void **parameters, void **extra) {
    Launch shape = {.grid = grid, .block = block, .dynamic_bytes = shared_bytes};
    return launch_submit(function, &shape, parameters, extra, stream);
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void **parameters, void **extra) {
    dim3 grid = {grid_x, grid_y, grid_z}, block = {block_x, block_y, block_z};
    return ON_STREAM(stream,
                     launch(function, grid, block, shared_bytes, stream, parameters, extra));
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared_bytes, CUstream stream,
                                   void **parameters) {
    dim3 grid = {grid_x, grid_y, grid_z}, block = {block_x, block_y, block_z};
    return ON_STREAM(
        stream, launch_submit_cooperative(function, grid, block, parameters, shared_bytes, stream));
}

static cudaLaunchConfig_t config_of(const CUlaunchConfig *given) {
    return (cudaLaunchConfig_t) {
        {given->gridDimX, given->gridDimY, given->gridDimZ},
            {given->blockDimX, given->blockDimY, given->blockDimZ}, given->sharedMemBytes,
            given->hStream, TWIN(cudaLaunchAttribute, given->attrs)
        , given->numAttrs
    };
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **parameters,
                          void **extra) {
    if (!config) return CUDA_ERROR_INVALID_VALUE;
    cudaLaunchConfig_t twin = config_of(config);
    return ON_STREAM(twin.stream, launch_submit_configured(&twin, function, parameters, extra));
}

static Status get_attribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    struct cudaFuncAttributes all;
    REQUIRE(value && (unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX);
    TRY(kernel_attributes(&all, function));
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = all.maxThreadsPerBlock,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)all.sharedSizeBytes,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = (int)all.constSizeBytes,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = (int)all.localSizeBytes,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = all.numRegs,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = all.ptxVersion,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = all.binaryVersion,
        [CU_FUNC_ATTRIBUTE_CACHE_MODE_CA] = all.cacheModeCA,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = all.maxDynamicSharedSizeBytes,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = all.preferredShmemCarveout,
    };
    *value = values[attribute];
    return cudaSuccess;
}

// A block's dynamic shared memory comes from the function if there is one.
typedef struct {
    CUoccupancyB2DSize function;
    size_t bytes;
} SharedBytes;

static size_t shared_bytes_for(void *data, int block_size) {
    const SharedBytes *shared = data;
    return shared->function ? shared->function(block_size) : shared->bytes;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    return STARTED(get_attribute(value, attribute, function));
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    return STARTED(kernel_set_attribute(function, (enum cudaFuncAttribute)attribute, value));
}
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
    return STARTED(kernel_set_cache_config(function, (enum cudaFuncCache)config));
}
CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config) {
    return STARTED(kernel_set_bank_size(function, (enum cudaSharedMemConfig)config));
}
CUresult cuFuncGetName(const char **name, CUfunction function) {
    return STARTED(kernel_name(name, function));
}
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *bytes) {
    return STARTED(kernel_parameter(function, index, offset, bytes));
}
// Every function is ready for any use as soon as it has a handle.
CUresult cuFuncLoad(CUfunction function) {
    return STARTED(kernel_handle(&(CUfunction){NULL}, function));
}
CUresult cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction function) {
    if (!state) return CUDA_ERROR_INVALID_VALUE;
    *state = CU_FUNCTION_LOADING_STATE_LOADED;
    return cuFuncLoad(function);
}

// A library's kernel is its own function, on every device.

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
    return IN_CONTEXT(kernel_handle(function, kernel));
}
CUresult cuKernelGetName(const char **name, CUkernel kernel) {
    return STARTED(kernel_name(name, kernel));
}
CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *bytes) {
    return STARTED(kernel_parameter(kernel, index, offset, bytes));
}
CUresult cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                              CUdevice device) {
    return FOR_DEVICE(device, get_attribute(value, attribute, (CUfunction)kernel));
}
CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel,
                              CUdevice device) {
    return FOR_DEVICE(device,
                      kernel_set_attribute(kernel, (enum cudaFuncAttribute)attribute, value));
}
CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice device) {
    return FOR_DEVICE(device, kernel_set_cache_config(kernel, (enum cudaFuncCache)config));
}

// Occupancy

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                     int block_size, size_t shared_bytes) {
    return IN_CONTEXT(kernel_occupancy(blocks, function, block_size, shared_bytes, 0));
}
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                              int block_size, size_t shared_bytes,
                                                              unsigned flags) {
    return IN_CONTEXT(kernel_occupancy(blocks, function, block_size, shared_bytes, flags));
}
CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t *shared_bytes, CUfunction function,
                                                 int blocks, int block_size) {
    return IN_CONTEXT(kernel_available_shared(shared_bytes, function, blocks, block_size));
}
CUresult cuOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, CUfunction function,
                                          CUoccupancyB2DSize shared_bytes_of, size_t shared_bytes,
                                          int block_limit) {
    return cuOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function,
                                                     shared_bytes_of, shared_bytes, block_limit, 0);
}
CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size,
                                                   CUfunction function,
                                                   CUoccupancyB2DSize shared_bytes_of,
                                                   size_t shared_bytes, int block_limit,
                                                   unsigned flags) {
    SharedBytes shared = {shared_bytes_of, shared_bytes};
    if (block_limit < 0) return CUDA_ERROR_INVALID_VALUE;
    return IN_CONTEXT(kernel_best_block(grid_size, block_size, function, shared_bytes_for, &shared,
                                        block_limit, flags));
}
CUresult cuOccupancyMaxPotentialClusterSize(int *blocks, CUfunction function,
                                            const CUlaunchConfig *config) {
    if (!config) return CUDA_ERROR_INVALID_VALUE;
    cudaLaunchConfig_t twin = config_of(config);
    return IN_CONTEXT(launch_largest_cluster(blocks, function, &twin));
}
CUresult cuOccupancyMaxActiveClusters(int *clusters, CUfunction function,
                                      const CUlaunchConfig *config) {
    if (!config) return CUDA_ERROR_INVALID_VALUE;
    cudaLaunchConfig_t twin = config_of(config);
    return IN_CONTEXT(launch_resident_clusters(clusters, function, &twin));
}

// Before CUDA 4, a launch's shape and parameters were set on its function one call at a time.

enum { OLD_PARAMETER_BYTES = 4096 };

typedef struct {
    Link link;
    CUfunction function;
    dim3 block;
    unsigned shared_bytes, parameter_bytes;
    unsigned char parameters[OLD_PARAMETER_BYTES];
} OldLaunch;

static List old_launches;

static void forget_unloaded(void) {
    for (Link *link = old_launches.first, *next; link; link = next) {
        OldLaunch *old = ITEM(link, OldLaunch, link);
        next = link->next;
        if (handle_object(HANDLE_FUNCTION, old->function)) continue;
        list_remove(link);
        free(old);
    }
}

// Copies bytes into a function's settings, or out of them.
static Status exchange(CUfunction handle, size_t offset, void *bytes, size_t size, bool write) {
    Function *function;
    TRY(function_resolve(handle, &function));
    OldLaunch *found = NULL;
    FOR_EACH(OldLaunch, old, old_launches, link) {
        if (old->function == handle) found = old;
    }
    if (!found) forget_unloaded();
    if (!found && !(found = calloc(1, sizeof *found))) return cudaErrorMemoryAllocation;
    found->function = handle;
    list_append(&old_launches, &found->link);
    memcpy(write ? (char *)found + offset : bytes, write ? bytes : (char *)found + offset, size);
    return cudaSuccess;
}

#define SET(field, value)                                                                          \
    STARTED(exchange(function, offsetof(OldLaunch, field), &(value), sizeof(value), true))

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
    dim3 block = {(unsigned)x, (unsigned)y, (unsigned)z};
    return x > 0 && y > 0 && z > 0 ? SET(block, block) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuFuncSetSharedSize(CUfunction function, unsigned bytes) {
    return SET(shared_bytes, bytes);
}
CUresult cuParamSetSize(CUfunction function, unsigned bytes) {
    return bytes <= OLD_PARAMETER_BYTES ? SET(parameter_bytes, bytes) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuParamSetv(CUfunction function, int offset, void *value, unsigned bytes) {
    if (!value || !range_contains(0, OLD_PARAMETER_BYTES, (Address)offset, bytes))
        return CUDA_ERROR_INVALID_VALUE;
    return STARTED(
        exchange(function, offsetof(OldLaunch, parameters) + (size_t)offset, value, bytes, true));
}

CUresult cuParamSeti(CUfunction function, int offset, unsigned value) {
    return cuParamSetv(function, offset, &value, sizeof value);
}
CUresult cuParamSetf(CUfunction function, int offset, float value) {
    return cuParamSetv(function, offset, &value, sizeof value);
}

static Status launch_as_set(CUfunction function, int width, int height, CUstream stream) {
    OldLaunch old = {0};
    TRY(exchange(function, 0, &old, sizeof old, false));
    size_t size = old.parameter_bytes;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, old.parameters, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &size, CU_LAUNCH_PARAM_END};
    return launch(function, (dim3){(unsigned)width, (unsigned)height, 1}, old.block,
                  old.shared_bytes, stream, NULL, extra);
}

CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
    return ON_STREAM(stream, launch_as_set(function, width, height, stream));
}
CUresult cuLaunchGrid(CUfunction function, int width, int height) {
    return cuLaunchGridAsync(function, width, height, NULL);
}
CUresult cuLaunch(CUfunction function) { return cuLaunchGrid(function, 1, 1); }
