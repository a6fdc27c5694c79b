// The memory that a checked kernel may use, and that which the program has lately freed.
#pragma once

#include "runtime/memory/memory.h"

typedef struct {
    Area *items; // to be freed
    size_t count;
} Areas;

// Sorted by address, and never empty.
Status areas_list(const Device *device, Areas *areas);
