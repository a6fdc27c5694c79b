// What cudaGL.h declares. This needs none of OpenGL's headers: GLuint and GLenum are `unsigned`.
#pragma once

#include "../../cuda.h"

#define cuGLCtxCreate cuGLCtxCreate_v2
#define cuGLGetDevices cuGLGetDevices_v2
#define cuGLMapBufferObject cuGLMapBufferObject_v2
#define cuGLMapBufferObjectAsync cuGLMapBufferObjectAsync_v2

typedef enum CUGLDeviceList_enum {
    CU_GL_DEVICE_LIST_ALL = 1,
    CU_GL_DEVICE_LIST_CURRENT_FRAME = 2,
    CU_GL_DEVICE_LIST_NEXT_FRAME = 3,
} CUGLDeviceList;

typedef enum CUGLmap_flags_enum {
    CU_GL_MAP_RESOURCE_FLAGS_NONE = 0,
    CU_GL_MAP_RESOURCE_FLAGS_READ_ONLY = 1,
    CU_GL_MAP_RESOURCE_FLAGS_WRITE_DISCARD = 2,
} CUGLmap_flags;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define COCL_GL(name, version, ...) CUresult name(__VA_ARGS__);
#include "gl_functions.h"

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
