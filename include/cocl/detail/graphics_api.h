// The runtime API's part in OpenGL, EGL and VDPAU, which needs none of their headers. cocl has the
// names, so that programs build, but can't share memory with those APIs.
#pragma once

#include "../cuda_runtime_api.h"

enum cudaGLDeviceList {
    cudaGLDeviceListAll = 1,
    cudaGLDeviceListCurrentFrame,
    cudaGLDeviceListNextFrame
};
enum cudaGLMapFlags { cudaGLMapFlagsNone, cudaGLMapFlagsReadOnly, cudaGLMapFlagsWriteDiscard };

#define CUDA_EGL_MAX_PLANES 3

typedef struct CUeglStreamConnection_st *cudaEglStreamConnection;

typedef enum cudaEglFrameType_enum {
    cudaEglFrameTypeArray,
    cudaEglFrameTypePitch
} cudaEglFrameType;

typedef enum cudaEglResourceLocationFlags_enum {
    cudaEglResourceLocationSysmem,
    cudaEglResourceLocationVidmem
} cudaEglResourceLocationFlags;

typedef enum cudaEglColorFormat_enum {
#define COCL_EGL_FORMAT(name, number) cudaEglColorFormat##name = (number),
#include "egl_formats.h"
#undef COCL_EGL_FORMAT
} cudaEglColorFormat;

typedef struct cudaEglPlaneDesc_st {
    unsigned width, height, depth, pitch, numChannels;
    struct cudaChannelFormatDesc channelDesc;
    unsigned reserved[4];
} cudaEglPlaneDesc;

typedef struct cudaEglFrame_st {
    union {
        cudaArray_t pArray[CUDA_EGL_MAX_PLANES];
        struct cudaPitchedPtr pPitch[CUDA_EGL_MAX_PLANES];
    } frame;
    cudaEglPlaneDesc planeDesc[CUDA_EGL_MAX_PLANES];
    unsigned planeCount;
    cudaEglFrameType frameType;
    cudaEglColorFormat eglColorFormat;
} cudaEglFrame;

// This returns one of VDPAU's enumerations, so only its header can spell the type.
#ifdef VDPAU_VERSION
typedef VdpGetProcAddress __cocl_vdpau_lookup;
#else
typedef void __cocl_vdpau_lookup;
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define COCL_UNSUPPORTED(name, ...) cudaError_t name(__VA_ARGS__);
#include "graphics_unsupported.h"
#undef COCL_UNSUPPORTED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
