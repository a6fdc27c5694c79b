// Which of Clang's warnings a build sees, and which of them fail it.
#pragma once

#include "commands.h"
#include "diagnostics.h"
#include "sources.h"

void add_warning_flags(Words *command, const Options *options, PassSide side);

// Drops the warnings that nvcc would not have looked for, and makes errors of those that the flags
// forbid. Returns whether there was none of those.
bool sift_warnings(const Options *options, PassSide side, Sources *sources,
                   Diagnostics *diagnostics);
