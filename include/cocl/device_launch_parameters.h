// The built-in variables. The translator gives each thread its own copy of the first four.
#pragma once

#include "vector_types.h"

#ifdef __CUDACC__
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
#ifndef COCL_NO_WARP_SIZE // the driver defines this for a program that has its own
const int warpSize = 32;
#endif
#endif
