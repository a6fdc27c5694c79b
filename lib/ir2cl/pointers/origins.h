// A pointer's origin is where it can lead: which address spaces, which of the kernel's buffers, and
// from which root, such as a parameter or a variable. A pointer that is made from a number may lead
// into any slab, as the runtime's large buffers are called, and is looked up as the kernel runs.
#pragma once

#include "ir2cl/ir/kernel.h"

enum { IN_GLOBAL = 1, IN_SHARED = 2, IN_PRIVATE = 4 };

// Pointers whose buffer is looked up by address count as one buffer.
#define THROUGH_SLABS ((uint64_t)1 << 63)

typedef struct {
    unsigned spaces;  // none for a null pointer
    uint64_t buffers; // a bit for each of Origins.buffers, and THROUGH_SLABS
    Value root;       // the one pointer that it is an offset from, else NULL
} Origin;

typedef struct {
    Translation *translation;
    Kernel *kernel;
    Map known;              // instruction -> Origin
    unsigned escaped;       // spaces whose pointers become numbers that may become pointers again
    VECTOR(size_t) buffers; // numbers of buffer arguments
} Origins;

Origins find_origins(Translation *translation, Kernel *kernel);
Origin origin_of(Origins *origins, Value pointer);
uint64_t buffer_bit(size_t position);
bool is_mixed(Origin origin);

// Whether a pointer is made from a number, so that only its address says where it leads.
bool is_found(Value pointer);
// The argument that a parameter pointer or a global variable lies in.
bool find_pointer_argument(const Origins *origins, Value root, PointerArgument *argument,
                           uint64_t *offset);
PointerArgument segment_argument(bool is_read_only);
