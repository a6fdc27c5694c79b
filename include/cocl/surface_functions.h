// surf2Dread, surf2Dwrite and their like, for surface objects and references. They move raw bytes,
// and their x counts bytes.
#pragma once

#include "cuda_texture_types.h"

#ifdef __CUDACC__
#include "detail/sampler.h"

namespace __cocl {
// Null for a place outside the surface that is to be ignored.
template <class Type> __COCL_DEVICE_INLINE Type *
surface_element(unsigned long long handle, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
    const __cocl_texture *surface = (const __cocl_texture *)handle;
    int texel_bytes = (int)((surface->format & 0xff) * (surface->format >> 8 & 0xff));
    int column = clamp_index(x, surface->size[0] * texel_bytes - (int)sizeof(Type) + 1);
    int row = clamp_index(y, surface->size[1]), slice = clamp_index(z, surface->size[2]);
    if (mode != cudaBoundaryModeClamp && (column != x || row != y || slice != z)) {
        if (mode == cudaBoundaryModeTrap) __cocl_fault(__COCL_FAULT_BAD_ADDRESS);
        return 0;
    }
    size_t line = (size_t)(slice * surface->size[1] + row) * surface->pitch;
    return (Type *)((char *)surface->texels + line) + (unsigned)column / sizeof(Type);
}
} // namespace __cocl

#define __COCL_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap

// The last arguments are x, y and the slice. A Surface is made from an object or a reference.
#define __COCL_SURFACE(shape, parameters, ...)                                                     \
    template <class Type> __COCL_DEVICE_INLINE Type surf##shape##read(                             \
        __cocl::Surface from, __COCL_UNWRAP parameters, __COCL_BOUNDARY) {                         \
        Type *element = __cocl::surface_element<Type>(from.handle, __VA_ARGS__, mode);             \
        return element ? *element : Type();                                                        \
    }                                                                                              \
    template <class Type> __COCL_DEVICE_INLINE void surf##shape##read(                             \
        Type *value, __cocl::Surface from, __COCL_UNWRAP parameters, __COCL_BOUNDARY) {            \
        Type *element = __cocl::surface_element<Type>(from.handle, __VA_ARGS__, mode);             \
        *value = element ? *element : Type();                                                      \
    }                                                                                              \
    template <class Type> __COCL_DEVICE_INLINE void surf##shape##write(                            \
        Type value, __cocl::Surface to, __COCL_UNWRAP parameters, __COCL_BOUNDARY) {               \
        if (Type *element = __cocl::surface_element<Type>(to.handle, __VA_ARGS__, mode))           \
            *element = value;                                                                      \
    }

namespace __cocl {
struct Surface {
    cudaSurfaceObject_t handle;

    __COCL_DEVICE_INLINE Surface(cudaSurfaceObject_t object) : handle(object) {}
    template <class Type, int Shape> __COCL_DEVICE_INLINE Surface(const surface<Type, Shape> &bound)
        : handle(handle_of(bound)) {}
};
} // namespace __cocl

__COCL_SURFACE(1D, (int x), x, 0, 0)
__COCL_SURFACE(2D, (int x, int y), x, y, 0)
__COCL_SURFACE(3D, (int x, int y, int z), x, y, z)
__COCL_SURFACE(1DLayered, (int x, int layer), x, 0, layer)
__COCL_SURFACE(2DLayered, (int x, int y, int layer), x, y, layer)
__COCL_SURFACE(Cubemap, (int x, int y, int face), x, y, face)
__COCL_SURFACE(CubemapLayered, (int x, int y, int layer_face), x, y, layer_face)
#endif
