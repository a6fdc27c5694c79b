// A launch is what the program asks for: a kernel, a shape and parameters. Its plan is how the
// device will run it: which build of the kernel, in what work-groups.
#pragma once

#include "builder/protocol.h"
#include "runtime/module/variant.h"

// What cudaFuncSetAttribute accepts on any device: the most that any CUDA device offers.
#define MAX_SHARED_BYTES (227 * KIB)

// What a node of a graph keeps for running its launch again (launch/prepared.h).
typedef struct {
    bool has_run;
    PreparedLaunch *prepared; // one block of memory
} Replay;

typedef struct {
    cudaFunction_t function;
    dim3 grid, block;
    size_t dynamic_bytes;
    const unsigned char *parameters; // the kernel's parameter_bytes, laid out as CUDA lays them out
    bool is_cooperative;
    Replay *replay; // NULL unless it is a node's
} Launch;

// The first half is what a launch needs, and the second is how that is met.
typedef struct {
    dim3 block;
    size_t dynamic_bytes;
    bool small_grid; // a thread's index along each axis fits an int, which helps a CPU to vectorise
    bool guarded;    // following an argument that leads nowhere must not kill the process
    bool packed;     // the arguments go as one buffer and one struct, if the form allows
    bool pauses;     // blocks must be able to pause, which takes the lanes form
    bool stoppable;  // it does nothing if an earlier kernel has failed (stop.h)
    unsigned far;    // a Far, if a stride may lead out of its pointer's buffer (strides.h)
    bool huge_grid;  // it has more threads in a row than one OpenCL launch may have
    unsigned one_slot;         // a OneSlot, if the kernel looks addresses up (reach.h)
    bool no_offsets;           // each pointer argument is given as its address on the device
    bool roams;                // a pointer argument may lead from one joined slab to another
    uint32_t resident_threads; // that one multiprocessor must hold at once, or 0

    const Device *device;
    Variant *variant;
    size_t local_size[3], shared_bytes, scratch_bytes;
} Plan;

// What a launch is expected to be like.
typedef struct {
    dim3 block;                      // zeros for the likeliest size
    bool is_scattered, is_stoppable; // as in Function
} Guess;

// Whether the device does best when one work-item runs a whole block, in loops over its threads.
bool suits_lane_loops(const Device *device);
// The first half of the plan for such a launch.
Plan plan_foresee(Function *function, const Device *device, Guess guess);
// Fills in the second half of a plan. Unlocks.
Status plan_launch(Function *function, Device *device, Plan *plan);
// Whether a plan, whose variant must still exist, is the one that plan_launch would make.
bool plan_meets(const Plan *plan, const Device *device, const Plan *needs);
// Whether cudaDeviceSetLimit has changed nothing that the plan depends on.
bool plan_keeps_limits(const Plan *plan);
size_t plan_group_size(const Plan *plan);
// Writes the details of a launch for the trace: the form that the plan runs, and all those that are
// right for it on its device.
void plan_describe(const Function *function, const Plan *plan, char *text, size_t size);
// Tells later choices that the device would not launch this.
void plan_refused(Function *function, const Plan *plan);
// Readies the plan's variant for a launch of that size, as first_launch_prepare does. One that
// fails is never chosen again, so plan afresh if the status is cudaErrorInvalidKernelImage.
Status plan_prepare_launch(Function *function, const Plan *plan, const LaunchSize *size);
