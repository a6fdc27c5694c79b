// What the lanes form, which runs threads in a loop, knows of the CPU's vectoriser that may widen
// that loop. A stretch is code with no loop or synchronisation point in it.
#pragma once

#include "ir2cl/analysis/strides.h"

bool gains_from_vectors(Strides *strides, Values stretch);
Value scattered_store_in(Strides *strides, Values stretch); // or NULL
// For each instruction of a stretch that gains. It may replace the instruction.
void widen(Value instruction);
// Stops the loop over threads from being vectorised.
void keep_scalar(Value place);
