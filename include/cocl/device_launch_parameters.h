// threadIdx, blockIdx, blockDim, gridDim and warpSize. The first four are empty objects whose
// x, y and z are properties that read PTX's special registers.
#pragma once

#include "vector_types.h"

#ifdef __CUDACC__
#define __COCL_COORDINATE(register_name, axis)                                                     \
    __declspec(property(get = read_##axis)) unsigned axis;                                         \
    static __COCL_DEVICE_INLINE unsigned read_##axis() {                                           \
        return (unsigned)__nvvm_read_ptx_sreg_##register_name##_##axis();                          \
    }

#define __COCL_COORDINATES(variable, register_name)                                                \
    struct __cocl_##variable {                                                                     \
        __COCL_COORDINATE(register_name, x)                                                        \
        __COCL_COORDINATE(register_name, y)                                                        \
        __COCL_COORDINATE(register_name, z)                                                        \
        __COCL_DEVICE_INLINE operator dim3() const { return dim3(x, y, z); }                       \
        __COCL_DEVICE_INLINE operator uint3() const { return dim3(x, y, z); }                      \
        void operator&() const = delete;                                                           \
    };                                                                                             \
    extern const __device__ __attribute__((weak)) __cocl_##variable variable;

__COCL_COORDINATES(threadIdx, tid)
__COCL_COORDINATES(blockIdx, ctaid)
__COCL_COORDINATES(blockDim, ntid)
__COCL_COORDINATES(gridDim, nctaid)

const int warpSize = 32;
#endif
