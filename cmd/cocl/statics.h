#pragma once

#include <llvm-c/Types.h>

// Lets cuModuleGetGlobal find a file's static device variables by their plain names.
void expose_statics(LLVMModuleRef module);
