// A fused kernel runs several launches, its steps, in one work-group: each block of a step in turn,
// then a barrier, then the next step. CUDA lets blocks run in any order, and a barrier orders a
// work-group's accesses as the end of a kernel does, so the results are the same. The kernels that
// it can run are its members. It reads its steps from a table in device memory, and so one build
// serves any run of those members.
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

// A step in the table is this, and then a word of 8 bytes for each of the variant's parameter
// bindings that is not a buffer. An offset there is a distance from `common`.
typedef struct {
    uint8_t member, grid[3];
    uint32_t words; // with this one
} StepHead;

// Its dynamic shared memory serves as all the shared memory of each block.
typedef struct {
    Address common; // in the one slab that all the steps' pointers lead into
    Address table;
    uint64_t steps;
} FusedParameters;

// Whether a launch that needs this build may be a step instead.
bool variant_can_fuse(const Function *function, const Variant *variant);
// Makes the fused kernel, in a module of its own.
Status fused_create(const Members *members, Function **fused);
