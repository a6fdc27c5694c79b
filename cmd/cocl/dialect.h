// nvcc accepts some C++ that Clang refuses. After a failed compile, this repairs such constructs in
// a copy of the source, so that the compile can run again.
#pragma once

#include "diagnostics.h"
#include "sources.h"

// Repairs what can be seen without compiling.
void repair_spelling(Sources *sources, const char *path);
// Repairs the causes of those errors that nvcc would not give. Returns whether there were any.
bool repair_errors(Sources *sources, Diagnostics diagnostics);
// A -D or -U flag that makes a library's headers avoid one of the errors, or NULL.
const char *repairing_macro(Diagnostics diagnostics);
