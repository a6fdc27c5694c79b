// The forms of a kernel. Each is made from a copy of it, in which thread indices and
// synchronisation points are still abstract.
#pragma once

#include "ir2cl/analysis/sync.h"
#include "ir2cl/analysis/uniformity.h"
#include "ir2cl/kernel.h"

// A part of a kernel that the lanes form calls for each thread.
typedef struct {
    Value function;
    const char *name;
} Region;

struct Form {
    Kernel *kernel;
    ImageForm info;
    Value function; // the kernel's body, unless it has regions
    VECTOR(Region) regions;
    Text declarations;     // OpenCL C to go before the kernel
    Text opening;          // and at the start of its body
    const char *attribute; // a macro for the kernel, or NULL
    bool has_variables;    // its function was cut, and keeps its values in allocas
    bool is_large; // its regions are built apart and not vectorised, which would take minutes
    bool reports;  // that text needs the context
};

void make_direct(Form *form);
void make_staged(Form *form);
void make_native(Form *form);
void make_subgroups(Form *form);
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

// What a thread brings to a synchronisation point. Each is an i32, built before the call.
typedef struct {
    Value mask, value, source;
} Offer;
Offer build_offer(Value call);

// Gives a form the scratch that cocl_exchange needs.
void use_exchange_scratch(Form *form);

// Keeps a CPU from vectorising code whose accesses it would put out of order.
void keep_access_order(Value function);

void make_reducible(Values functions);
// A call for one axis of "thread", "block_size", "block" or "grid_size".
Value build_index(Builder builder, const char *name, char axis);
// Sets the context's fault, before `place`.
void build_report(Kernel *kernel, Value place, Value fault, Value line);
