// Page-locked host memory, to and from which a device copies at its full speed.
#pragma once

#include "runtime/memory/memory.h"

Status host_pin(Device *device, size_t size, cl_mem *buffer, Address *address);
void host_unpin(const Device *device, cl_mem buffer, Address address);
