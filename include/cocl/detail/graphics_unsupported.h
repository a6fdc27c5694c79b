// The runtime API's functions for OpenGL, EGL and VDPAU, as rows like runtime_unsupported.h's. They
// spell those APIs' types as the plain ones that they stand for, so that cocl builds without them.

// clang-format off
COCL_UNSUPPORTED(cudaGLGetDevices, unsigned *, int *, unsigned, enum cudaGLDeviceList)
COCL_UNSUPPORTED(cudaGraphicsGLRegisterBuffer, cudaGraphicsResource_t *, unsigned, unsigned)
COCL_UNSUPPORTED(cudaGraphicsGLRegisterImage, cudaGraphicsResource_t *, unsigned, unsigned,
                 unsigned)
COCL_UNSUPPORTED(cudaGLSetGLDevice, int)
COCL_UNSUPPORTED(cudaGLRegisterBufferObject, unsigned)
COCL_UNSUPPORTED(cudaGLUnregisterBufferObject, unsigned)
COCL_UNSUPPORTED(cudaGLSetBufferObjectMapFlags, unsigned, unsigned)
COCL_UNSUPPORTED(cudaGLMapBufferObject, void **, unsigned)
COCL_UNSUPPORTED(cudaGLMapBufferObjectAsync, void **, unsigned, cudaStream_t)
COCL_UNSUPPORTED(cudaGLUnmapBufferObject, unsigned)
COCL_UNSUPPORTED(cudaGLUnmapBufferObjectAsync, unsigned, cudaStream_t)

COCL_UNSUPPORTED(cudaGraphicsEGLRegisterImage, cudaGraphicsResource_t *, void *, unsigned)
COCL_UNSUPPORTED(cudaGraphicsResourceGetMappedEglFrame, cudaEglFrame *, cudaGraphicsResource_t,
                 unsigned, unsigned)
COCL_UNSUPPORTED(cudaEventCreateFromEGLSync, cudaEvent_t *, void *, unsigned)
COCL_UNSUPPORTED(cudaEGLStreamConsumerConnect, cudaEglStreamConnection *, void *)
COCL_UNSUPPORTED(cudaEGLStreamConsumerConnectWithFlags, cudaEglStreamConnection *, void *, unsigned)
COCL_UNSUPPORTED(cudaEGLStreamConsumerDisconnect, cudaEglStreamConnection *)
COCL_UNSUPPORTED(cudaEGLStreamConsumerAcquireFrame, cudaEglStreamConnection *,
                 cudaGraphicsResource_t *, cudaStream_t *, unsigned)
COCL_UNSUPPORTED(cudaEGLStreamConsumerReleaseFrame, cudaEglStreamConnection *,
                 cudaGraphicsResource_t, cudaStream_t *)
COCL_UNSUPPORTED(cudaEGLStreamProducerConnect, cudaEglStreamConnection *, void *, int, int)
COCL_UNSUPPORTED(cudaEGLStreamProducerDisconnect, cudaEglStreamConnection *)
COCL_UNSUPPORTED(cudaEGLStreamProducerPresentFrame, cudaEglStreamConnection *, cudaEglFrame,
                 cudaStream_t *)
COCL_UNSUPPORTED(cudaEGLStreamProducerReturnFrame, cudaEglStreamConnection *, cudaEglFrame *,
                 cudaStream_t *)

COCL_UNSUPPORTED(cudaVDPAUGetDevice, int *, unsigned, __cocl_vdpau_lookup *)
COCL_UNSUPPORTED(cudaVDPAUSetVDPAUDevice, int, unsigned, __cocl_vdpau_lookup *)
COCL_UNSUPPORTED(cudaGraphicsVDPAURegisterVideoSurface, cudaGraphicsResource_t *, unsigned,
                 unsigned)
COCL_UNSUPPORTED(cudaGraphicsVDPAURegisterOutputSurface, cudaGraphicsResource_t *, unsigned,
                 unsigned)
// clang-format on
