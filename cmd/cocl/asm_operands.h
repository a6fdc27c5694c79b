// Converts objects that are given to inline PTX as numbers.
#pragma once

#include "sources.h"

#include <llvm-c/Types.h>

// `files` are those that the module was compiled from. Returns whether any was changed.
bool repair_asm_operands(Sources *sources, LLVMModuleRef module, Words files);
