// Device memory that a plan keeps from one call to the next, such as the levels of a triangular
// matrix. A reset of the device takes it away.
#pragma once

#include "job.h"

typedef struct Kept Kept;

typedef struct {
    void *pointer; // the address of the pointer to the array
    size_t bytes;
} KeptArray;
#define KEPT_INTS(pointer, count)                                                                  \
    { &(pointer), (size_t)(count) * sizeof(int) }

// Replaces `*kept` by memory with a copy of each array, points their pointers at the copies, and
// waits. An array may be the host's, and a null one is left unset. On failure nothing is kept.
void keep(Job *job, Kept **kept, const KeptArray *arrays, size_t count);
bool is_kept(const Kept *kept);
void release_kept(Kept **kept);
