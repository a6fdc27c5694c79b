// Work that a stream can't hold itself, because it is not yet known or must run side by side, goes
// in a companion: a hidden non-blocking stream that lasts as long as the stream that it serves.
#pragma once

#include "runtime/queue/stream.h"

enum { MOST_COMPANIONS = 32, QUEUING_COMPANION = 0 };

Status stream_companion(Stream *stream, size_t number, Stream **companion);

// Whether some stream has a kernel that polls and is not known to have finished.
bool streams_may_be_polling(const Device *device);
// Gives up on all that the device's streams hold, so that nothing waits for it again.
void streams_abandon(Device *device);

// A host step that holds the lock, and queues work in companion number QUEUING_COMPANION. The
// stream goes on once that work has ended. The step is given the device's sticky error, if there is
// one, and must then only free `data`. If it `may_fail`, a failure stops the stream. Not for a
// device that runs its steps inline.
typedef Status (*QueuingStep)(Stream *companion, Status status, void *data);
Status stream_queuing_step(Stream *stream, QueuingStep step, void *data, bool may_fail);
// Whether any of the device's streams has such a step that has yet to end.
bool streams_are_queuing(const Device *device);
// Whether the calling thread is in such a step. It must not wait for other streams, and it may use
// memory that a later operation of its stream has already asked to free.
bool in_queuing_step(void);
