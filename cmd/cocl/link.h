// The last step of a build, in which the host compiler links the program. Also lists the files that
// the link of device code (device_link.h) must read.
#pragma once

#include "options.h"

// The flags that make a link find the runtime.
Words runtime_link_flags(void);
Words link_command(const Options *options, CommandInputs inputs, const char *output);

// The files among the inputs, with the archives that -l names.
Words files_to_link(const Options *options, CommandInputs inputs);
bool needs_device_link(const Options *options, CommandInputs inputs);
