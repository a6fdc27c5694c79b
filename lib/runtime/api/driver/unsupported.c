// The driver API's functions that cocl lacks, made from their lists.
#include "runtime/api/unsupported.h"
#include "detail/driver/gl.h"

#define COCL_UNSUPPORTED(...) DEFINE_UNSUPPORTED(CUresult, CUDA_ERROR_NOT_SUPPORTED, __VA_ARGS__)
#include "detail/driver/unsupported.h"

#define COCL_GL(name, version, ...) COCL_UNSUPPORTED(name, __VA_ARGS__)
#include "detail/driver/gl_functions.h"
