// Refuses a kernel whose calls nest too deeply, or that would be too large once they were all
// inlined. It counts first, so that the error comes before inlining has cost time or memory.
//
// Needs every call to be direct. Changes nothing.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/passes.h"

enum { MOST_CALL_DEPTH = 4096, MOST_INSTRUCTIONS = 1 << 24 };

// Of a function with all that it calls. A recursive call finds zeros here, and adds nothing.
typedef struct {
    size_t instructions, depth;
} FunctionSize;

// Errors are reported at `start`, the kernel's first instruction.
static FunctionSize measure(Value start, Value function, size_t depth, Map *sizes) {
    FunctionSize *known = map_get(sizes, function), size = {0};
    if (depth + (known ? known->depth : 0) > MOST_CALL_DEPTH)
        fail_at(start, "a kernel's calls can nest at most %d deep", MOST_CALL_DEPTH);
    if (known) return *known;
    known = NEW(FunctionSize, 1);
    map_put(sizes, function, known);
    Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        Value callee = defined_callee(instruction);
        FunctionSize called = callee ? measure(start, callee, depth + 1, sizes) : (FunctionSize){0};
        if (callee && called.depth >= size.depth) size.depth = called.depth + 1;
        size.instructions += 1 + called.instructions;
        if (size.instructions > MOST_INSTRUCTIONS)
            fail_at(start, "a kernel can have at most %d instructions once its calls are inlined",
                    MOST_INSTRUCTIONS);
    }
    return *known = size;
}

void check_size(Translation *translation) {
    Map sizes = {0};
    EACH(kernel, translation->kernels)
        measure(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel)), kernel, 0, &sizes);
}
