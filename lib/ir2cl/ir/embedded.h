// The files that the build puts inside the translator, as arrays: the OpenCL C of lib/device, and
// the bitcode of lib/device/support. Each is followed by a NUL that its size leaves out.
#pragma once

#include <stddef.h>

extern const unsigned char device_library[], support_bitcode[];
extern const size_t device_library_size, support_bitcode_size;
