// A 64-bit integer for structs that a library shares with its kernels. Both C and OpenCL C.

#ifdef __OPENCL_C_VERSION__
typedef long Index;
#else
#pragma once
typedef long long Index;
#endif
