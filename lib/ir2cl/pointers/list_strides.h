// Tells the runtime how a kernel's pointers could get from one allocation into another.
#pragma once

#include "ir2cl/pointers/origins.h"

// Fills in the kernel's ImageStrides, and the flags that go with them.
void list_strides(Origins *origins);
