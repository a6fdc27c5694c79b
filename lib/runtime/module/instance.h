// A kernel instance is an OpenCL kernel object of a variant, with a record of the arguments that it
// holds, so that only those that change are set again. Launches from streams share instance 0. The
// nodes of graphs are dealt the others, so a node that is replayed finds its arguments in place.
// Any launch may use any instance, since the record is always compared.
#pragma once

#include "runtime/module/variant.h"

// What an OpenCL argument was last set to. A buffer's handle may be used again once it is released.
typedef struct {
    uint64_t value, buffers_version;
} HeldArgument;

struct KernelInstance {
    cl_kernel kernel;
    // PreparedLaunch.contents of the launch that it is ready for. 0 if that must be bound each
    // time.
    uint64_t contents;
    bool is_bound;             // whether the rest says what the kernel holds
    HeldArgument common, stop; // the buffer of packed arguments, and that of the stop word
    uint64_t declared;         // buffers_version when the slabs were declared to it, or 0
    uint64_t *words;           // the packed arguments
    unsigned char *parameters; // those that aren't packed were taken from these
    HeldArgument held[];       // one for each of the variant's bindings
};

// Makes it, the first time. `number` is less than MOST_INSTANCES.
Status instance_get(const Function *function, Variant *variant, unsigned number,
                    KernelInstance **instance);
void instances_close(Variant *variant);
