// The sizes of a cuFFT transform and the places of its elements in memory, as layout.cl's kernels
// get them. This file is both C and OpenCL C.

#ifndef __OPENCL_C_VERSION__
#pragma once
#include "libraries/common/index.h"
#endif

// Every transform has three dimensions, the last varying fastest, and then a batch.
typedef struct {
    Index sizes[3], batch;
} Shape;

// Where a caller's array is, in its own elements.
typedef struct {
    Index offset, steps[3], distance;
} SignalLayout;
