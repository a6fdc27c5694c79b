// Moves the bodies of functions about, for the passes that inline calls or turn them into jumps.
#pragma once

#include "ir2cl/ir/expression.h"

// Makes a function copy the structs that it takes by value, so that its callers needn't.
void copy_struct_arguments(Value function);

typedef struct {
    Block entry;
    Values allocas; // of fixed size
    Values returns;
} Body;

// Copies a function's body to the end of another, with `arguments` for its parameters. The copy
// assumes nothing about memory, so its variables may go on a stack.
Body copy_body(Value function, Values arguments, Value into);

// Inlines the functions that are marked alwaysinline, callees first, and tidies each caller.
void inline_marked(LLVMModuleRef module);

// Leaves a kernel only a return, which it gives.
Value empty_kernel(Value kernel);
