// The name that host_defines.h has had since CUDA 9.
#include "../host_defines.h"
