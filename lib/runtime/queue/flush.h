// A driver need not start a command until its queue is flushed. Most do that cheaply, and so each
// operation is flushed at once. On others (batches_flushes) a flush costs as much as many launches,
// or leaves the device idle. There operations gather into batches, and a thread flushes any batch
// that has waited long enough.
#pragma once

#include "runtime/queue/stream.h"

// Sees that the operation which has just been queued will start soon.
Status stream_flush_soon(Stream *stream);
Status stream_flush(Stream *stream);
// For a stream that holds nothing unflushed, or is about to be waited for. A wait flushes, and the
// driver may block the flushing thread, which holds the runtime's lock, until the wait is over.
void stream_forget_batch(Stream *stream);
// Notes how many nanoseconds the kernel that is being queued should take, or 0 if that is unknown.
void stream_expect(Stream *stream, uint64_t duration);

// Ends the thread for good. Unlocks.
void flusher_stop(void);
