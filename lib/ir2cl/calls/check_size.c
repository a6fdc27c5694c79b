// Refuses a kernel whose calls nest too deeply, or that would be too large once they were all
// inlined. It counts first, so that the error comes before inlining has cost time or memory.
//
// Needs every call to be direct. Leaves such a kernel empty, and changes no other.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/ir/expression.h"

enum { MOST_CALL_DEPTH = 4096, MOST_INSTRUCTIONS = 1 << 24 };

// Of a function with all that it calls. A recursive call finds zeros here, and adds nothing.
typedef struct {
    size_t instructions, depth;
} FunctionSize;

static FunctionSize measure(Value function, Map *sizes) {
    FunctionSize *known = map_get(sizes, function), size = {0};
    if (known) return *known;
    known = NEW(FunctionSize, 1);
    map_put(sizes, function, known);
    Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        Value callee = defined_callee(instruction);
        FunctionSize called = callee ? measure(callee, sizes) : (FunctionSize){0};
        if (callee && called.depth >= size.depth) size.depth = called.depth + 1;
        size.instructions =
            smaller(size.instructions + 1 + called.instructions, MOST_INSTRUCTIONS + 1);
    }
    return *known = size;
}

void check_size(Translation *translation) {
    Map sizes = {0};
    EACH(kernel, translation->kernels) {
        FunctionSize size = measure(kernel, &sizes);
        Block entry = LLVMGetEntryBasicBlock(kernel);
        Value start = LLVMGetFirstInstruction(entry);
        if (size.depth > MOST_CALL_DEPTH)
            report_at(start, "a kernel's calls can nest at most %d deep", MOST_CALL_DEPTH);
        else if (size.instructions > MOST_INSTRUCTIONS)
            report_at(start, "a kernel can have at most %d instructions once its calls are inlined",
                      MOST_INSTRUCTIONS);
        else
            continue;
        LLVMBuildRetVoid(at_end(LLVMInsertBasicBlock(entry, "")));
        run_function_passes(one_value(kernel), "simplifycfg");
    }
}
