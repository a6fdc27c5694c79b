// Notices the host writing to a managed range while a stream is using its mirror.
#pragma once

#include "runtime/core/core.h"

typedef struct {
    bool is_on;
    uint64_t fingerprint;         // of the host's bytes
    uint64_t first_use, last_use; // positions in the stream
} Watch;

// Call these as the stream takes the range, at each use, and before it gives the range back.
void watch_start(HostRange *range, const Stream *stream);
void watch_use(HostRange *range, const Stream *stream);
void watch_end(HostRange *range, const Stream *stream);
