// The passes over a whole module, in the order that pipeline.c runs them. Each file opens with what
// its pass needs and what it leaves.
#pragma once

#include "ir2cl/ir.h"
#include "ir2cl/ir2cl.h"

typedef struct {
    LLVMModuleRef module;
    TranslateOptions options;
    Values kernels;
    Image *image;
    Map variables; // global variable -> its Placement
} Translation;

void lower_inline_ptx(Translation *translation);
void lower_nvvm(Translation *translation);
void lower_printf(Translation *translation);
void lower_library_calls(Translation *translation);
void link_support(Translation *translation);
void lower_indirect_calls(Translation *translation);
void lower_recursion(Translation *translation);
void inline_calls(Translation *translation);
void place_ptx_state(Translation *translation);
void keep_lockstep(Translation *translation);
void protect_arithmetic(Translation *translation);
void optimise(Translation *translation);
void lower_intrinsics(Translation *translation);
void legalise_types(Translation *translation);
void lower_arithmetic(Translation *translation);
