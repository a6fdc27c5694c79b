// The occupancy calculator, which works out from descriptions of a device and a kernel how many
// blocks a multiprocessor holds at once. It needs no device. It models cocl's devices, on which
// shared memory is not rounded up, and caches, carve-outs and barriers set no limit.
#pragma once

#include <limits.h>

#include "cuda_runtime_api.h"
#include "detail/multiprocessors.h"

typedef enum cudaOccError_enum {
    CUDA_OCC_SUCCESS = 0,
    CUDA_OCC_ERROR_INVALID_INPUT = 1,
    CUDA_OCC_ERROR_UNKNOWN_DEVICE = 2
} cudaOccError;

typedef enum cudaOccPartitionedGCConfig_enum {
    PARTITIONED_GC_OFF = 0,
    PARTITIONED_GC_ON = 1,
    PARTITIONED_GC_ON_STRICT = 2
} cudaOccPartitionedGCConfig;

typedef enum cudaOccFuncShmemConfig_enum {
    FUNC_SHMEM_LIMIT_DEFAULT = 0,
    FUNC_SHMEM_LIMIT_OPTIN = 1
} cudaOccFuncShmemConfig;

typedef enum cudaOccCacheConfig_enum {
    CACHE_PREFER_NONE = 0,
    CACHE_PREFER_SHARED = 1,
    CACHE_PREFER_L1 = 2,
    CACHE_PREFER_EQUAL = 3
} cudaOccCacheConfig;

