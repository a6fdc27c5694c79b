// Programs include this name; any host compiler will do, so there is nothing to check.
#include "host_defines.h"
