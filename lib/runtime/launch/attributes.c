// Answers a program's questions about a kernel, for both the runtime API and the driver API: the
// resources that it uses, and its occupancy, which is how many of its blocks one multiprocessor
// holds at once.
#include "runtime/launch/attributes.h"

#include "detail/multiprocessors.h"
#include "runtime/build/program.h"
#include "runtime/launch/launch.h"
#include "runtime/module/capability.h"
#include "runtime/plan/occupancy.h"

// OpenCL does not tell. This many lets a multiprocessor fill with threads.
enum { REPORTED_REGISTERS = 32 };

Status kernel_handle(cudaFunction_t *handle, const void *host) {
    Function *function;
    REQUIRE(handle);
    TRY(registry_function(host, &function));
    *handle = function->handle;
    return cudaSuccess;
}

Status kernel_name(const char **name, const void *host) {
    Function *function;
    REQUIRE(name);
    TRY(registry_function(host, &function));
    *name = function->kernel->name;
    return cudaSuccess;
}

Status kernel_parameter(const void *host, size_t index, size_t *offset, size_t *size) {
    Function *function;
    TRY(registry_function(host, &function));
    REQUIRE(offset && index < function->kernel->parameter_count);
    *offset = function->kernel->parameters[index].offset;
    if (size) *size = function->kernel->parameters[index].size;
    return cudaSuccess;
}

Status kernel_attributes(struct cudaFuncAttributes *attributes, const void *host) {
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

Status kernel_set_attribute(const void *host, enum cudaFuncAttribute attribute, int value) {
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
    // Every cluster is one block, which any size that is allowed or preferred includes.
    case cudaFuncAttributeRequiredClusterWidth:
    case cudaFuncAttributeRequiredClusterHeight:
    case cudaFuncAttributeRequiredClusterDepth:
        return (unsigned)value > 1 ? cudaErrorInvalidClusterSize : cudaSuccess;
    case cudaFuncAttributeNonPortableClusterSizeAllowed:
    case cudaFuncAttributeClusterSchedulingPolicyPreference: return cudaSuccess;
    default: return cudaErrorInvalidValue;
    }
}

// OpenCL gives no way to act on these preferences.
static Status check_preference(const void *host, unsigned value, unsigned greatest) {
    Function *function;
    REQUIRE(value <= greatest);
    return registry_function(host, &function);
}

Status kernel_set_cache_config(const void *host, enum cudaFuncCache config) {
    return check_preference(host, config, cudaFuncCachePreferEqual);
}

Status kernel_set_bank_size(const void *host, enum cudaSharedMemConfig config) {
    return check_preference(host, config, cudaSharedMemBankSizeEightByte);
}

Status kernel_occupancy(int *blocks, const void *host, int block_size, size_t shared_bytes,
                        unsigned flags) {
    Device *device;
    Function *function;
    REQUIRE(blocks && block_size > 0 && flags <= cudaOccupancyDisableCachingOverride);
    TRY(device_current(&device));
    TRY(registry_function(host, &function));
    *blocks = (int)function_resident_blocks(function, device, (size_t)block_size, shared_bytes);
    return cudaSuccess;
}

Status kernel_available_shared(size_t *shared_bytes, const void *host, int blocks, int block_size) {
    int most;
    Function *function;
    struct cudaDeviceProp properties;
    TRY(kernel_occupancy(&most, host, block_size, 0, 0));
    TRY(registry_function(host, &function));
    REQUIRE(shared_bytes && blocks > 0 && blocks <= most);
    device_properties(&devices[this_thread.device], &properties);
    *shared_bytes = __cocl_occ_spare(function->kernel->shared_bytes, function->max_dynamic_bytes,
                                     properties.sharedMemPerMultiprocessor, blocks);
    return cudaSuccess;
}

// The callback is the program's, and may call CUDA itself.
static size_t ask(SharedBytesOf shared_bytes_of, void *data, int block_size) {
    runtime_unlock();
    size_t bytes = shared_bytes_of(data, block_size);
    runtime_lock();
    return bytes;
}

Status kernel_best_block(int *grid_size, int *block_size, const void *host,
                         SharedBytesOf shared_bytes_of, void *data, int limit, unsigned flags) {
    struct cudaFuncAttributes attributes;
    struct cudaDeviceProp properties;
    REQUIRE(grid_size && block_size);
    TRY(kernel_attributes(&attributes, host));
    probe_units(&devices[this_thread.device]);
    device_properties(&devices[this_thread.device], &properties);
    // A larger block runs too, but slowly.
    size_t group = round_up(devices[this_thread.device].info.group_size, WARP_SIZE);
    int largest = (int)smaller((size_t)attributes.maxThreadsPerBlock, group);
    if (limit <= 0 || limit > largest) limit = largest;
    struct __cocl_occ_search search = {.size = limit};
    while (search.size) {
        int blocks, size = search.size;
        TRY(kernel_occupancy(&blocks, host, size, ask(shared_bytes_of, data, size), flags));
        __cocl_occ_advance(&search, blocks, WARP_SIZE);
    }
    *grid_size = search.best_blocks * properties.multiProcessorCount;
    *block_size = search.best_size;
    return cudaSuccess;
}
