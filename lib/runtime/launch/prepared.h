// A prepared launch holds all that has been worked out about launching one kernel: where each of
// its pointers leads, and the plan. It is kept from one launch to the next. Each kernel has one for
// the launches that come from streams, and each node of a graph that is replayed has its own. A
// launch that differs from the last one updates it, and a stamp tells when memory or the kernel's
// builds have changed under it.
#pragma once

#include "runtime/plan/plan.h"
#include "runtime/sharing/range.h"

// The offset of a packed pointer that leads nowhere. Following it is a fault, as following null is.
#define FAR_OFFSET ((uint64_t)1 << 62)

// Where one of Function.pointers leads. With neither a slab nor a range, it leads nowhere.
typedef struct {
    Address address;
    const Slab *slab; // which may have no buffer at present
    HostRange *range;
} ResolvedPointer;

struct PreparedLaunch {
    // A serial number for the fields below, new at each change and 0 during one. A KernelInstance
    // that has the same number already holds this launch's arguments.
    uint64_t contents;
    uint64_t places_version, plans_version; // the stamp
    unsigned instance;                      // the number of its KernelInstance, in any variant
    // The instance that holds all its arguments, if a launch needs nothing but to be queued.
    const KernelInstance *ready;
    dim3 grid;
    Plan plan;
    unsigned char *parameters;
    ResolvedPointer pointers[];
};

// Gives the prepared launch that `launch` is to use, which may be new and empty.
Status prepared_find(Function *function, const Launch *launch, PreparedLaunch **prepared);
// Makes it describe this launch. `pauses` and `resident_threads` are as in Plan. Unlocks, if a
// kernel has to be built.
Status prepared_update(PreparedLaunch *prepared, Function *function, Device *device,
                       const Launch *launch, bool pauses, uint32_t resident_threads);
// Whether it is ready, and for this very launch.
bool prepared_is_ready(const PreparedLaunch *prepared, const Function *function,
                       const Device *device, const Launch *launch);
// Whether it has gone stale since it was updated.
bool prepared_is_stale(const PreparedLaunch *prepared, const Function *function);

// The number that a buffer, offset or address argument stands for.
Status argument_address(const Function *function, Device *device, const Launch *launch,
                        const ImageArgument *argument, Address *address);
