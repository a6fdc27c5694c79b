// On a CPU device, kernels run in the program's own process, and a stray or misaligned access kills
// it with SIGSEGV or SIGBUS. These functions make it say first which kernel that was.
#pragma once

#include "runtime/module/module.h"

// Precedes each launch on a CPU device.
void stray_watch(Variant *variant);
// Follows a wait. If every CPU device is idle, the signals' actions are left as they were found.
void stray_rest(void);
