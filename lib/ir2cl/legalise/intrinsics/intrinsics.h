// The families of LLVM's intrinsics, its built-in functions, that lower_intrinsics.c expands into
// plain instructions. Each family is a file of this folder.
#pragma once

#include "ir2cl/ir/expression.h"

// Expands one intrinsic on scalars. `variant` comes from the table's row.
typedef Value Expander(const Value *arguments, Type result, int variant);

typedef struct {
    const char *name; // without "llvm." and the overloaded types
    Expander *expand;
    int variant;
} Intrinsic;

// Each ends with a row that has no name.
extern const Intrinsic integer_intrinsics[], float_intrinsics[];

// The libdevice function, without its prefix and suffix, that a float intrinsic is, or NULL.
const char *maths_function_for(const char *name);

// Expands memcpy, memmove or memset before the call.
void expand_memory_intrinsic(Value call, const char *name);
