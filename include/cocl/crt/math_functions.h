// The name that math_functions.h has had since CUDA 9.
#include "../math_functions.h"
