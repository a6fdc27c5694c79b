// A launch is what the program asks for: a kernel, a shape and parameters. Its plan (Plan, in
// module/module.h) is how the device will run it: which build of the kernel, in what work-groups.
#pragma once

#include "builder/protocol.h"
#include "runtime/module/variant.h"

// What cudaFuncSetAttribute accepts on any device: the most that any of NVIDIA's offers.
#define MAX_SHARED_BYTES (227 * KIB)

typedef struct {
    cudaFunction_t function;
    dim3 grid, block;
    size_t dynamic_bytes;
    const unsigned char *parameters; // the kernel's parameter_bytes, laid out as CUDA lays them out
    bool is_cooperative;
} Launch;

// Fills in the rest of a plan that has its shape. Unlocks.
Status plan_launch(Function *function, Device *device, Plan *plan);
size_t plan_group_size(const Plan *plan);
// Writes the details of a launch for the trace: the form that the plan runs, and all those that are
// right for its block on its device.
void plan_describe(const Function *function, const Plan *plan, char *text, size_t size);
// Tells later choices that the device would not launch this.
void plan_refused(Function *function, const Plan *plan);
// Readies the plan's variant for a launch of that size, as first_launch_prepare does. One that
// fails is never chosen again, so plan afresh if the status is cudaErrorInvalidKernelImage.
Status plan_prepare_launch(Function *function, const Plan *plan, const LaunchSize *size);
