// Everything in the translator that depends on which version of LLVM made or reads the IR. Passes
// ask here, and so need no tests of the version themselves.
#pragma once

#include "ir2cl/ir/ir.h"

bool is_kernel(Value function);
// A texture<> or surface<>, whose handle the runtime writes even if it is static.
bool is_texture_reference(Value variable);
// From __launch_bounds__, or from NVVM's maxntid or reqntid in all three axes; else 0.
uint32_t most_threads(Value kernel);
// The text of one of a function's string attributes, or "".
const char *string_attribute(Value function, const char *name);

typedef enum { NO_BARRIER, BARRIER_PLAIN, BARRIER_COUNT, BARRIER_AND, BARRIER_OR } BarrierKind;
// Which __syncthreads a call is. Its vote, if it has one, is its last argument.
BarrierKind barrier_kind(Value call);

// The value that takes a switch to one of its successors, the default apart.
Value case_value(Value branch, unsigned successor);

// LLVM 22 joins accesses across gaps, under a constant mask. This takes such a call apart again.
void expand_masked_access(Value call);
