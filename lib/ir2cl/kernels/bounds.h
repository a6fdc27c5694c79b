// The bounds of a pointer, for --check: which variable it may reach, its offset in that and the
// variable's size. They are numbers that the kernel computes beside the pointer as it runs.
#pragma once

#include "ir2cl/ir/kernel.h"

// A pointer that was derived from a variable has that variable's AreaKind and name, its offset in
// it and its size. Any other has its space as its kind, and its address as its offset.
typedef struct {
    Value area;         // i32, as in BadAccess
    Value offset, size; // i64
} Bounds;

typedef struct {
    Value start; // follows the kernel's variables, and precedes all else
    Map known;   // pointer -> its Bounds
    Values phis; // whose Bounds have no entries yet
    Text names;  // one to a line
    Map lines;   // name -> its line there
} BoundsBuilder;

BoundsBuilder begin_bounds(Value kernel);
// Moves the builder.
Bounds bounds_of(BoundsBuilder *builder, Value pointer);
void end_bounds(BoundsBuilder *builder);

// Adds a name to the builder's list, unless it is there, and gives its line, counted from 0.
uint32_t line_of_name(BoundsBuilder *builder, const char *name);
