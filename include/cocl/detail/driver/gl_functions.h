// The functions of cudaGL.h: each one's name, the version of CUDA in which it came, and the types
// of its parameters. The file that includes this says what a row is.

// clang-format off
COCL_GL(cuGLCtxCreate, 3020, CUcontext *, unsigned, CUdevice)
COCL_GL(cuGLGetDevices, 6050, unsigned *, CUdevice *, unsigned, CUGLDeviceList)
COCL_GL(cuGLInit, 2000, void)
COCL_GL(cuGLMapBufferObject, 3020, CUdeviceptr *, size_t *, unsigned)
COCL_GL(cuGLMapBufferObjectAsync, 3020, CUdeviceptr *, size_t *, unsigned, CUstream)
COCL_GL(cuGLRegisterBufferObject, 2000, unsigned)
COCL_GL(cuGLSetBufferObjectMapFlags, 2030, unsigned, unsigned)
COCL_GL(cuGLUnmapBufferObject, 2000, unsigned)
COCL_GL(cuGLUnmapBufferObjectAsync, 2030, unsigned, CUstream)
COCL_GL(cuGLUnregisterBufferObject, 2000, unsigned)
COCL_GL(cuGraphicsGLRegisterBuffer, 3000, CUgraphicsResource *, unsigned, unsigned)
COCL_GL(cuGraphicsGLRegisterImage, 3000, CUgraphicsResource *, unsigned, unsigned, unsigned)
// clang-format on

#undef COCL_GL
