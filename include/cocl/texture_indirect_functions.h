// Programs include this name for the functions of texture objects.
#include "texture_fetch_functions.h"
