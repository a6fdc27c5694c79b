// Device functions that are easier to write over CUDA's pointers than in OpenCL C. They are
// compiled to bitcode when cocl is built, and linked into the modules that call them.
#pragma once

#include "image/abi.h"

__attribute__((const)) Context *__cocl_context(void);
_Noreturn void __cocl_fault(unsigned fault);

// Whether the program is built with --check, and what the heap then tells its shadow (shadow.c).
__attribute__((const)) int __cocl_is_checked(void);
void __cocl_shadow_block(const char *block, unsigned long long bytes);
void __cocl_shadow_free(const char *block, unsigned granules);
