// The name that NVTX had before its third version.
#pragma once

#include "nvtx3/nvToolsExt.h"
