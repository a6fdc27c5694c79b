// tex2D and its like, for texture objects and for texture references.
#pragma once

#include "cuda_texture_types.h"

#ifdef __CUDACC__
#include "detail/sampler.h"

namespace __cocl {
template <int Channels> struct Floats : Identity<float> {};
template <> struct Floats<2> : Identity<float2> {};
template <> struct Floats<4> : Identity<float4> {};

// What a reference to texels of `Type` gives.
template <class Type, cudaTextureReadMode Mode> struct Fetched : Identity<Type> {};
template <class Type> struct Fetched<Type, cudaReadModeNormalizedFloat>
    : Floats<sizeof(Type) / sizeof(typename ChannelOf<Type>::type)> {};

template <class Channel> struct Gathered : Identity<char4> {};
#define __COCL_GATHERED(family, Element)                                                           \
    template <> struct Gathered<Element> : Identity<family##4> {};
__COCL_VECTOR_FAMILIES(__COCL_GATHERED)

__COCL_DEVICE_INLINE float4 gradient(float step) { return make_float4(step, 0, 0, 0); }
__COCL_DEVICE_INLINE float4 gradient(float2 step) { return make_float4(step.x, step.y, 0, 0); }
__COCL_DEVICE_INLINE float4 gradient(float4 step) { return step; }
} // namespace __cocl

// The last argument is an expression of the parameters, of `handle`, and of the type `Result`.
#define __COCL_TEXTURE_FUNCTION(name, shape, Returned, parameters, ...)                            \
    template <class Result>                                                                        \
    __COCL_DEVICE_INLINE Result name(cudaTextureObject_t handle, __COCL_UNWRAP parameters) {       \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    template <class Result> __COCL_DEVICE_INLINE void name(                                        \
        Result *result, cudaTextureObject_t handle, __COCL_UNWRAP parameters) {                    \
        *result = __VA_ARGS__;                                                                     \
    }                                                                                              \
    template <class Type, cudaTextureReadMode Mode> __COCL_DEVICE_INLINE Returned name(            \
        const __cocl::texture<Type, cudaTextureType##shape, Mode> &bound,                          \
        __COCL_UNWRAP parameters) {                                                                \
        typedef Returned Result;                                                                   \
        cudaTextureObject_t handle = __cocl::handle_of(bound);                                     \
        return __VA_ARGS__;                                                                        \
    }
#define __COCL_FETCHED typename __cocl::Fetched<Type, Mode>::type
#define __COCL_GATHERED_TYPE                                                                       \
    typename __cocl::Gathered<typename __cocl::ChannelOf<__COCL_FETCHED>::type>::type
#define __COCL_SAMPLER(axes) (__cocl::Sampler<Result, axes>(handle))

// The plain, Lod and Grad functions of a shape. The last arguments are x, y, z and the layer.
#define __COCL_FLAT_TEXTURE(shape, axes, Step, parameters, ...)                                    \
    __COCL_TEXTURE_FUNCTION(tex##shape, shape, __COCL_FETCHED, parameters,                         \
                            __COCL_SAMPLER(axes).sample(__VA_ARGS__))                              \
    __COCL_TEXTURE_FUNCTION(tex##shape##Lod, shape, __COCL_FETCHED,                                \
                            (__COCL_UNWRAP parameters, float level),                               \
                            __COCL_SAMPLER(axes).sample_level(__VA_ARGS__, level))                 \
    __COCL_TEXTURE_FUNCTION(                                                                       \
        tex##shape##Grad, shape, __COCL_FETCHED,                                                   \
        (__COCL_UNWRAP parameters, Step across, Step down),                                        \
        __COCL_SAMPLER(axes).sample_level(                                                         \
            __VA_ARGS__,                                                                           \
            __COCL_SAMPLER(axes).level_for(__cocl::gradient(across), __cocl::gradient(down))))

#define __COCL_CUBE_TEXTURE(shape, parameters, layer)                                              \
    __COCL_TEXTURE_FUNCTION(tex##shape, shape, __COCL_FETCHED, parameters,                         \
                            __cocl::sample_cube<Result>(handle, x, y, z, layer, false, 0))         \
    __COCL_TEXTURE_FUNCTION(tex##shape##Lod, shape, __COCL_FETCHED,                                \
                            (__COCL_UNWRAP parameters, float level),                               \
                            __cocl::sample_cube<Result>(handle, x, y, z, layer, true, level))      \
    __COCL_TEXTURE_FUNCTION(                                                                       \
        tex##shape##Grad, shape, __COCL_FETCHED,                                                   \
        (__COCL_UNWRAP parameters, float4 across, float4 down),                                    \
        __cocl::sample_cube<Result>(                                                               \
            handle, x, y, z, layer, true,                                                          \
            __cocl::Sampler<Result, 2, true>(handle).level_for(__cocl::cube_step(x, y, z, across), \
                                                               __cocl::cube_step(x, y, z, down))))

__COCL_TEXTURE_FUNCTION(tex1Dfetch, 1D, __COCL_FETCHED, (int x), __COCL_SAMPLER(1).fetch(x))
__COCL_TEXTURE_FUNCTION(tex2Dgather, 2D, __COCL_GATHERED_TYPE, (float x, float y, int channel = 0),
                        __COCL_SAMPLER(2).gather(x, y, channel))
__COCL_FLAT_TEXTURE(1D, 1, float, (float x), x, 0, 0, 0)
__COCL_FLAT_TEXTURE(2D, 2, float2, (float x, float y), x, y, 0, 0)
__COCL_FLAT_TEXTURE(3D, 3, float4, (float x, float y, float z), x, y, z, 0)
__COCL_FLAT_TEXTURE(1DLayered, 1, float, (float x, int layer), x, 0, 0, layer)
__COCL_FLAT_TEXTURE(2DLayered, 2, float2, (float x, float y, int layer), x, y, 0, layer)
__COCL_CUBE_TEXTURE(Cubemap, (float x, float y, float z), 0)
__COCL_CUBE_TEXTURE(CubemapLayered, (float x, float y, float z, int layer), layer)
#endif
