// Programs include this name for surface<>.
#include "cuda_texture_types.h"
