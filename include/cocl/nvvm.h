// libnvvm, which compiles NVVM IR: LLVM IR for NVIDIA's GPUs, as Numba and other languages'
// compilers write it. The result is one of cocl's relocatable images, which the driver API and
// nvJitLink link and load as they would PTX.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define __COCL_NVVM_RESULTS(X)                                                                     \
    X(NVVM_SUCCESS, 0)                                                                             \
    X(NVVM_ERROR_OUT_OF_MEMORY, 1)                                                                 \
    X(NVVM_ERROR_PROGRAM_CREATION_FAILURE, 2)                                                      \
    X(NVVM_ERROR_IR_VERSION_MISMATCH, 3)                                                           \
    X(NVVM_ERROR_INVALID_INPUT, 4)                                                                 \
    X(NVVM_ERROR_INVALID_PROGRAM, 5)                                                               \
    X(NVVM_ERROR_INVALID_IR, 6)                                                                    \
    X(NVVM_ERROR_INVALID_OPTION, 7)                                                                \
    X(NVVM_ERROR_NO_MODULE_IN_PROGRAM, 8)                                                          \
    X(NVVM_ERROR_COMPILATION, 9)                                                                   \
    X(NVVM_ERROR_CANCELLED, 10)

#define __COCL_NVVM_ENUMERATOR(name, value) name = value,
typedef enum { __COCL_NVVM_RESULTS(__COCL_NVVM_ENUMERATOR) } nvvmResult;

typedef struct _nvvmProgram *nvvmProgram;

const char *nvvmGetErrorString(nvvmResult result);
nvvmResult nvvmVersion(int *major, int *minor);
nvvmResult nvvmIRVersion(int *major, int *minor, int *debug_major, int *debug_minor);
nvvmResult nvvmLLVMVersion(const char *architecture, int *major);

nvvmResult nvvmCreateProgram(nvvmProgram *program);
nvvmResult nvvmDestroyProgram(nvvmProgram *program);
// A module is text or bitcode. A lazy one gives only what the others use.
nvvmResult nvvmAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                  const char *name);
nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size,
                                      const char *name);
nvvmResult nvvmVerifyProgram(nvvmProgram program, int option_count, const char **options);
nvvmResult nvvmCompileProgram(nvvmProgram program, int option_count, const char **options);

// Each size counts the closing NUL.
nvvmResult nvvmGetCompiledResultSize(nvvmProgram program, size_t *size);
nvvmResult nvvmGetCompiledResult(nvvmProgram program, char *result);
nvvmResult nvvmGetProgramLogSize(nvvmProgram program, size_t *size);
nvvmResult nvvmGetProgramLog(nvvmProgram program, char *log);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
