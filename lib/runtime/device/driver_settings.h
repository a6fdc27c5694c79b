// Some drivers hide devices or features unless an environment variable asks for them. Where the
// user has not set such a variable, cocl gives the driver a value of its own (drivers.c). The
// environment itself never changes, since the program's threads and children would see that.
// Instead the driver's calls of getenv are redirected while it starts.
#pragma once

#include <stddef.h>

#include "util/os/objects.h"

// These go round the first calls into the OpenCL loader.
void driver_settings_begin(void);
void driver_settings_end(void);
// For a driver that reads variables as it compiles. The caller must stay loaded.
void driver_settings_keep(const Object *driver);

enum { MOST_DRIVER_SETTINGS = 4 };

// What drivers were given, as "NAME=value", so that another process can get the same devices. NULL
// after the last.
const char *driver_setting(size_t index);
