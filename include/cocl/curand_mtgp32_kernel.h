// Part of curand_kernel.h that programs also include by this name.
#pragma once

#include "curand_kernel.h"
