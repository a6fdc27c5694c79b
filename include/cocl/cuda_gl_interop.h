// The runtime API's names for OpenGL.
#pragma once

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

#include "detail/graphics_api.h"
