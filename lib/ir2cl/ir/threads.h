// Builds IR for what a CUDA thread knows of itself, such as its index and its lane, and for how it
// stops or waits for others. The passes that run before optimisation use these. They build wherever
// the builder was last placed.
#pragma once

#include "image/abi.h"
#include "ir2cl/ir/expression.h"

// One axis, 'x', 'y' or 'z', of PTX's "tid", "ntid", "ctaid" or "nctaid".
Value index_register(const char *name, char axis);
// The linear index of the thread ("tid") or block ("ctaid"), and how many there are ("ntid",
// "nctaid").
Value rank_of(const char *name);
Value volume_of(const char *name);
Value lane_index(void);

// The address of 16 bytes that belong to the thread, wherever in its code it names them. They start
// as zero. Only passes before place_thread_state may use them.
#define THREAD_VARIABLE_PREFIX "__cocl_thread_variable_"
Value thread_variable(const char *name);

// Calls one of primitives.h's functions that threads take part in together.
Value synchronised_call(const char *name, Type result, Value *arguments, unsigned count);
// Ends the block by ending the thread, with a fault or with FAULT_NONE.
void build_stop(Fault fault);
