// The translator's interface. It takes the LLVM IR of CUDA device code and gives an image: OpenCL C
// for each kernel, and what the runtime needs to launch it. An error is printed, with its CUDA file
// and line where the IR has them, and ends the process with status 1.
#pragma once

#include "image/image.h"
#include "ir2cl/ir/options.h"

#include <llvm-c/Types.h>

// Reads a .ll or .bc file into LLVM's global context.
LLVMModuleRef ir2cl_read(const char *path);

// The mangled names of the kernels, then NULL.
const char **ir2cl_kernel_names(LLVMModuleRef module);

// Consumes the module. The image lasts until exit, and its kernels may be packed.
Image *ir2cl_translate(LLVMModuleRef module, const TranslateOptions *options);
