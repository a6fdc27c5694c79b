// Links the relocatable device code of objects, archives and images.
#pragma once

#include "plan.h"

bool has_unlinked_device_code(Words files);
// Returns whether it succeeded.
bool link_device_code(const Options *options, const Step *step);
