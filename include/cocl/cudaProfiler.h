// The driver API's calls that start and stop a trace. cuda.h declares them.
#pragma once

#include "cuda.h"
