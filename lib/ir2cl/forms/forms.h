// The forms of a kernel. OpenCL has no warps, and no work-item may skip a barrier, so no one
// translation is both right and fast on every device. A form is one way to run a kernel, and the
// runtime takes the cheapest that suits the device and the launch. Each is made from a copy of the
// kernel, by replacing its synchronisation points (analysis/sync.h). docs/forms.md compares them.
#pragma once

#include "ir2cl/analysis/sync.h"
#include "ir2cl/analysis/uniformity.h"
#include "ir2cl/forms/cut.h"
#include "ir2cl/ir/kernel.h"
#include "ir2cl/ir/primitives.h"

// How the lanes form, in step, knows which point to run after a region.
typedef enum {
    NEXT_IS_FIXED,    // the whole block goes on to the region's `next`
    NEXT_IS_SHARED,   // the whole block goes on to where any one of its threads stands
    NEXT_IS_EARLIEST, // its threads may have parted, and the earliest goes first
} NextPoint;

// The code from one point to the next, which the lanes form calls for each thread.
typedef struct {
    Value function;
    NextPoint next_rule;
    size_t next;
    bool runs_on;     // a warp goes straight on into the following region
    bool is_unrolled; // and so is the loop over a warp's lanes
} FormRegion;

// Whom a form asks whether any says yes: those that share a warp's operations, or the whole block.
typedef enum { POLLS_NOBODY, POLLS_LANES, POLLS_THREADS } Polls;

// All that the printer needs to know of one form, beside its IR.
struct Form {
    Kernel *kernel;
    ImageForm info;
    Value function; // the kernel's body, unless it has regions
    Cut cut;        // it has no points unless the kernel was cut

    bool exchanges; // values pass between threads through the scratch memory
    Polls polls;
    bool has_point_tables;
    // For each barrier that its threads come to, it goes through the warp points of a whole
    // section.
    bool has_costly_passes;

    // For the lanes form.
    VECTOR(FormRegion) regions; // one for each point
    bool is_in_step;
    bool is_large;  // its steps are built apart and not vectorised, which would take minutes
    bool can_pause; // a block that waits may stop between two regions, and go on in a later launch
};

void make_direct(Form *form);
// With ACROSS_WARP, these two are right only where blockDim.x is a multiple of 32.
void make_staged(Form *form, Across warps);
bool suits_subgroups(const Flow *flow, Values points, Across warps);
void make_subgroups(Form *form);
void make_native(Form *form);
void make_resumable(Form *form);
// A kernel that has been through add_steps is run in step.
void make_lanes(Form *form, bool is_in_step);
// A register that is only passed on need not be written, or even read. These need a function whose
// other variables have become values.
void drop_idle_saves(Value function);
void drop_idle_reads(Value function);

// Adds the points that only the portable forms need: where a thread that polls memory lets others
// run, and where lanes that have parted must meet before a loop turns. Needs one latch a loop.
// Returns whether any loop polls global memory.
bool add_waits(Value function);
// Adds the first kind alone. On a GPU's own warps that is where a thread notices a failed launch.
void add_yields(Value function);
// Adds the points that keep threads in step, to a kernel whose threads can only meet in the same
// place. Returns whether a kernel that has no others will be the faster for running so.
bool add_steps(Value function);

// What a thread brings to a synchronisation point. Each value is an i32, built before the call.
typedef struct {
    Value mask, value, source;
    uint32_t reach; // the bits in which a shuffle's source may differ from the lane that reads it
} Offer;
Offer build_offer(Value call);

// Makes the threads that a point waits for see each other's writes, where the builder is.
void build_ordering(const Sync *sync);

// Gives a form the scratch that PRIMITIVE_EXCHANGE needs.
void use_exchange_scratch(Form *form);

// Keeps a CPU from vectorising code whose accesses it would put out of order.
void keep_access_order(Value function);

void make_reducible(Values functions);
// Sets the context's fault, before `place`.
void build_report(Kernel *kernel, Value place, Value fault, Value line);
// Reports that the thread's partners at that point never come.
void report_deadlock(Form *form, Value place, Value point);
