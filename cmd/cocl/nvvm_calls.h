// Rewrites the calls that NVVM IR has and Clang's IR lacks, in terms that the translator knows.
#pragma once

#include "ir2cl/ir/ir.h"

void rewrite_nvvm_calls(LLVMModuleRef module);
