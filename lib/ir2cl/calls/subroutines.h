// Turns calls into jumps within one function.
#pragma once

#include "ir2cl/calls/routines.h"

// A new function that does what the root does, and calls no routine. It holds one copy of each that
// the root reaches. Those must not be recursive or take structs by value.
Value with_subroutines(Routine *root);
