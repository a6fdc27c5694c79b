// The translator's first step. Device code comes in several dialects: inline PTX, NVVM's
// intrinsics, and calls of printf and of libraries. These passes rewrite them all as plain LLVM IR
// and calls of cocl's own device functions.
#pragma once

#include "ir2cl/ir/translation.h"

void find_kernels(Translation *translation);
void lower_inline_ptx(Translation *translation);
void lower_nvvm(Translation *translation);
void lower_printf(Translation *translation);
void lower_library_calls(Translation *translation);
void lower_shared_tables(Translation *translation);
void lower_launches(Translation *translation);
void link_support(Translation *translation);
void protect_arithmetic(Translation *translation);
