// Finds the loops that poll: that go round until another thread writes to memory, as a spin lock
// does. Where one work-item runs several threads, such a loop must let the others run.
#pragma once

#include "ir2cl/analysis/flow.h"

// For each loop's header, by its order, a bit for each address space that the loop may poll. Needs
// lowered pointers and a reducible function.
unsigned *find_polled_spaces(const Flow *flow);
// The set of accesses by which they do.
Map find_polls(const Flow *flow);
