// The name that device_functions.h has had since CUDA 9.
#include "../device_functions.h"
