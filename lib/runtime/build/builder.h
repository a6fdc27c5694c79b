// Asks the builder (lib/builder), the process that runs a device's compiler, to do so. Each device
// has one or a few, started when they are first needed. Nothing here needs the runtime's lock.
#pragma once

#include "builder/protocol.h"
#include "runtime/device/device.h"

// The builder must find the same drivers, whatever the program does to its environment later.
void builders_note_environment(void);
// Adds what cocl has told the drivers since (driver_settings.h).
void builders_note_driver_settings(void);
// The variables that were noted, with a NULL after the last.
const char *const *builders_environment(void);
// For a run that is sure to compile: these set the builder going, and don't wait for it. The second
// must follow the making of the device's own context.
void builder_start(const Device *device);
void builder_open_device(const Device *device);
// The reply's bytes are the caller's to free. A crash is a failure, whose log says how it ended.
Reply builder_ask(const Device *device, const Request *request);
void builder_close(const Device *device);
