// All that a CUDA source sees without an include: the runtime API, the vector types and, in CUDA
// sources only, the device functions. Code compiled through NVRTC has no host side.
#pragma once

// Programs test this to learn whether the runtime API is declared.
#define __CUDA_RUNTIME_H__

// Programs include this file inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif

#include "builtin_types.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __CUDACC__
#include "device_functions.h"
#include "math_functions.h"
#endif

#ifndef __CUDACC_RTC__
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#ifdef __cplusplus
#include "detail/runtime_overloads.h"
#include "detail/runtime_releases.h"
// Programs count on this for std::move.
#include <utility>
#endif
#endif

#include "cuda_device_runtime_api.h"
#include "surface_functions.h"
#include "texture_fetch_functions.h"

#ifdef __cplusplus
}
#endif
