// A program may poll managed or pinned memory for a kernel's result, and call nothing meanwhile.
// Where that memory is mirrored, a thread of the runtime's delivers the result.
#pragma once

#include "runtime/queue/stream.h"

// Called when a stream claims a mirror, and when it has no claim left.
Status delivery_start(void);
void delivery_forget(Stream *stream);
// Unlocks.
void delivery_stop(void);
