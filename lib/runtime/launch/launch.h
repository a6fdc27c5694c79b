// Runs a kernel in a stream. Most kernels take one OpenCL launch. One that synchronises its grid,
// launches others or waits for other blocks may take several, which are called rounds.
#pragma once

#include "runtime/plan/occupancy.h"

typedef struct {
    _Alignas(16) unsigned char bytes[IMAGE_MAX_PARAMETER_BYTES];
} ParameterBlock;

enum { KERNEL_TAKES_ROUNDS = KERNEL_SYNCS_GRID | KERNEL_LAUNCHES | KERNEL_WAITS };

// The keys of a launch's `extra` list.
enum { EXTRA_END, EXTRA_BUFFER, EXTRA_SIZE };

// As memcpy, but the usual sizes need no call.
static inline void copy_parameter(void *to, const void *from, size_t size) {
    if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else if (size == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else
        memcpy(to, from, size);
}

// Takes the parameters from an array of pointers to them, or else from a launch's `extra` list.
Status launch_pack(const Function *function, void *const *arguments, void *const *extra,
                   ParameterBlock *block);
Status launch_check(const Launch *launch);
// Unlocks.
Status launch_run(Stream *stream, const Launch *launch);

// What a kernel that takes several rounds keeps between them; see abi.h's Context and rounds.h.
typedef struct {
    void *grid_state, *launch_queue, *pauses;
    uint32_t resident_threads; // see Plan
} RoundMemory;

// Makes one OpenCL launch, as a round of a kernel. Unlocks.
Status launch_round(Stream *stream, const Launch *launch, RoundMemory memory);
// Runs all the rounds of a kernel, and its children, for launch_run. It is in children.c. Unlocks.
Status launch_in_rounds(Stream *stream, const Launch *launch);
