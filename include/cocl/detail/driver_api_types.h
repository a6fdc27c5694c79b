// The driver API's handles and structures, in CUDA 12's binary layout. Streams, events and
// functions are the same objects as the runtime API's.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "driver_api_codes.h"
#include "driver_api_options.h"

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef unsigned long long CUtexObject;
typedef unsigned long long CUsurfObject;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUarray_st *CUarray;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef struct CUtexref_st *CUtexref;
typedef struct CUsurfref_st *CUsurfref;
typedef struct CUlinkState_st *CUlinkState;

typedef void (*CUhostFn)(void *data);
typedef void (*CUstreamCallback)(CUstream stream, CUresult status, void *data);
typedef size_t (*CUoccupancyB2DSize)(int block_size);

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
    char bytes[16];
} CUuuid;
#endif

typedef struct CUipcEventHandle_st {
    char reserved[CU_IPC_HANDLE_SIZE];
} CUipcEventHandle;

typedef struct CUipcMemHandle_st {
    char reserved[CU_IPC_HANDLE_SIZE];
} CUipcMemHandle;

// Where one side of a copy is. Its memory type says which of the three fields after it counts.
#define COCL_COPY_PLACE(side)                                                                      \
    CUmemorytype side##MemoryType;                                                                 \
    COCL_HOST_##side side##Host;                                                                   \
    CUdeviceptr side##Device;                                                                      \
    CUarray side##Array
#define COCL_HOST_src const void *
#define COCL_HOST_dst void *

typedef struct CUDA_MEMCPY2D_st {
    size_t srcXInBytes, srcY;
    COCL_COPY_PLACE(src);
    size_t srcPitch;
    size_t dstXInBytes, dstY;
    COCL_COPY_PLACE(dst);
    size_t dstPitch;
    size_t WidthInBytes, Height;
} CUDA_MEMCPY2D;

#define COCL_COPY_SIDE_3D(side, extra)                                                             \
    size_t side##XInBytes, side##Y, side##Z, side##LOD;                                            \
    COCL_COPY_PLACE(side);                                                                         \
    extra;                                                                                         \
    size_t side##Pitch, side##Height

typedef struct CUDA_MEMCPY3D_st {
    COCL_COPY_SIDE_3D(src, void *reserved0);
    COCL_COPY_SIDE_3D(dst, void *reserved1);
    size_t WidthInBytes, Height, Depth;
} CUDA_MEMCPY3D;

typedef struct CUDA_MEMCPY3D_PEER_st {
    COCL_COPY_SIDE_3D(src, CUcontext srcContext);
    COCL_COPY_SIDE_3D(dst, CUcontext dstContext);
    size_t WidthInBytes, Height, Depth;
} CUDA_MEMCPY3D_PEER;

typedef struct CUDA_ARRAY_DESCRIPTOR_st {
    size_t Width, Height;
    CUarray_format Format;
    unsigned NumChannels;
} CUDA_ARRAY_DESCRIPTOR;

typedef struct CUDA_ARRAY3D_DESCRIPTOR_st {
    size_t Width, Height, Depth;
    CUarray_format Format;
    unsigned NumChannels;
    unsigned Flags;
} CUDA_ARRAY3D_DESCRIPTOR;

typedef struct CUDA_RESOURCE_DESC_st {
    CUresourcetype resType;
    union {
        struct {
            CUarray hArray;
        } array;
        struct {
            CUmipmappedArray hMipmappedArray;
        } mipmap;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            size_t sizeInBytes;
        } linear;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            size_t width, height, pitchInBytes;
        } pitch2D;
        struct {
            int reserved[32];
        } reserved;
    } res;
    unsigned flags;
} CUDA_RESOURCE_DESC;

typedef struct CUDA_TEXTURE_DESC_st {
    CUaddress_mode addressMode[3];
    CUfilter_mode filterMode;
    unsigned flags;
    unsigned maxAnisotropy;
    CUfilter_mode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    float borderColor[4];
    int reserved[12];
} CUDA_TEXTURE_DESC;

// Resource views are not supported: pass a null pointer.
typedef struct CUDA_RESOURCE_VIEW_DESC_st CUDA_RESOURCE_VIEW_DESC;
