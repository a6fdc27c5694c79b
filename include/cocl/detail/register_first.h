// Under nvcc, a global object's constructor may launch kernels. Clang registers a file's kernels
// only after that file's objects are made, so this calls Clang's registration early as well; the
// runtime takes the second call as a repeat. The assembler makes the reference, because Clang would
// rename its function if the source declared it, and because a file with no device code has none.
#pragma once

#if defined(__CUDA__) && !defined(__CUDA_ARCH__)
__asm__(".weakref __cocl_register_module, __cuda_module_ctor");
extern "C" void __cocl_register_module() __attribute__((weak));

__attribute__((constructor(101))) static void __cocl_register_first() {
    if (__cocl_register_module) __cocl_register_module();
}
#endif
