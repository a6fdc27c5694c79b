// Wraps Thrust's header of this name, for a program that brings Thrust 1. Under -rdc, that launches
// kernels from device code and waits for them, which CUDA 12 forbids. It gets its settings for no
// -rdc instead, with which an algorithm that a kernel calls runs in the calling thread.
#pragma once
#pragma clang system_header

#include_next <thrust/system/cuda/config.h>

#if defined(__CUDA_ARCH__) && defined(__CUDACC_RDC__) && THRUST_MAJOR_VERSION == 1
#undef __THRUST_HAS_CUDART__
#define __THRUST_HAS_CUDART__ 0
#undef THRUST_RUNTIME_FUNCTION
#define THRUST_RUNTIME_FUNCTION __host__ __forceinline__
#endif
