// This folder has the functions that kernels call which are easier to write in C, over CUDA's
// pointers, than in OpenCL C like the rest of lib/device. They are compiled to LLVM bitcode when
// cocl is built, and linked into the modules that call them.
#pragma once

#include "image/abi.h"

__attribute__((const)) Context *__cocl_context(void);
_Noreturn void __cocl_fault(unsigned fault);

__attribute__((convergent)) void __cocl_barrier(void);

#define IN_SHARED __attribute__((address_space(3)))
#define SHARED IN_SHARED __attribute__((loader_uninitialized))
#define REGISTER(name) ((unsigned)__nvvm_read_ptx_sreg_##name())

static inline unsigned thread_rank(void) {
    return (REGISTER(tid_z) * REGISTER(ntid_y) + REGISTER(tid_y)) * REGISTER(ntid_x) +
           REGISTER(tid_x);
}
static inline unsigned thread_count(void) {
    return REGISTER(ntid_x) * REGISTER(ntid_y) * REGISTER(ntid_z);
}
static inline unsigned warp_count(void) { return (thread_count() + 31) / 32; }

// Whether the program is built with --check, and what the heap then tells its shadow (shadow.c).
__attribute__((const)) int __cocl_is_checked(void);
void __cocl_shadow_block(const char *block, unsigned long long bytes);
void __cocl_shadow_free(const char *block, unsigned granules);
