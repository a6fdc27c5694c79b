// With -rdc, device code may call functions in other files, so it is translated only when they are
// linked. This is that link, of objects, archives and images.
#pragma once

#include "plan.h"

// Clang makes an object's ID from its source's path as given, which two sources may share.
void rename_relocatable(const char *object, uint64_t identity);

bool has_unlinked_device_code(Words files);
// Returns whether it succeeded.
bool link_device_code(const Options *options, const BuildStep *step);
