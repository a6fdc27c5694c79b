// A variant is one form of a kernel, built for one device with one set of macros.
#pragma once

#include "runtime/kernel/module.h"

// All that distinguishes one build of a kernel from another. It is compared as bytes.
typedef struct {
    const ImageForm *form;
    uint32_t block[3]; // zero unless the build fixes the block's size
    uint32_t work_items, split, spill_bytes, stack_bytes, max_registers, guarded;
} Recipe;

// An OpenCL argument, with what it was last set to.
typedef struct {
    const ImageArgument *argument;
    uint64_t value, buffers_made;
} Binding;

struct Variant {
    Recipe recipe;
    Variant *next;
    Device *device;
    bool is_building;
    Status status;
    cl_kernel kernel;
    size_t group_limit;
    // The device refused a launch this large.
    size_t refused_threads, refused_local_bytes;

    bool takes_slabs, takes_context;
    bool is_bound;             // whether the bindings and `parameters` say what the kernel holds
    unsigned char *parameters; // of the last launch
    size_t binding_count;
    Binding bindings[];
};

// Builds the variant, the first time. Unlocks.
Status variant_get(Function *function, Device *device, const Recipe *recipe, Variant **variant);
void variants_close(Function *function, const Device *device);

// Fills in the rest of a plan that has its shape (plan.c). Unlocks.
Status plan_launch(Function *function, Device *device, Plan *plan);
// Tells later choices that the device would not launch this.
void plan_refused(Function *function, const Plan *plan);
