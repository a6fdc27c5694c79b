// The runtime API: launches, and what can be asked of a kernel.
#include "runtime/api/runtime/api.h"
#include "runtime/module/capability.h"
#include "runtime/launch/repeat.h"
#include "runtime/texture/texture.h"

// OpenCL does not tell. This many lets a multiprocessor fill with threads.
enum { REPORTED_REGISTERS = 32 };

// Kept apart, with its large frame, from the path of a repeated launch.
__attribute__((noinline)) static Status submit(const Function *function, Launch launch,
                                               void **arguments, void **extra,
                                               cudaStream_t stream) {
    ParameterBlock block;
    TRY(launch_pack(function, arguments, extra, &block));
    launch.function = function->handle;
    launch.parameters = block.bytes;
    return operation_submit(stream, &(Operation){.kind = OPERATION_LAUNCH, .launch = launch},
                            TRANSFER_ASYNC);
}

Status launch_submit(const void *host, const Launch *shape, void **arguments, void **extra,
                     cudaStream_t stream) {
    Function *function;
    Status status;
    TRY(references_refresh());
    TRY(registry_function(host, &function));
    if (!extra && repeat_launch(function, shape, arguments, stream, &status)) return status;
    return submit(function, *shape, arguments, extra, stream);
}

cudaError_t launch_kernel(const void *function, dim3 grid, dim3 block, void **arguments,
                          void **extra, size_t shared_bytes, cudaStream_t stream) {
    return API(launch_submit(function,
                             &(Launch){.grid = grid, .block = block, .dynamic_bytes = shared_bytes},
                             arguments, extra, stream));
}

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
    return launch_kernel(function, grid, block, arguments, NULL, sharedBytes, stream);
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

static Status get_attributes(struct cudaFuncAttributes *attributes, const void *host) {
    Device *device;
    Function *function;
    REQUIRE(attributes);
    TRY(device_current(&device));
    TRY(registry_function(host, &function));
    const Image *image = &function->module->image;
    int arch = (int)function_arch(function, device);
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = function->kernel->shared_bytes,
        .localSizeBytes = function->kernel->frame_bytes,
        .maxThreadsPerBlock = (int)function_max_threads(function),
        .numRegs = REPORTED_REGISTERS,
        .ptxVersion = arch,
        .binaryVersion = arch,
        .maxDynamicSharedSizeBytes = (int)function->max_dynamic_bytes,
        .preferredShmemCarveout = function->carveout,
    };
    for (size_t i = 0; i < image->variable_count; i++)
        if (image->variables[i].flags & VARIABLE_CONSTANT)
            attributes->constSizeBytes += image->variables[i].size;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function) {
    return API(get_attributes(attributes, function));
}

static Status set_attribute(const void *host, enum cudaFuncAttribute attribute, int value) {
    Function *function;
    TRY(registry_function(host, &function));
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
        REQUIRE(value >= 0 && function->kernel->shared_bytes + (size_t)value <= MAX_SHARED_BYTES);
        function->max_dynamic_bytes = (size_t)value;
        return cudaSuccess;
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        REQUIRE(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
        function->carveout = value;
        return cudaSuccess;
    default:
        REQUIRE(attribute >= cudaFuncAttributeClusterDimMustBeSet &&
                attribute < cudaFuncAttributeMax);
        return cudaErrorNotSupported;
    }
}

cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute,
                                 int value) {
    return API(set_attribute(function, attribute, value));
}

// OpenCL gives no way to act on these preferences.
static Status check_preference(const void *host, unsigned value, unsigned greatest) {
    Function *function;
    REQUIRE(value <= greatest);
    return registry_function(host, &function);
}

cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache config) {
    return API(check_preference(function, config, cudaFuncCachePreferEqual));
}
cudaError_t cudaFuncSetSharedMemConfig(const void *function, enum cudaSharedMemConfig config) {
    return API(check_preference(function, config, cudaSharedMemBankSizeEightByte));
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

static Status count_resident_blocks(int *blocks, const void *host, int block_size,
                                    size_t shared_bytes, unsigned flags) {
    Device *device;
    Function *function;
    REQUIRE(blocks && block_size > 0 && flags <= cudaOccupancyDisableCachingOverride);
    TRY(device_current(&device));
    TRY(registry_function(host, &function));
    *blocks = (int)function_resident_blocks(function, device, (size_t)block_size, shared_bytes);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                          int blockSize, size_t sharedBytes) {
    return API(count_resident_blocks(blocks, function, blockSize, sharedBytes, 0));
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *function, int blockSize, size_t sharedBytes, unsigned flags) {
    return API(count_resident_blocks(blocks, function, blockSize, sharedBytes, flags));
}

static Status find_available_shared(size_t *shared_bytes, const void *host, int blocks,
                                    int block_size) {
    int most;
    Function *function;
    struct cudaDeviceProp properties;
    TRY(count_resident_blocks(&most, host, block_size, 0, 0));
    TRY(registry_function(host, &function));
    REQUIRE(shared_bytes && blocks > 0 && blocks <= most);
    device_properties(&devices[this_thread.device], &properties);
    size_t share = properties.sharedMemPerMultiprocessor / (size_t)blocks;
    *shared_bytes = smaller(share - smaller(share, function->kernel->shared_bytes),
                            function->max_dynamic_bytes);
    return cudaSuccess;
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *function,
                                                      int blocks, int blockSize) {
    return API(find_available_shared(sharedBytes, function, blocks, blockSize));
}
