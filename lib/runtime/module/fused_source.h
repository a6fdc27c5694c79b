// A fused kernel runs several launches, its steps, in one. It reads them from a table in device
// memory, and so one build serves any run of the kernels that it was made for, its members.
//
// The blocks of all the steps are numbered in order. A work-group takes the next number, waits
// until all the blocks of earlier steps have ended, and runs that block. A group takes a number
// only while it is running, so the lowest unfinished block always has one that can go on, however
// few groups the device runs at once. A lone work-group needs only barriers.
#pragma once

#include "runtime/module/variant.h"

enum { MOST_MEMBERS = 8 };

// They are of one module.
typedef struct {
    size_t count;
    struct {
        cudaFunction_t function;
        const ImageForm *form;
    } items[MOST_MEMBERS];
} Members;

// The start of the table. The kernel leaves it as zeros. Each count has a line of cache to itself.
typedef struct {
    _Alignas(128) uint32_t taken;
    _Alignas(128) uint32_t ended;
} BlockCounts;

// A step in the table is this, and then a word of 8 bytes for each of the variant's parameter
// bindings that is not a buffer. An offset there is a distance from `common`.
typedef struct {
    uint32_t end; // the number of the block after its last
    uint16_t member, words;
    uint16_t grid[4];
} StepHead;

// Its dynamic shared memory serves as all the shared memory of each block.
typedef struct {
    Address common; // in the one slab that all the steps' pointers lead into
    Address table;
    uint32_t blocks, groups;
} FusedParameters;

// Whether the kernel has a fence for passing data between work-groups on that device.
static inline bool fuses_across_groups(const DeviceInfo *info) {
    return info->has_ptx || (info->is_cpu && !info->fences_wait);
}

// Whether a launch that needs this build may be a step instead.
bool variant_can_fuse(const Function *function, const Variant *variant);
// Makes the fused kernel, in a module of its own.
Status fused_create(const Members *members, Function **fused);
