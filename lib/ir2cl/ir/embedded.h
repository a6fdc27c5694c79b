// Files that the build turns into arrays. Each is followed by a NUL that its size leaves out.
#pragma once

#include <stddef.h>

extern const unsigned char device_library[], support_bitcode[];
extern const size_t device_library_size, support_bitcode_size;
