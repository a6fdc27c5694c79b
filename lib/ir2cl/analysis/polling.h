// Which loops poll: go round until another thread writes to memory.
#pragma once

#include "ir2cl/analysis/flow.h"

// For each loop's header, by its order, a bit for each address space that the loop may poll. Needs
// lowered pointers and a reducible function.
unsigned *find_polled_spaces(const Flow *flow);
// The set of accesses by which they do.
Map find_polls(const Flow *flow);
