// Binding gives a launch's arguments to its OpenCL kernel, with clSetKernelArg.
#pragma once

#include "runtime/launch/launch.h"
#include "runtime/launch/prepared.h"
#include "runtime/module/instance.h"
#include "runtime/tune/specialise.h"

// One launch on its way to the queue.
typedef struct {
    Stream *stream;
    const Launch *launch;
    Function *function;
    PreparedLaunch *prepared;
    Plan plan; // the prepared launch's, perhaps with a specialised variant
    KernelInstance *instance;
    cl_mem context, parameters;
    RoundMemory memory;
    Sample *sample; // if the launch is timed
    cl_event timed;
    bool is_queued;
} Dispatch;

static inline const ResolvedPointer *resolved_pointer(const Dispatch *dispatch,
                                                      const Binding *binding) {
    return &dispatch->prepared->pointers[binding->pointer];
}

// Leaves `parameters`, if the kernel takes such a buffer, for the caller to release. Gives
// cudaErrorNotReady as claim_host_memory does, or if it has left the prepared launch stale.
Status bind_arguments(Dispatch *dispatch);
