// The translator's fifth step. A CUDA pointer is a number that may lead anywhere, whereas an OpenCL
// pointer has one address space and comes from an argument. These passes turn the first kind into
// the second.
#pragma once

#include "ir2cl/ir/translation.h"

void place_variables(Translation *translation);
void pin_variables(Translation *translation); // not a pass: a step of batches.c
void bind_parameters(Translation *translation);
void expose_integers(Translation *translation);
void lower_pointers(Translation *translation);
void note_host_use(Translation *translation);
void note_widths(Translation *translation);
void note_sharing(Translation *translation);
