// The runtime API's names for EGL.
#pragma once

#if __has_include(<EGL/egl.h>)
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

#include "cuda_runtime.h"
#include "cudart_platform.h"
#include "detail/graphics_api.h"
