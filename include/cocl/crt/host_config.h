// The name that host_config.h has had since CUDA 9.
#include "../host_config.h"
