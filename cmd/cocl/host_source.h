// The output of -cuda: a file that a host compiler turns into the object of a CUDA file.
#pragma once

#include "words.h"

// What makes Clang's host pass write assembly that another compiler's assembler takes.
void add_assembly_flags(Words *command);
// Writes preprocessed C++ that holds only the assembly at `assembly_path`.
void write_host_source(const char *assembly_path, const char *output);