typedef enum cudaOccCarveoutConfig_enum {
    SHAREDMEM_CARVEOUT_DEFAULT = -1,
    SHAREDMEM_CARVEOUT_MAX_L1 = 0,
    SHAREDMEM_CARVEOUT_HALF = 50,
    SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;

typedef enum cudaOccLimitingFactor_enum {
    OCC_LIMIT_WARPS = 1,
    OCC_LIMIT_REGISTERS = 2,
    OCC_LIMIT_SHARED_MEMORY = 4,
    OCC_LIMIT_BLOCKS = 8,
    OCC_LIMIT_BARRIERS = 16
} cudaOccLimitingFactor;

typedef struct cudaOccDeviceProp {
    int computeMajor, computeMinor, maxThreadsPerBlock, maxThreadsPerMultiprocessor;
    int regsPerBlock, regsPerMultiprocessor, warpSize;
    size_t sharedMemPerBlock, sharedMemPerMultiprocessor;
    int numSms;
    size_t sharedMemPerBlockOptin, reservedSharedMemPerBlock;
#ifdef __cplusplus
    __COCL_HD_INLINE cudaOccDeviceProp() { __builtin_memset((void *)this, 0, sizeof *this); }
    template <class Device> __COCL_HD_INLINE cudaOccDeviceProp(const Device &device) {
        computeMajor = device.major;
        computeMinor = device.minor;
        maxThreadsPerBlock = device.maxThreadsPerBlock;
        maxThreadsPerMultiprocessor = device.maxThreadsPerMultiProcessor;
        regsPerBlock = device.regsPerBlock;
        regsPerMultiprocessor = device.regsPerMultiprocessor;
        warpSize = device.warpSize;
        sharedMemPerBlock = device.sharedMemPerBlock;
        sharedMemPerMultiprocessor = device.sharedMemPerMultiprocessor;
        numSms = device.multiProcessorCount;
        sharedMemPerBlockOptin = device.sharedMemPerBlockOptin;
        reservedSharedMemPerBlock = device.reservedSharedMemPerBlock;
    }
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
    int maxThreadsPerBlock, numRegs;
    size_t sharedSizeBytes;
    cudaOccPartitionedGCConfig partitionedGCConfig;
    cudaOccFuncShmemConfig shmemLimitConfig;
    size_t maxDynamicSharedSizeBytes;
    int numBlockBarriers;
#ifdef __cplusplus
    __COCL_HD_INLINE cudaOccFuncAttributes() { __builtin_memset((void *)this, 0, sizeof *this); }
    template <class Kernel> __COCL_HD_INLINE cudaOccFuncAttributes(const Kernel &kernel) {
        maxThreadsPerBlock = kernel.maxThreadsPerBlock;
        numRegs = kernel.numRegs;
        sharedSizeBytes = kernel.sharedSizeBytes;
        partitionedGCConfig = PARTITIONED_GC_OFF;
        shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
        maxDynamicSharedSizeBytes = kernel.maxDynamicSharedSizeBytes;
        numBlockBarriers = 1;
    }
#endif
} cudaOccFuncAttributes;

typedef struct cudaOccDeviceState {
    cudaOccCacheConfig cacheConfig;
    int carveoutConfig;
#ifdef __cplusplus
    __COCL_HD_INLINE cudaOccDeviceState() {
        cacheConfig = CACHE_PREFER_NONE;
        carveoutConfig = SHAREDMEM_CARVEOUT_DEFAULT;
    }
#endif
} cudaOccDeviceState;

typedef struct cudaOccResult {
    int activeBlocksPerMultiprocessor;
    unsigned limitingFactors;
    int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks, blockLimitBarriers;
    int allocatedRegistersPerBlock;
    size_t allocatedSharedMemPerBlock;
    cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

static __COCL_HD_INLINE int __cocl_occ_is_valid(const cudaOccDeviceProp *device,
                                                const cudaOccFuncAttributes *kernel,
                                                const cudaOccDeviceState *state) {
    return device && kernel && state && device->maxThreadsPerBlock > 0 &&
           device->maxThreadsPerMultiprocessor > 0 && device->regsPerBlock > 0 &&
           device->regsPerMultiprocessor > 0 && device->warpSize > 0 && device->sharedMemPerBlock &&
           device->sharedMemPerMultiprocessor && device->numSms > 0 &&
           kernel->maxThreadsPerBlock > 0 && kernel->numRegs >= 0;
}

static __COCL_HD_INLINE size_t __cocl_occ_most_threads(const cudaOccDeviceProp *device,
                                                       const cudaOccFuncAttributes *kernel) {
    return __cocl_occ_least((size_t)device->maxThreadsPerBlock, (size_t)kernel->maxThreadsPerBlock);
}

// The most dynamic shared memory that one block may have.
static __COCL_HD_INLINE size_t __cocl_occ_most_dynamic(const cudaOccDeviceProp *device,
                                                       const cudaOccFuncAttributes *kernel) {
    size_t most = device->sharedMemPerBlock;
    int opts_in = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN;
    if (opts_in && device->sharedMemPerBlockOptin > most) most = device->sharedMemPerBlockOptin;
    most -= __cocl_occ_least(most, kernel->sharedSizeBytes);
    return opts_in ? __cocl_occ_least(most, kernel->maxDynamicSharedSizeBytes) : most;
}

static __COCL_HD_INLINE void __cocl_occ_limit(cudaOccResult *result, int blocks,
                                              cudaOccLimitingFactor factor) {
    if (blocks > result->activeBlocksPerMultiprocessor) return;
    if (blocks < result->activeBlocksPerMultiprocessor) result->limitingFactors = 0;
    result->activeBlocksPerMultiprocessor = blocks;
    result->limitingFactors |= (unsigned)factor;
}

static __COCL_HD_INLINE cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(
    cudaOccResult *result, const cudaOccDeviceProp *device, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, int blockSize, size_t dynamicBytes) {
    const size_t register_unit = 256; // in which a warp is given them
    if (!result || !__cocl_occ_is_valid(device, kernel, state) || blockSize <= 0)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    if (device->computeMajor <= 0) return CUDA_OCC_ERROR_UNKNOWN_DEVICE;
    size_t lanes = (size_t)device->warpSize, warps = ((size_t)blockSize + lanes - 1) / lanes;
    size_t units = ((size_t)kernel->numRegs * lanes + register_unit - 1) / register_unit;
    size_t registers = warps * units * register_unit;
    size_t fixed = kernel->sharedSizeBytes + device->reservedSharedMemPerBlock;

    result->allocatedRegistersPerBlock = (int)registers;
    result->allocatedSharedMemPerBlock = fixed + dynamicBytes;
    result->partitionedGCConfig = PARTITIONED_GC_OFF;
    result->blockLimitWarps =
        __cocl_occ_fit_threads((size_t)blockSize, __cocl_occ_most_threads(device, kernel),
                               (size_t)device->maxThreadsPerMultiprocessor, lanes);
    result->blockLimitRegs = __cocl_occ_fit(registers, (size_t)device->regsPerBlock,
                                            (size_t)device->regsPerMultiprocessor);
    result->blockLimitSharedMem = __cocl_occ_fit(fixed + __cocl_occ_least(dynamicBytes, ~fixed),
                                                 fixed + __cocl_occ_most_dynamic(device, kernel),
                                                 device->sharedMemPerMultiprocessor);
    result->blockLimitBlocks =
        __cocl_multiprocessor_of(10 * device->computeMajor + device->computeMinor).blocks;
    result->blockLimitBarriers = INT_MAX;

    result->activeBlocksPerMultiprocessor = result->blockLimitWarps;
    result->limitingFactors = OCC_LIMIT_WARPS;
    __cocl_occ_limit(result, result->blockLimitRegs, OCC_LIMIT_REGISTERS);
    __cocl_occ_limit(result, result->blockLimitSharedMem, OCC_LIMIT_SHARED_MEMORY);
    __cocl_occ_limit(result, result->blockLimitBlocks, OCC_LIMIT_BLOCKS);
    return CUDA_OCC_SUCCESS;
}

static __COCL_HD_INLINE cudaOccError cudaOccAvailableDynamicSMemPerBlock(
    size_t *dynamicBytes, const cudaOccDeviceProp *device, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, int blocks, int blockSize) {
    cudaOccResult result;
    cudaOccError error =
        cudaOccMaxActiveBlocksPerMultiprocessor(&result, device, kernel, state, blockSize, 0);
    if (error) return error;
    if (!dynamicBytes || blocks <= 0 || blocks > result.activeBlocksPerMultiprocessor)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    *dynamicBytes =
        __cocl_occ_spare(result.allocatedSharedMemPerBlock, __cocl_occ_most_dynamic(device, kernel),
                         device->sharedMemPerMultiprocessor, blocks);
    return CUDA_OCC_SUCCESS;
}

typedef size_t __cocl_occ_bytes_of(void *data, int blockSize);

static __COCL_HD_INLINE cudaOccError __cocl_occ_best_block(int *gridSize, int *blockSize,
                                                           const cudaOccDeviceProp *device,
                                                           const cudaOccFuncAttributes *kernel,
                                                           const cudaOccDeviceState *state,
                                                           __cocl_occ_bytes_of *bytes_of,
                                                           void *data) {
    if (!gridSize || !blockSize || !__cocl_occ_is_valid(device, kernel, state))
        return CUDA_OCC_ERROR_INVALID_INPUT;
    struct __cocl_occ_search search = {(int)__cocl_occ_most_threads(device, kernel), 0, 0};
    while (search.size) {
        cudaOccResult result;
        cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(
            &result, device, kernel, state, search.size, bytes_of(data, search.size));
        if (error) return error;
        __cocl_occ_advance(&search, result.activeBlocksPerMultiprocessor, device->warpSize);
    }
    *gridSize = search.best_blocks * device->numSms;
    *blockSize = search.best_size;
    return CUDA_OCC_SUCCESS;
}

struct __cocl_occ_bytes {
    size_t (*of)(int);
    size_t otherwise;
};

static __COCL_HD_INLINE size_t __cocl_occ_ask(void *data, int blockSize) {
    const struct __cocl_occ_bytes *bytes = (const struct __cocl_occ_bytes *)data;
    return bytes->of ? bytes->of(blockSize) : bytes->otherwise;
}

static __COCL_HD_INLINE cudaOccError cudaOccMaxPotentialOccupancyBlockSize(
    int *gridSize, int *blockSize, const cudaOccDeviceProp *device,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state,
    size_t (*dynamicBytesOf)(int), size_t dynamicBytes) {
    struct __cocl_occ_bytes bytes = {dynamicBytesOf, dynamicBytes};
    return __cocl_occ_best_block(gridSize, blockSize, device, kernel, state, __cocl_occ_ask,
                                 &bytes);
}

#ifdef __cplusplus
extern "C++" {
static __COCL_HD_INLINE cudaOccError cudaOccMaxPotentialOccupancyBlockSize(
    int *gridSize, int *blockSize, const cudaOccDeviceProp *device,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state, size_t dynamicBytes = 0) {
    return cudaOccMaxPotentialOccupancyBlockSize(gridSize, blockSize, device, kernel, state, NULL,
                                                 dynamicBytes);
}

template <class BytesOf> static __COCL_HD_INLINE size_t __cocl_occ_call(void *data, int blockSize) {
    return (*(BytesOf *)data)(blockSize);
}

template <class BytesOf>
static __COCL_HD_INLINE cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(
    int *gridSize, int *blockSize, const cudaOccDeviceProp *device,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state, BytesOf dynamicBytesOf) {
    return __cocl_occ_best_block(gridSize, blockSize, device, kernel, state,
                                 __cocl_occ_call<BytesOf>, &dynamicBytesOf);
}
}
#endif
