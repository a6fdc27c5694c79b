// A kernel may run from one registered range into the next, and a pointer to the end of one
// __managed__ variable is also a pointer to the next. Separate mirrors would not lie side by side,
// so ranges of these kinds that touch share one region, which grows, shrinks and splits with them.
#pragma once

#include "runtime/sharing/range.h"

// Waits for the device, if its queued work holds the mirrors of many former regions. Unlocks.
void touching_make_room(Device *device);
// Gives its region to a range of memory that exists already.
Status touching_join(HostRange *range);
// Takes a range out of a region that is joinable.
Status touching_leave(const HostRange *range);
