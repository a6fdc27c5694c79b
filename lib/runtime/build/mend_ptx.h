// Works round a fault of a driver's assembler (mends_ptx), in the PTX that it gives as a binary.
#pragma once

#include <stdbool.h>

bool ptx_needs_mending(const char *ptx);
// For the caller to free. NULL when memory runs out.
char *mended_ptx(const char *ptx);
