// Tells the runtime how a kernel's pointers could get from one allocation into another, so that it
// can give the kernel access to both. A stride here is a number that the kernel scales and adds to
// a pointer.
#pragma once

#include "ir2cl/pointers/origins.h"

// Fills in the kernel's ImageStrides, and the flags that go with them.
void list_strides(Origins *origins);
