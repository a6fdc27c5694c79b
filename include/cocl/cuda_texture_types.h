// texture<> and surface<>, the references that CUDA 12 removed, and the C++ overloads that bind
// them. Clang makes each a variable on both sides: on the host it holds the settings, and on the
// device it is a handle, which the runtime writes.
#pragma once

#include "channel_descriptor.h"
#include "surface_types.h"

#ifdef __cplusplus
#ifdef __CUDACC__
#define __device_builtin_texture_type__ __attribute__((device_builtin_texture_type))
#define __device_builtin_surface_type__ __attribute__((device_builtin_surface_type))

namespace __cocl {
template <class Reference>
__COCL_DEVICE_INLINE unsigned long long handle_of(const Reference &reference) {
    typedef unsigned long long __attribute__((may_alias)) Handle;
    return *(const Handle *)&reference;
}
} // namespace __cocl
#else
#define __device_builtin_texture_type__
#define __device_builtin_surface_type__
#endif

namespace __cocl {
template <class Type, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __device_builtin_texture_type__ texture : textureReference {
#ifndef __CUDA_ARCH__
    __host__ texture(int normalize = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                     cudaTextureAddressMode addressing = cudaAddressModeClamp,
                     cudaChannelFormatDesc format = cudaCreateChannelDesc<Type>())
        : textureReference() {
        normalized = normalize;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = addressing;
        channelDesc = format;
        __readMode = Mode;
    }
#else
    // The device's copy must have no initialiser.
    template <class... Settings> __COCL_HD_INLINE texture(Settings...) {}
#endif
};

template <class Type, int Shape = cudaSurfaceType1D> struct __device_builtin_surface_type__ surface
    : surfaceReference {};
} // namespace __cocl

// Since CUDA 12, programs may use these names for things of their own.
#ifndef COCL_NO_TEXTURE_REFERENCES
using __cocl::surface;
using __cocl::texture;
#endif

#ifndef __CUDACC_RTC__
#include "cuda_runtime_api.h"

#define __COCL_BINDER template <class Type, int Shape, cudaTextureReadMode Mode> inline cudaError_t
#define __COCL_REFERENCE const __cocl::texture<Type, Shape, Mode> &bound

__COCL_BINDER cudaBindTexture(size_t *offset, __COCL_REFERENCE, const void *memory,
                              const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, &bound, memory, &format, bytes);
}

__COCL_BINDER cudaBindTexture(size_t *offset, __COCL_REFERENCE, const void *memory,
                              size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, &bound, memory, &bound.channelDesc, bytes);
}

__COCL_BINDER cudaBindTexture2D(size_t *offset, __COCL_REFERENCE, const void *memory,
                                const cudaChannelFormatDesc &format, size_t width, size_t height,
                                size_t pitch) {
    return cudaBindTexture2D(offset, &bound, memory, &format, width, height, pitch);
}

__COCL_BINDER cudaBindTexture2D(size_t *offset, __COCL_REFERENCE, const void *memory, size_t width,
                                size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, &bound, memory, &bound.channelDesc, width, height, pitch);
}

// Without a format, the array's own is used.
#define __COCL_TEXTURE_BINDERS(name, Array)                                                        \
    __COCL_BINDER name(__COCL_REFERENCE, Array array, const cudaChannelFormatDesc &format) {       \
        return name(&bound, array, &format);                                                       \
    }                                                                                              \
    __COCL_BINDER name(__COCL_REFERENCE, Array array) { return name(&bound, array, NULL); }
__COCL_TEXTURE_BINDERS(cudaBindTextureToArray, cudaArray_const_t)
__COCL_TEXTURE_BINDERS(cudaBindTextureToMipmappedArray, cudaMipmappedArray_const_t)

__COCL_BINDER cudaUnbindTexture(__COCL_REFERENCE) { return cudaUnbindTexture(&bound); }

__COCL_BINDER cudaGetTextureAlignmentOffset(size_t *offset, __COCL_REFERENCE) {
    return cudaGetTextureAlignmentOffset(offset, &bound);
}

template <class Type, int Shape>
inline cudaError_t cudaBindSurfaceToArray(const __cocl::surface<Type, Shape> &bound,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc &format) {
    return cudaBindSurfaceToArray(&bound, array, &format);
}

template <class Type, int Shape> inline cudaError_t
cudaBindSurfaceToArray(const __cocl::surface<Type, Shape> &bound, cudaArray_const_t array) {
    return cudaBindSurfaceToArray(&bound, array, NULL);
}
#endif
#endif
