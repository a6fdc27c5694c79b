// The operations on floats that this folder knows. Each has two versions. The careful one, which
// the earlier passes left, is right for denormals on every device. The bare one is the device's own
// instruction, which may take a denormal operand or result for zero.
#pragma once

#include "ir2cl/ir/ir.h"

typedef enum {
    SUM, // or difference
    PRODUCT,
    MULTIPLY_ADD,
    COMPARISON,
    EXTREME,  // the lesser or the greater
    SIGN,     // it changes only that
    CHOICE,   // a select
    FUNCTION, // any other; if it has a bare version, only a denormal operand troubles that
} OperationKind;

typedef struct {
    const char *name, *bare_name; // for a call
    OperationKind kind;
    // How many more instructions the careful version takes, when it meets no denormal.
    int overhead;
    // For a function, any result but zero is at least 2^least, and a whole number if that is 0.
    int least;
} Operation;

// The exponents of the least normal float, and of the least denormal.
enum { LEAST_NORMAL = -126, LEAST_DENORMAL = -149 };

// NULL for a value that is not such an operation, or is too large to be worth copying.
const Operation *operation_of(Value value);
void make_bare(Value instruction);
// For an operator. A call has another name instead.
bool is_bare(Value instruction);
