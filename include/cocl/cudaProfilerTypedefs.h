// Types for pointers to the functions of cudaProfiler.h. cudaTypedefs.h declares them.
#pragma once

#include "cudaTypedefs.h"
