// Ends the calls that inlining has left. In a kernel that keeps functions, they become subroutines,
// whose one copy serves all their callers (see subroutines.c). In any other they are inlined.
//
// Threads may take different numbers of turns in the loop that subroutines need, which makes
// barriers there slow and leaves lanes apart. So if there is room, each call in the kernel's own
// code gets a loop to itself, and that code stays as it was.
//
// Needs no recursion. Leaves each kernel as one function.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/bodies.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/calls/subroutines.h"
#include "ir2cl/ir/kernel.h"

#include <llvm-c/DebugInfo.h>

enum { MOST_COPIES = 2, MOST_COPIES_WITH_BARRIERS = 6 };

static bool has_room_for_each_call(Routine *root) {
    size_t size = root->size, source = source_size(root);
    EACH(callee, root->callees) {
        size += source_size(callee);
        if (root->teamwork == NEEDS_CONVERGENCE
                ? exceeds(GROWTH_HUGE, size, source)
                : size > source * (root->teamwork == SYNCHRONISES ? MOST_COPIES_WITH_BARRIERS
                                                                  : MOST_COPIES))
            return false;
    }
    return true;
}

// `shared` maps a routine to its function with subroutines.
static void share_within_calls(Value kernel, Map *known, Map *shared) {
    Values instructions = instructions_of(kernel);
    EACH(call, instructions) {
        Routine *callee = defined_callee(call) ? routine_of(defined_callee(call), known) : NULL;
        if (!callee || !callee->callees.count) continue;
        if (!map_get(shared, callee)) map_put(shared, callee, with_subroutines(callee));
        LLVMSetOperand(call, operand_count(call) - 1, map_get(shared, callee));
    }
}

static void share_throughout(Routine *root) {
    Value kernel = root->function, whole = with_subroutines(root);
    Value *arguments = NEW(Value, LLVMCountParams(kernel));
    LLVMGetParams(kernel, arguments);
    Value call = LLVMBuildCall2(before(empty_kernel(kernel)), LLVMGlobalGetValueType(whole), whole,
                                arguments, LLVMCountParams(kernel), "");
    // What is inlined keeps its lines only if the call has a place in the kernel.
    LLVMMetadataRef subprogram = LLVMGetSubprogram(kernel);
    if (subprogram)
        LLVMInstructionSetDebugLoc(
            call, LLVMDIBuilderCreateDebugLocation(LLVMGetGlobalContext(), 0, 0, subprogram, NULL));
}

static void share(Values kernels, Values functions) {
    EACH(function, functions)
        if (!contains(kernels, function)) copy_struct_arguments(function);
    run_function_passes(functions, "sroa,simplifycfg");
    Map known = {0}, shared = {0};
    EACH(kernel, kernels) {
        Routine *root = routine_of(kernel, &known);
        if (has_room_for_each_call(root))
            share_within_calls(kernel, &known, &shared);
        else
            share_throughout(root);
    }
}

void share_functions(Translation *translation) {
    LLVMModuleRef module = translation->module;
    if (functions_of(module).count == translation->kernels.count) return;
    Values kernels = {0}, functions = {0};
    Map known = {0};
    EACH(kernel, translation->kernels) {
        if (!translation->details[kernel_index].keeps_functions) continue;
        PUSH(kernels, kernel);
        Routines routines = reached_from(routine_of(kernel, &known));
        EACH(routine, routines) PUSH(functions, routine->function);
    }
    share(kernels, functions);
    functions = functions_of(module);
    EACH(function, functions) add_attribute(function, "alwaysinline");
    inline_marked(module);
}
