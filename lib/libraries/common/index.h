// A 64-bit integer for the structs that a library such as cuBLAS passes to its OpenCL kernels. This
// file is compiled both as C and as OpenCL C.

#ifdef __OPENCL_C_VERSION__
typedef long Index;
#else
#pragma once
typedef long long Index;
#endif
