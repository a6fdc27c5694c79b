// The name that device_double_functions.h has had since CUDA 9.
#include "../device_double_functions.h"
