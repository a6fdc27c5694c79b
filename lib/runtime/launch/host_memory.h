// How a launch reaches pinned, registered and managed memory that is not in its device's slabs.
#pragma once

#include "runtime/launch/bind.h"

// Claims what the launch may use, and fills in the `place` of each range that an argument points
// into, and foreign_table if the kernel follows stored pointers. Gives cudaErrorNotReady if the
// device must first have differences_prepare. `is_used` tells whether there was anything to do.
Status claim_host_memory(const Dispatch *dispatch, bool *is_used);
