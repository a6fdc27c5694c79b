// Types for pointers to the functions of cudaGL.h, named as in cudaTypedefs.h.
#pragma once

#include "cudaGL.h"

#define COCL_GL(name, version, ...) typedef __typeof__(name) *PFN_##name, *PFN_##name##_v##version;
#include "detail/driver/gl_functions.h"
