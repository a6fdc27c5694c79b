// Gives a launch's parameters to its OpenCL kernel.
#pragma once

#include "runtime/launch/launch.h"
#include "runtime/tune/specialise.h"
#include "runtime/queue/stream.h"

// One launch on its way to the queue.
typedef struct {
    Stream *stream;
    const Launch *launch;
    Function *function;
    Plan plan;
    cl_mem context, parameters;
    RoundMemory memory;
    Sample *sample; // if the launch is timed
    cl_event timed;
} Dispatch;

// The pointer that a buffer, offset or address argument stands for.
Status argument_address(const Dispatch *dispatch, const ImageArgument *argument, Address *address);
// Whether some pointer leads nowhere, and whether all the others lead into a single slab.
bool has_stray_pointer(const Dispatch *dispatch);
bool lies_in_one_slab(const Dispatch *dispatch);

// Whether the parameters that a variant was last given would be bound just as they were.
bool places_still_hold(const Variant *variant);
// Leaves `parameters`, if the kernel takes such a buffer, for the caller to release. Gives
// cudaErrorNotReady as claim_host_memory does.
Status bind_arguments(Dispatch *dispatch);
