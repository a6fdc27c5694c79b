// Pauses: places where a function stops and later goes on, with its values kept in memory
// meanwhile. A recursive call is one, and so is grid.sync().
#pragma once

#include "ir2cl/ir/expression.h"

// `stop` has no terminator yet, and nothing leads to `resume` yet.
typedef struct {
    Block stop, resume;
    Values variables; // allocas that hold the values live there, largest alignment first
} Pause;

typedef VECTOR(Pause) Pauses;

// Pauses before each of some instructions of one function. Its own allocas are the caller's
// concern.
Pauses pause_before(Values instructions);
// The bytes that the variables take, side by side.
uint64_t saved_bytes(Values variables);
void save_variables(Values variables, Value memory);
void restore_variables(Values variables, Value memory);
// Builds a value anew just before each of its uses, and erases it.
void rebuild_at_uses(Value value, Value (*build)(Value value, void *context), void *context);
