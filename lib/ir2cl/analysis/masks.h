// A warp operation waits for the lanes of its mask to come with that same mask. So lanes that come
// to it together have not met if one names another whose mask is different: it waits for a later
// turn of the other's. This finds the operations at which that may happen.
#pragma once

#include "ir2cl/analysis/flow.h"

// The set of those points, for blocks of any shape.
Map points_with_unequal_masks(const Flow *flow);
