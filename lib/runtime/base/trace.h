// The timeline that COCL_TRACE writes, and the table that COCL_PROFILE prints.
#pragma once

#include "runtime/base/core.h"

// Nanoseconds on the host's steady clock.
uint64_t host_clock(void);

// These need no lock. The phases are those of the trace format: B and E open and close a range of
// the thread, b and e one with an id, and i is a moment.
void trace_host(char phase, const char *category, const char *name, uint64_t id);
// Names a stream of a device or, given -1, a thread of the host.
void trace_name_row(int ordinal, uint64_t row, const char *name);
void trace_set_recording(bool on);
bool trace_is_recording(void);
// Records that a device's stream spent this time on a command. `name` may be mangled.
// `details` is empty, or the members of a JSON object, which a viewer shows beside the command.
void trace_span(int ordinal, const char *device_name, uint64_t row, const char *category,
                const char *name, const char *details, uint64_t begin, uint64_t duration);
