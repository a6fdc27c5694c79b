// The last build that failed. It is noted and not printed at once, since another form of the kernel
// may yet build, and then the user need not hear of it.
#pragma once

#include "runtime/device/device.h"

// Copies its arguments, of which the last two may be NULL. Returns cudaErrorInvalidKernelImage.
Status build_failure_note(const Device *device, const char *name, const char *source,
                          const char *log);
// If `status` is that of a failed build, prints what was noted, once. Returns `status`.
Status build_failure_report(Status status);

// Writes FOLDER/STEM.SUFFIX, and makes the folder if need be.
bool save_text(const char *folder, const char *stem, const char *suffix, const char *text);
