// Programs test this before they include cuda_egl_interop.h.
#pragma once

#define isEglSupported 1
