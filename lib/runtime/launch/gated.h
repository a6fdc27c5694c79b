// A kernel that follows one that may fail needs a build that tests the stop word (queue/stop.h).
// Some drivers can't load that while a kernel is polling (build/loading.h), perhaps for this very
// launch. The launch is then gated: the host makes it when the stream gets there, unless something
// has failed, and so the build that is already loaded will do.
#pragma once

#include "runtime/plan/plan.h"
#include "runtime/queue/stream.h"

// Unlocks.
bool launch_needs_gate(const Stream *stream, const Function *function);
Status launch_gated(Stream *stream, const Function *function, const Launch *launch);
