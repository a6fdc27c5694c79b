// What CUDA's queries say about a device. The limits are CUDA's own on every device, because blocks
// and shared memory that an OpenCL device can't hold are made to fit at launch. Attributes are read
// from the same structure, so the two can't disagree.
#include <stdio.h>

#include "detail/multiprocessors.h"
#include "runtime/device/device.h"

enum { ATTRIBUTE_COUNT = 148 }; // as of CUDA 13

static const struct cudaDeviceProp fixed = {
    .sharedMemPerBlock = 48 * KIB,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .warpSize = WARP_SIZE,
    .memPitch = INT_MAX,
    .maxThreadsPerBlock = MAX_BLOCK_THREADS,
    .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH},
    .maxGridSize = {INT_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
    .totalConstMem = 64 * KIB,
    .textureAlignment = 256,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 256,
    .maxTexture1D = 131072,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2D = {131072, 65536},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture2DGather = {32768, 32768},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTexture3DAlt = {8192, 8192, 32768},
    .maxTexture1DMipmap = 32768,
    .maxTexture2DMipmap = {32768, 32768},
    .maxTextureCubemap = 8192,
    .maxTextureCubemapLayered = {8192, 2046},
    .maxSurfaceCubemap = 8192,
    .maxSurfaceCubemapLayered = {8192, 2046},
    .maxSurface1D = 32768,
    .maxSurface1DLayered = {32768, 2048},
    .maxSurface2D = {131072, 65536},
    .maxSurface2DLayered = {32768, 32768, 2048},
    .maxSurface3D = {16384, 16384, 16384},
    // OpenCL does not tell these, and programs divide by them.
    .memoryClockRate = 1000000,
    .memoryBusWidth = 256,
    .singleToDoublePrecisionPerfRatio = 2,
    .deviceOverlap = 1,
    .asyncEngineCount = 2,
    .concurrentKernels = 1,
    .canMapHostMemory = 1,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .cooperativeLaunch = 1,
    .hostRegisterSupported = 1,
    .hostRegisterReadOnlySupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .memoryPoolsSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
};

// The capability is left to capability_report, since a program that has seen it fixes it.
void device_properties(const Device *device, struct cudaDeviceProp *properties) {
    const DeviceInfo *info = &device->info;
    *properties = fixed;
    snprintf(properties->name, sizeof properties->name, "%s", device_title(info));
    memcpy(&properties->uuid, info->uuid, sizeof properties->uuid);
    properties->totalGlobalMem = info->memory_bytes;
    properties->multiProcessorCount = (int)info->units;
    properties->clockRate = 1000 * (info->megahertz ? (int)info->megahertz : 1000);
    properties->l2CacheSize = (int)smaller(info->cache_bytes, INT_MAX);
    properties->integrated = info->has_unified_memory;
    properties->kernelExecTimeoutEnabled = info->has_watchdog;
    properties->ECCEnabled = info->has_ecc;
    properties->pciDomainID = (int)info->pci_domain;
    properties->pciBusID = (int)info->pci_bus;
    // Devices with no PCI address still need different ones.
    properties->pciDeviceID = has_pci_address(info) ? (int)info->pci_device : device->ordinal;
    struct __cocl_multiprocessor each = __cocl_multiprocessor_of((int)info->capability);
    properties->maxThreadsPerMultiProcessor = each.threads;
    properties->maxBlocksPerMultiProcessor = each.blocks;
    properties->sharedMemPerMultiprocessor = (size_t)each.shared_kib * KIB;
    // More than the local memory is accepted but slow, so programs that adapt to the figure should
    // stay below that. But code for 7.0 and later may count on what the least such GPU has.
    size_t least = info->capability >= 70 ? (size_t)64 * KIB : fixed.sharedMemPerBlock;
    properties->sharedMemPerBlockOptin =
        larger(least, smaller(info->local_bytes, properties->sharedMemPerMultiprocessor));
}

#define FIELD(attribute, field)                                                                    \
    [attribute] = {offsetof(struct cudaDeviceProp, field), sizeof fixed.field}

