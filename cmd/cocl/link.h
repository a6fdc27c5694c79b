// The host link, and what a device link reads.
#pragma once

#include "options.h"

// The flags that make a link find the runtime.
Words runtime_link_flags(void);
Words link_command(const Options *options, Inputs inputs, const char *output);

// The files among the inputs, with the archives that -l names.
Words files_to_link(const Options *options, Inputs inputs);
bool needs_device_link(const Options *options, Inputs inputs);
