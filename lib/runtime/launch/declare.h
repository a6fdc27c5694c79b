// Tells the driver of the joined slabs (memory/memory.h) that a launch may use without taking them
// as arguments, so that it keeps them in place and orders other commands round the launch.
#pragma once

#include "runtime/launch/bind.h"

// Must precede declare_slabs for a launch with this plan. `has_built` is set if it unlocked.
Status declare_prepare(Device *device, const Plan *plan, bool *has_built);
// `is_lasting` tells whether the same launch can do without another call. Gives cudaErrorNotReady
// if slabs have been joined since declare_prepare.
Status declare_slabs(const Dispatch *dispatch, bool *is_lasting);
