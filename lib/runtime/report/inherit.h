// A failed kernel stops its own stream (queue/stop.h), and also every stream that waits for that
// one. The waiting stream inherits the stop word.
#pragma once

#include "runtime/queue/stream.h"

// Makes a stream that has been told to wait for another stop too, if that one has.
Status stop_inherit(Stream *stream, StopWord word);
// Makes that cheaper. It comes before the launch of a kernel that can fail. Unlocks.
Status stop_prepare(Device *device);
