// Translates device IR to an image. An error is printed, with its CUDA file and line where the IR
// has them, and ends the process with status 1.
#pragma once

#include "image/image.h"

#include <llvm-c/Types.h>

typedef struct {
    unsigned arch;           // 70 for sm_70; 0 takes it from the IR
    bool no_fusing;          // -fmad=false
    bool fast_divide;        // -prec-div=false
    bool fast_sqrt;          // -prec-sqrt=false
    bool flush_denormals;    // -ftz=true
    bool check;              // --check
    const char *kernel;      // translate only this one, or NULL
    const char *print_after; // a pass whose result goes to stderr, or NULL
} TranslateOptions;

// Reads a .ll or .bc file into LLVM's global context.
LLVMModuleRef ir2cl_read(const char *path);

// The mangled names of the kernels, then NULL.
const char **ir2cl_kernel_names(LLVMModuleRef module);

// Consumes the module. The image lasts until exit.
Image *ir2cl_translate(LLVMModuleRef module, const TranslateOptions *options);
