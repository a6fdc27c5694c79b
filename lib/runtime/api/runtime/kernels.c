// The runtime API's functions that launch a kernel or ask about one. A program names a kernel by
// the address of its stub, the host function that the compiler emits in its place. A launch with
// <<<>>> arrives here too, by way of compiler.c.
#include "runtime/api/runtime/api.h"
#include "runtime/launch/attributes.h"
#include "runtime/work/launches.h"

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
    return API(launch_submit(function,
                             &(Launch){.grid = grid, .block = block, .dynamic_bytes = sharedBytes},
                             arguments, NULL, stream));
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t sharedBytes, cudaStream_t stream) {
    return API(launch_submit_cooperative(function, grid, block, arguments, sharedBytes, stream));
}

// Attributes that only tune a launch, or let it start early, can be ignored.
static Status check_attribute(const cudaLaunchAttribute *attribute) {
    const cudaLaunchAttributeValue *value = &attribute->val;
    switch (attribute->id) {
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributeCooperative:
    case cudaLaunchAttributeAccessPolicyWindow:
    case cudaLaunchAttributeClusterSchedulingPolicyPreference:
    case cudaLaunchAttributeProgrammaticStreamSerialization:
    case cudaLaunchAttributePriority:
    case cudaLaunchAttributeMemSyncDomainMap:
    case cudaLaunchAttributeMemSyncDomain:
    case cudaLaunchAttributePreferredSharedMemoryCarveout: return cudaSuccess;
    case cudaLaunchAttributeClusterDimension:
        return (value->clusterDim.x | value->clusterDim.y | value->clusterDim.z) > 1
                   ? cudaErrorInvalidClusterSize
                   : cudaSuccess;
    default: return cudaErrorNotSupported;
    }
}

static Status check_config(const cudaLaunchConfig_t *config) {
    REQUIRE(config && (config->attrs || !config->numAttrs));
    for (unsigned i = 0; i < config->numAttrs; i++) TRY(check_attribute(&config->attrs[i]));
    return cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *function,
                                void **arguments) {
    TRY(record_error(check_config(config)));
    for (unsigned i = 0; i < config->numAttrs; i++)
        if (config->attrs[i].id == cudaLaunchAttributeCooperative &&
            config->attrs[i].val.cooperative)
            return cudaLaunchCooperativeKernel(function, config->gridDim, config->blockDim,
                                               arguments, config->dynamicSmemBytes, config->stream);
    return cudaLaunchKernel(function, config->gridDim, config->blockDim, arguments,
                            config->dynamicSmemBytes, config->stream);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function) {
    return API(kernel_attributes(attributes, function));
}

cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute,
                                 int value) {
    return API(kernel_set_attribute(function, attribute, value));
}

cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache config) {
    return API(kernel_set_cache_config(function, config));
}
cudaError_t cudaFuncSetSharedMemConfig(const void *function, enum cudaSharedMemConfig config) {
    return API(kernel_set_bank_size(function, config));
}

static Status get_name(const char **name, const void *host) {
    Function *function;
    REQUIRE(name);
    TRY(registry_function(host, &function));
    *name = function->kernel->name;
    return cudaSuccess;
}

cudaError_t cudaFuncGetName(const char **name, const void *function) {
    return API(get_name(name, function));
}

static Status get_parameter(const void *host, size_t index, size_t *offset, size_t *size) {
    Function *function;
    TRY(registry_function(host, &function));
    REQUIRE(offset && index < function->kernel->parameter_count);
    *offset = function->kernel->parameters[index].offset;
    if (size) *size = function->kernel->parameters[index].size;
    return cudaSuccess;
}

cudaError_t cudaFuncGetParamInfo(const void *function, size_t index, size_t *offset, size_t *size) {
    return API(get_parameter(function, index, offset, size));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                          int blockSize, size_t sharedBytes) {
    return API(kernel_occupancy(blocks, function, blockSize, sharedBytes, 0));
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *function, int blockSize, size_t sharedBytes, unsigned flags) {
    return API(kernel_occupancy(blocks, function, blockSize, sharedBytes, flags));
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *function,
                                                      int blocks, int blockSize) {
    return API(kernel_available_shared(sharedBytes, function, blocks, blockSize));
}

cudaError_t coclBestBlockSize(int *gridSize, int *blockSize, const void *function,
                              SharedBytesOf sharedBytes, void *data, int limit, unsigned flags) {
    return API(kernel_best_block(gridSize, blockSize, function, sharedBytes, data, limit, flags));
}
