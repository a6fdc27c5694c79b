// Finds recursion: the cycles among a module's direct calls. OpenCL C forbids it, so the passes of
// calls/ break each cycle at a chosen function, its head, and turn that into a loop.
#pragma once

#include "ir2cl/ir/ir.h"

typedef VECTOR(Values) Groups;

// The largest groups of functions in which each can reach every one, itself included.
Groups recursive_groups(LLVMModuleRef module);
// The function with a body that an instruction calls directly, else NULL.
Value defined_callee(Value instruction);
bool contains(Values values, Value value);

// A head is left as a function when the others are inlined. Every cycle has one.
void make_head(Value function);
bool is_head(Value function);
