// Every CUDA file starts with this header. It holds what nvcc's programs see without an include.
// The macros that depend on the command line come from the driver.
#pragma once
#pragma clang system_header

#define __NVCC_DIAG_PRAGMA_SUPPORT__

// It turns printf into a macro for a function that device code lacks.
#undef _FORTIFY_SOURCE

#ifdef __CUDA_ARCH__
// The device pass takes the host's macros, and libstdc++ would then use a type that GPUs lack.
#undef __SIZEOF_FLOAT128__
#undef __FLOAT128__
#endif

#ifdef __CUDACC_RTC__
typedef __SIZE_TYPE__ size_t;
#endif

#include "../cuda_runtime.h"
#include "lambda_traits.h"
#include "register_first.h"
#include "repairs.h"

#ifndef __CUDA_ARCH__
// NVIDIA's libcudart has every other symbol that this object needs, but could not run it.
extern "C" void coclRuntimeIsRequired(void);
__attribute__((used)) static void (*const __cocl_runtime)(void) = coclRuntimeIsRequired;
#endif

// In the host pass, Thrust and CUB 1.17 name these in code that nothing calls.
#ifndef __CUDACC_RTC__
extern "C" {
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance(void);
#ifndef __CUDACC_RDC__
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block,
                                        unsigned shared_bytes, cudaStream_t stream);
#endif
}
#endif

// CUB's own version for Clang takes references, and so needs definitions of constants that lack
// them.
#define _CubLog(...) printf(__VA_ARGS__);
