// Programs include this name for the functions of surface objects.
#include "surface_functions.h"
