// Every type of the runtime API, without its functions.
#pragma once

#include "device_types.h"
#include "surface_types.h"
#include "texture_types.h"
#include "vector_types.h"
#ifndef __CUDACC_RTC__
#include "driver_types.h"
#endif
