// nvcc accepts some C++ that Clang refuses. After a failed pass, this changes a copy of the source
// or the flags, so that the compile can run again.
#pragma once

#include "commands.h"
#include "host_calls.h"
#include "lambdas.h"

// What the attempts so far have learnt of a file.
typedef struct {
    Sources sources;
    Words flags; // for both passes and their precompiled headers
    HostCalls host_calls;
    LambdaKinds lambdas;
    Diagnostic warning; // for a compile that succeeds; its text is NULL if there is none
} Dialect;

// Repairs what can be seen without compiling.
void repair_spelling(Dialect *dialect, const char *path);
// Repairs the causes of those errors that nvcc would not give. Returns whether there were any.
// `command` is the pass's, without its output, and `files` are those that it read.
bool repair_errors(Dialect *dialect, PassSide side, Words command, Words files,
                   Diagnostics diagnostics);
// For a device pass that succeeded. Returns whether it may have passed over a deduction guide.
bool repair_guides(Dialect *dialect, Words command, Words files, const char *bitcode);
