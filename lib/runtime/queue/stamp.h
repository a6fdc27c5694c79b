// A stamp is a reading of the host's clock, taken when a stream reaches some point. Events are
// timed by stamps on a device that has no timer, or whose timer would hold up its work.
#pragma once

#include "runtime/queue/stream.h"

typedef struct Stamp Stamp;

// Whether the device's events are timed in this way.
bool stamps_are_used(const Device *device);
// Takes a stamp at the end of the work that the stream holds now. The caller releases it.
Status stamp_queue(Stream *stream, Stamp **stamp);
// Call it only once the stream has passed the stamp.
uint64_t stamp_time(const Stamp *stamp);
// Does nothing with NULL.
void stamp_release(Stamp *stamp);
