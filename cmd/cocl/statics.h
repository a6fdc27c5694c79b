// Corrections to the LLVM IR of device code, where Clang treats a `static __device__` variable
// differently from nvcc.
#pragma once

#include <llvm-c/Types.h>

// Lets cuModuleGetGlobal find a file's static device variables by their plain names.
void expose_statics(LLVMModuleRef module);
// With -rdc, Clang renames a static variable once host code names it, and leaves the code above
// that with the old name. This makes the two one again.
void join_renamed_statics(LLVMModuleRef module);
