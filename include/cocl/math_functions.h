// CUDA's maths library. Most functions are a call to the function of lib/device/math that has
// libdevice's name for it; those that LLVM knows how to fold exactly are its built-ins.
//
// The device's overloads come before <cmath>. Clang would otherwise take libstdc++'s constexpr
// overloads for device functions too, and refuse ours as duplicates.
#pragma once

#ifdef __CUDACC__
#include "host_defines.h"
#include "detail/primitives.h"

#include "detail/math_intrinsics.h"
#include "detail/math_standard.h"
#include "detail/math_extra.h"
#endif

#ifndef __CUDACC_RTC__
#include <math.h>
#ifdef __CUDACC__
#include "detail/math_host.h"
#endif
#endif
