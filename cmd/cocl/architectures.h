// The GPU architectures that a command line names, as numbers: 70 for sm_70.
#pragma once

#include "options.h"

// Keeps the list in order, and without repeats.
void insert_architecture(Architectures *list, unsigned number);
// Records a name such as sm_52, compute_90a, all-major or native.
void add_architecture(Options *options, const char *name);
// Those of __CUDA_ARCH_LIST__, oldest first. There is at least one.
Architectures architectures_of(const Options *options);
// The one that runs on devices with no compute capability of their own.
unsigned portable_architecture(const Options *options);
// Adds the macros of a device pass. commands.c makes __CUDA_ARCH__ stand for one of them.
void add_architecture_macros(Words *command, const Options *options, unsigned arch);
// Whether a compilation of these files may depend on which architecture it is for.
bool tests_architecture(const Options *options, Words files);
