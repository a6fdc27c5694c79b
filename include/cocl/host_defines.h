// CUDA's keywords as Clang attributes. Outside CUDA sources they mean nothing, so that a header
// marked up with them can be included from plain C and C++.
#pragma once

// Thrust undefines __host__ and __device__ unless it finds this.
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __location__(space) __attribute__((space))
#define __managed__ __attribute__((device, annotate("managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
// __noinline__ is a keyword in Clang's CUDA. As a macro it would break libstdc++.
#else
#define __location__(space)
#define __managed__
#endif

#ifndef __host__
#define __host__ __location__(host)
#endif
#ifndef __device__
#define __device__ __location__(device)
#endif
#ifndef __global__
#define __global__ __location__(global)
#endif
#define __shared__ __location__(shared)
#define __constant__ __location__(constant)

#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))
#define __nv_pure__ __attribute__((pure))

// These only tune NVIDIA's compiler.
#define __inline_hint__
#define __grid_constant__
#define __maxnreg__(registers)
#define __local_maxnreg__(registers)
#define __device_builtin__
#define __cudart_builtin__

// Only code that works across a cluster's blocks could tell, and that is refused.
#define __cluster_dims__(...)
// This one changes what a launch's numbers mean, so such a kernel can be declared but not used.
#define __block_size__(...) __attribute__((unavailable("cocl does not support __block_size__")))

#define CUDARTAPI
#define CUDART_CB

// A function of these headers. It has no line numbers, so diagnostics name the line that calls it.
#ifdef __CUDACC__
#define __COCL_INLINE __inline__ __attribute__((always_inline, nodebug))
#else
#define __COCL_INLINE __inline__
#endif
#define __COCL_DEVICE_INLINE __device__ __COCL_INLINE
#define __COCL_HD_INLINE __host__ __device__ __COCL_INLINE
// The same, for headers that C also includes.
#define __COCL_HOST_DEVICE static __COCL_HD_INLINE

// Programs define their own versions of CUDA's functions, for architectures or releases that
// lacked them. Ours are templates so that such a definition is preferred instead of clashing.
#define __COCL_BUILTIN template <int = 0> __COCL_DEVICE_INLINE
#define __COCL_HD_BUILTIN template <int = 0> __COCL_HD_INLINE

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __COCL_CONSTEXPR constexpr
#else
#define __COCL_CONSTEXPR
#endif

// Takes the parentheses off a list that was passed to a macro.
#define __COCL_UNWRAP(...) __VA_ARGS__
