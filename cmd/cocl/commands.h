// The command lines with which cocl runs Clang and the host compiler, without their inputs and
// outputs. Clang runs twice over a CUDA file, in a pass for each side: the device and the host.
#pragma once

#include "options.h"

typedef enum { SIDE_DEVICE, SIDE_HOST, SIDE_COUNT } PassSide;

// One of Clang's two passes over a CUDA file, in the parts that a precompiled header tells apart.
typedef struct {
    Words common;   // the program, and every flag that bears on how the prelude compiles
    Words specific; // the flags for this file alone
} Pass;

Pass cuda_pass(const Options *options, PassSide side);
// Clang's command for making the host pass's IR into machine code.
Words backend_command(const Options *options);
bool wants_debug_info(const Options *options);

// The host compiler's command for a C or C++ file.
Words host_command(const Options *options, bool is_c);
