// The name that common_functions.h has had since CUDA 9.
#include "../common_functions.h"
