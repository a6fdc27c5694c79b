// nvcc converts an object to a number where it is an input of an inline PTX statement, and Clang
// does not. This finds such inputs, and edits a copy of the source to convert them.
#pragma once

#include "sources.h"

#include <llvm-c/Types.h>

// `files` are those that the module was compiled from. Returns whether any was changed.
bool repair_asm_operands(Sources *sources, LLVMModuleRef module, Words files);
