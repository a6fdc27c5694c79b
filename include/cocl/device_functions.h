// The functions that device code may call without an include, apart from floating-point maths.
#pragma once

#include "device_launch_parameters.h"
#include "device_types.h"

#ifdef __CUDACC__
#include "detail/primitives.h"

#include "detail/c_library.h"
#include "detail/bit_casts.h"
#include "detail/complex_arithmetic.h"
#include "detail/integer.h"
#include "detail/simd.h"
#include "detail/atomic.h"
#include "detail/memory.h"
#include "detail/ordered_atomic.h"
#include "detail/cluster.h"
#include "detail/thread.h"
#include "detail/warp.h"
#endif
