// Edits a copy of the source where an inline PTX statement has an input that nvcc takes and Clang
// does not: an object, which nvcc converts to a number, or a string under the constraint "C".
#pragma once

#include "sources.h"

#include <llvm-c/Types.h>

// `files` are those that the module was compiled from. Returns whether any was changed.
bool repair_asm_operands(Sources *sources, LLVMModuleRef module, Words files);
// For a file in which Clang has refused a "C".
void respell_text_operands(Source *source);
