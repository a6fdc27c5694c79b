// Every CUDA file starts with this header. It holds what nvcc's programs see without an include.
// The macros that depend on the command line come from the driver.
#pragma once
#pragma clang system_header

#define __NVCC_DIAG_PRAGMA_SUPPORT__

#ifdef __CUDA_ARCH__
// The device pass takes the host's macros, and libstdc++ would then use a type that GPUs lack.
#undef __SIZEOF_FLOAT128__
#undef __FLOAT128__
#if __CUDA_ARCH__ >= 130
#define CUDA_DOUBLE_MATH_FUNCTIONS
#endif
#endif

#include "../cuda_runtime.h"