// An attribute with no row describes a feature that we lack, and is 0.
static const struct {
    size_t offset, size;
} fields[ATTRIBUTE_COUNT] = {
    FIELD(cudaDevAttrMaxThreadsPerBlock, maxThreadsPerBlock),
    FIELD(cudaDevAttrMaxBlockDimX, maxThreadsDim[0]),
    FIELD(cudaDevAttrMaxBlockDimY, maxThreadsDim[1]),
    FIELD(cudaDevAttrMaxBlockDimZ, maxThreadsDim[2]),
    FIELD(cudaDevAttrMaxGridDimX, maxGridSize[0]),
    FIELD(cudaDevAttrMaxGridDimY, maxGridSize[1]),
    FIELD(cudaDevAttrMaxGridDimZ, maxGridSize[2]),
    FIELD(cudaDevAttrMaxSharedMemoryPerBlock, sharedMemPerBlock),
    FIELD(cudaDevAttrTotalConstantMemory, totalConstMem),
    FIELD(cudaDevAttrWarpSize, warpSize),
    FIELD(cudaDevAttrMaxPitch, memPitch),
    FIELD(cudaDevAttrMaxRegistersPerBlock, regsPerBlock),
    FIELD(cudaDevAttrClockRate, clockRate),
    FIELD(cudaDevAttrTextureAlignment, textureAlignment),
    FIELD(cudaDevAttrGpuOverlap, deviceOverlap),
    FIELD(cudaDevAttrMultiProcessorCount, multiProcessorCount),
    FIELD(cudaDevAttrKernelExecTimeout, kernelExecTimeoutEnabled),
    FIELD(cudaDevAttrIntegrated, integrated),
    FIELD(cudaDevAttrCanMapHostMemory, canMapHostMemory),
    FIELD(cudaDevAttrComputeMode, computeMode),
    FIELD(cudaDevAttrMaxTexture1DWidth, maxTexture1D),
    FIELD(cudaDevAttrMaxTexture2DWidth, maxTexture2D[0]),
    FIELD(cudaDevAttrMaxTexture2DHeight, maxTexture2D[1]),
    FIELD(cudaDevAttrMaxTexture3DWidth, maxTexture3D[0]),
    FIELD(cudaDevAttrMaxTexture3DHeight, maxTexture3D[1]),
    FIELD(cudaDevAttrMaxTexture3DDepth, maxTexture3D[2]),
    FIELD(cudaDevAttrMaxTexture2DLayeredWidth, maxTexture2DLayered[0]),
    FIELD(cudaDevAttrMaxTexture2DLayeredHeight, maxTexture2DLayered[1]),
    FIELD(cudaDevAttrMaxTexture2DLayeredLayers, maxTexture2DLayered[2]),
    FIELD(cudaDevAttrSurfaceAlignment, surfaceAlignment),
    FIELD(cudaDevAttrConcurrentKernels, concurrentKernels),
    FIELD(cudaDevAttrEccEnabled, ECCEnabled),
    FIELD(cudaDevAttrPciBusId, pciBusID),
    FIELD(cudaDevAttrPciDeviceId, pciDeviceID),
    FIELD(cudaDevAttrTccDriver, tccDriver),
    FIELD(cudaDevAttrMemoryClockRate, memoryClockRate),
    FIELD(cudaDevAttrGlobalMemoryBusWidth, memoryBusWidth),
    FIELD(cudaDevAttrL2CacheSize, l2CacheSize),
    FIELD(cudaDevAttrMaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    FIELD(cudaDevAttrAsyncEngineCount, asyncEngineCount),
    FIELD(cudaDevAttrUnifiedAddressing, unifiedAddressing),
    FIELD(cudaDevAttrMaxTexture1DLayeredWidth, maxTexture1DLayered[0]),
    FIELD(cudaDevAttrMaxTexture1DLayeredLayers, maxTexture1DLayered[1]),
    FIELD(cudaDevAttrMaxTexture2DGatherWidth, maxTexture2DGather[0]),
    FIELD(cudaDevAttrMaxTexture2DGatherHeight, maxTexture2DGather[1]),
    FIELD(cudaDevAttrMaxTexture3DWidthAlt, maxTexture3DAlt[0]),
    FIELD(cudaDevAttrMaxTexture3DHeightAlt, maxTexture3DAlt[1]),
    FIELD(cudaDevAttrMaxTexture3DDepthAlt, maxTexture3DAlt[2]),
    FIELD(cudaDevAttrPciDomainId, pciDomainID),
    FIELD(cudaDevAttrTexturePitchAlignment, texturePitchAlignment),
    FIELD(cudaDevAttrMaxSurface1DWidth, maxSurface1D),
    FIELD(cudaDevAttrMaxSurface2DWidth, maxSurface2D[0]),
    FIELD(cudaDevAttrMaxSurface2DHeight, maxSurface2D[1]),
    FIELD(cudaDevAttrMaxSurface3DWidth, maxSurface3D[0]),
    FIELD(cudaDevAttrMaxSurface3DHeight, maxSurface3D[1]),
    FIELD(cudaDevAttrMaxSurface3DDepth, maxSurface3D[2]),
    FIELD(cudaDevAttrMaxSurface1DLayeredWidth, maxSurface1DLayered[0]),
    FIELD(cudaDevAttrMaxSurface1DLayeredLayers, maxSurface1DLayered[1]),
    FIELD(cudaDevAttrMaxSurface2DLayeredWidth, maxSurface2DLayered[0]),
    FIELD(cudaDevAttrMaxSurface2DLayeredHeight, maxSurface2DLayered[1]),
    FIELD(cudaDevAttrMaxSurface2DLayeredLayers, maxSurface2DLayered[2]),
    FIELD(cudaDevAttrMaxTexture1DLinearWidth, maxTexture1DLinear),
    FIELD(cudaDevAttrMaxTexture2DLinearWidth, maxTexture2DLinear[0]),
    FIELD(cudaDevAttrMaxTexture2DLinearHeight, maxTexture2DLinear[1]),
    FIELD(cudaDevAttrMaxTexture2DLinearPitch, maxTexture2DLinear[2]),
    FIELD(cudaDevAttrMaxTexture1DMipmappedWidth, maxTexture1DMipmap),
    FIELD(cudaDevAttrMaxTexture2DMipmappedWidth, maxTexture2DMipmap[0]),
    FIELD(cudaDevAttrMaxTexture2DMipmappedHeight, maxTexture2DMipmap[1]),
    FIELD(cudaDevAttrMaxTextureCubemapWidth, maxTextureCubemap),
    FIELD(cudaDevAttrMaxTextureCubemapLayeredWidth, maxTextureCubemapLayered[0]),
    FIELD(cudaDevAttrMaxTextureCubemapLayeredLayers, maxTextureCubemapLayered[1]),
    FIELD(cudaDevAttrMaxSurfaceCubemapWidth, maxSurfaceCubemap),
    FIELD(cudaDevAttrMaxSurfaceCubemapLayeredWidth, maxSurfaceCubemapLayered[0]),
    FIELD(cudaDevAttrMaxSurfaceCubemapLayeredLayers, maxSurfaceCubemapLayered[1]),
    FIELD(cudaDevAttrComputeCapabilityMajor, major),
    FIELD(cudaDevAttrComputeCapabilityMinor, minor),
    FIELD(cudaDevAttrStreamPrioritiesSupported, streamPrioritiesSupported),
    FIELD(cudaDevAttrGlobalL1CacheSupported, globalL1CacheSupported),
    FIELD(cudaDevAttrLocalL1CacheSupported, localL1CacheSupported),
    FIELD(cudaDevAttrMaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
    FIELD(cudaDevAttrMaxRegistersPerMultiprocessor, regsPerMultiprocessor),
    FIELD(cudaDevAttrManagedMemory, managedMemory),
    FIELD(cudaDevAttrIsMultiGpuBoard, isMultiGpuBoard),
    FIELD(cudaDevAttrMultiGpuBoardGroupID, multiGpuBoardGroupID),
    FIELD(cudaDevAttrHostNativeAtomicSupported, hostNativeAtomicSupported),
    FIELD(cudaDevAttrSingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio),
    FIELD(cudaDevAttrPageableMemoryAccess, pageableMemoryAccess),
    FIELD(cudaDevAttrConcurrentManagedAccess, concurrentManagedAccess),
    FIELD(cudaDevAttrComputePreemptionSupported, computePreemptionSupported),
    FIELD(cudaDevAttrCanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem),
    FIELD(cudaDevAttrCooperativeLaunch, cooperativeLaunch),
    FIELD(cudaDevAttrCooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch),
    FIELD(cudaDevAttrMaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
    FIELD(cudaDevAttrHostRegisterSupported, hostRegisterSupported),
    FIELD(cudaDevAttrPageableMemoryAccessUsesHostPageTables,
          pageableMemoryAccessUsesHostPageTables),
    FIELD(cudaDevAttrDirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
    FIELD(cudaDevAttrMaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor),
    FIELD(cudaDevAttrReservedSharedMemoryPerBlock, reservedSharedMemPerBlock),
    FIELD(cudaDevAttrHostRegisterReadOnlySupported, hostRegisterReadOnlySupported),
    FIELD(cudaDevAttrMemoryPoolsSupported, memoryPoolsSupported),
    FIELD(cudaDevAttrClusterLaunch, clusterLaunch),
};

Status properties_attribute(const struct cudaDeviceProp *properties, enum cudaDeviceAttr attribute,
                            int *value) {
    REQUIRE(value && attribute > 0 && (int)attribute < ATTRIBUTE_COUNT);
    // The hosts that we support are little-endian, so this reads an int as well as a size_t.
    uint64_t field = 0;
    memcpy(&field, (const char *)properties + fields[attribute].offset, fields[attribute].size);
    *value = (int)field;
    return cudaSuccess;
}
