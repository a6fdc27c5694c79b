// The timeline that COCL_TRACE writes, and the table that COCL_PROFILE prints.
#pragma once

#include "runtime/base/core.h"

// Nanoseconds on the host's steady clock.
uint64_t host_clock(void);

// Where an enqueue should leave its event: `event` while recording, else NULL.
cl_event *trace_wants(cl_event *event);
// Records the command once it has run, and releases the event. Does nothing without an event.
void trace_command(Stream *stream, const char *category, const char *name, cl_event event);

// These need no lock. The phases are those of the trace format: B and E open and close a range of
// the thread, b and e one with an id, and i is a moment.
void trace_host(char phase, const char *category, const char *name, uint64_t id);
// Names a stream of a device or, given no device, a thread of the host.
void trace_name_row(const Device *device, uint64_t row, const char *name);
void trace_set_recording(bool on);
