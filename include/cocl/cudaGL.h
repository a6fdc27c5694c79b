// The driver API's functions for sharing memory with OpenGL. They link, and none is supported.
#pragma once

#include "cuda.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

#include "detail/driver/gl.h"
