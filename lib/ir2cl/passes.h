// The passes over a whole module, in the order that pipeline.c runs them. Each file opens with what
// its pass needs and what it leaves.
#pragma once

#include "image/abi.h"
#include "ir2cl/ir/ir.h"
#include "ir2cl/ir2cl.h"

typedef struct Kernel Kernel;

// Where a device variable is: at an offset in the segment, unless it is managed.
typedef struct {
    PointerSource source;
    uint32_t index;
    uint64_t offset;
    bool is_read_only;
} Placement;

typedef struct {
    LLVMModuleRef module;
    TranslateOptions options;
    Values kernels;
    Kernel *details; // one for each of the kernels, as in image->kernels
    Image *image;
    Map managed;              // names of managed variables
    uint64_t read_only_bytes; // at the start of the segment
    Map variables;            // global variable -> its Placement
} Translation;

Values kernels_of(LLVMModuleRef module);

void find_kernels(Translation *translation);
void lower_inline_ptx(Translation *translation);
void lower_nvvm(Translation *translation);
void lower_printf(Translation *translation);
void lower_library_calls(Translation *translation);
void lower_launches(Translation *translation);
void link_support(Translation *translation);
void protect_arithmetic(Translation *translation);
void lower_indirect_calls(Translation *translation);
void check_size(Translation *translation);
void mark_recursion(Translation *translation);
void inline_calls(Translation *translation);
void lower_recursion(Translation *translation);
void place_thread_state(Translation *translation);
void lower_index_variables(Translation *translation);
void keep_lockstep(Translation *translation);
void check_accesses(Translation *translation);
void place_block_state(Translation *translation);
void optimise(Translation *translation);
void fold_maths(Translation *translation);
void note_needs(Translation *translation);
void lower_grid_sync(Translation *translation);
void flatten_parameters(Translation *translation);
void lower_orderings(Translation *translation);
void unfold_clamp_tests(Translation *translation);
void lower_intrinsics(Translation *translation);
void legalise_types(Translation *translation);
void lower_arithmetic(Translation *translation);
void place_variables(Translation *translation);
void bind_parameters(Translation *translation);
void expose_integers(Translation *translation);
void lower_pointers(Translation *translation);
void note_host_use(Translation *translation);
void lower_indices(Translation *translation);
void lower_exits(Translation *translation);
void choose_forms(Translation *translation);
void print_kernels(Translation *translation);
