// Device functions that are easier to write over CUDA's pointers than in OpenCL C. They are
// compiled to bitcode when cocl is built, and linked into the modules that call them.
#pragma once

#include "image/abi.h"

__attribute__((const)) Context *__cocl_context(void);
_Noreturn void __cocl_fault(unsigned fault);
