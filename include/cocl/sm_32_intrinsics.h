// Programs include this name for functions that every CUDA source already has.
#include "device_functions.h"
