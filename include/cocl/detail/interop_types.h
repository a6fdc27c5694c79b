// The runtime API's types for sharing memory and events with other processes, other APIs and other
// devices. cocl lacks the functions that take them. This is part of driver_types.h.
#pragma once

// Other processes.

#define CUDA_IPC_HANDLE_SIZE 64
#define cudaIpcMemLazyEnablePeerAccess 0x01
typedef struct cudaIpcMemHandle_st {
    char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaIpcMemHandle_t;
typedef struct cudaIpcEventHandle_st {
    char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaIpcEventHandle_t;
typedef struct cudaMemFabricHandle_st {
    char reserved[CUDA_IPC_HANDLE_SIZE];
} cudaMemFabricHandle_t;
struct cudaMemPoolPtrExportData {
    unsigned char reserved[CUDA_IPC_HANDLE_SIZE];
};

// Writes by other devices on the bus.

enum cudaFlushGPUDirectRDMAWritesOptions {
    cudaFlushGPUDirectRDMAWritesOptionHost = 1,
    cudaFlushGPUDirectRDMAWritesOptionMemOps
};

enum cudaFlushGPUDirectRDMAWritesScope {
    cudaFlushGPUDirectRDMAWritesToOwner = 100,
    cudaFlushGPUDirectRDMAWritesToAllDevices = 200
};

enum cudaFlushGPUDirectRDMAWritesTarget { cudaFlushGPUDirectRDMAWritesTargetCurrentDevice };

enum cudaGPUDirectRDMAWritesOrdering {
    cudaGPUDirectRDMAWritesOrderingNone,
    cudaGPUDirectRDMAWritesOrderingOwner = 100,
    cudaGPUDirectRDMAWritesOrderingAllDevices = 200
};

// The resources of graphics APIs.

typedef struct cudaGraphicsResource *cudaGraphicsResource_t;

enum cudaGraphicsRegisterFlags {
    cudaGraphicsRegisterFlagsNone,
    cudaGraphicsRegisterFlagsReadOnly,
    cudaGraphicsRegisterFlagsWriteDiscard,
    cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
    cudaGraphicsRegisterFlagsTextureGather = 8
};

enum cudaGraphicsMapFlags {
    cudaGraphicsMapFlagsNone,
    cudaGraphicsMapFlagsReadOnly,
    cudaGraphicsMapFlagsWriteDiscard
};

enum cudaGraphicsCubeFace {
    cudaGraphicsCubeFacePositiveX,
    cudaGraphicsCubeFaceNegativeX,
    cudaGraphicsCubeFacePositiveY,
    cudaGraphicsCubeFaceNegativeY,
    cudaGraphicsCubeFacePositiveZ,
    cudaGraphicsCubeFaceNegativeZ
};

// External memory, such as Vulkan's.

#define cudaExternalMemoryDedicated 0x01

typedef struct CUexternalMemory_st *cudaExternalMemory_t;

enum cudaExternalMemoryHandleType {
    cudaExternalMemoryHandleTypeOpaqueFd = 1,
    cudaExternalMemoryHandleTypeOpaqueWin32,
    cudaExternalMemoryHandleTypeOpaqueWin32Kmt,
    cudaExternalMemoryHandleTypeD3D12Heap,
    cudaExternalMemoryHandleTypeD3D12Resource,
    cudaExternalMemoryHandleTypeD3D11Resource,
    cudaExternalMemoryHandleTypeD3D11ResourceKmt,
    cudaExternalMemoryHandleTypeNvSciBuf
};

struct cudaExternalMemoryHandleDesc {
    enum cudaExternalMemoryHandleType type;
    union {
        int fd;
        struct {
            void *handle;
            const void *name;
        } win32;
        const void *nvSciBufObject;
    } handle;
    unsigned long long size;
    unsigned flags;
};

struct cudaExternalMemoryBufferDesc {
    unsigned long long offset, size;
    unsigned flags;
};

struct cudaExternalMemoryMipmappedArrayDesc {
    unsigned long long offset;
    struct cudaChannelFormatDesc formatDesc;
    struct cudaExtent extent;
    unsigned flags, numLevels;
};

// External semaphores.

#define cudaExternalSemaphoreSignalSkipNvSciBufMemSync 0x01
#define cudaExternalSemaphoreWaitSkipNvSciBufMemSync 0x02
#define cudaNvSciSyncAttrSignal 0x01
#define cudaNvSciSyncAttrWait 0x02

typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;

enum cudaExternalSemaphoreHandleType {
    cudaExternalSemaphoreHandleTypeOpaqueFd = 1,
    cudaExternalSemaphoreHandleTypeOpaqueWin32,
    cudaExternalSemaphoreHandleTypeOpaqueWin32Kmt,
    cudaExternalSemaphoreHandleTypeD3D12Fence,
    cudaExternalSemaphoreHandleTypeD3D11Fence,
    cudaExternalSemaphoreHandleTypeNvSciSync,
    cudaExternalSemaphoreHandleTypeKeyedMutex,
    cudaExternalSemaphoreHandleTypeKeyedMutexKmt,
    cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd,
    cudaExternalSemaphoreHandleTypeTimelineSemaphoreWin32
};

struct cudaExternalSemaphoreHandleDesc {
    enum cudaExternalSemaphoreHandleType type;
    union {
        int fd;
        struct {
            void *handle;
            const void *name;
        } win32;
        const void *nvSciSyncObj;
    } handle;
    unsigned flags;
};

// These four differ in whether a mutex has a timeout, and in the room that they leave to grow.
#define __COCL_SEMAPHORE_PARAMETERS(name, timeout, inner_room, outer_room)                         \
    struct cudaExternalSemaphore##name {                                                           \
        struct {                                                                                   \
            struct {                                                                               \
                unsigned long long value;                                                          \
            } fence;                                                                               \
            union {                                                                                \
                void *fence;                                                                       \
                unsigned long long reserved;                                                       \
            } nvSciSync;                                                                           \
            struct {                                                                               \
                unsigned long long key;                                                            \
                timeout                                                                            \
            } keyedMutex;                                                                          \
            inner_room                                                                             \
        } params;                                                                                  \
        unsigned flags;                                                                            \
        outer_room                                                                                 \
    };
// clang-format off
__COCL_SEMAPHORE_PARAMETERS(SignalParams, , unsigned reserved[12];, unsigned reserved[16];)
__COCL_SEMAPHORE_PARAMETERS(WaitParams, unsigned timeoutMs;, unsigned reserved[10];,
                            unsigned reserved[16];)
__COCL_SEMAPHORE_PARAMETERS(SignalParams_v1, , , )
__COCL_SEMAPHORE_PARAMETERS(WaitParams_v1, unsigned timeoutMs;, , )
// clang-format on
