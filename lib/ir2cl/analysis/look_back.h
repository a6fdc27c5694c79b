// Recognises a look-back, by which the blocks of a one-pass scan or sort learn what came before
// them: each walks down an array from just below its own place, and waits for the entries that it
// reads. So it waits only for earlier blocks, and its grid need not be resident all at once.
#pragma once

#include "ir2cl/analysis/flow.h"

// Whether a function polls global memory, and only in that way. Needs what find_polls does.
bool only_looks_back(const Flow *flow);
