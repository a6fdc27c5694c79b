// A variant is one build of a kernel: one of its forms (the ways of mapping CUDA's threads to
// OpenCL's work-items), compiled for one device with one set of macros.
#pragma once

#include "cache/cache.h"
#include "runtime/module/module.h"
#include "runtime/module/registers.h"

enum { MOST_FIXED = 32, MOST_INSTANCES = 256 };

typedef struct KernelInstance KernelInstance;

static inline bool is_fixable(const ImageArgument *argument) {
    return argument->flags & ARGUMENT_FIXABLE && argument->size <= sizeof(uint64_t);
}

// All that distinguishes one build of a kernel from another. It is compared as bytes.
typedef struct {
    const ImageForm *form;
    uint32_t block[3]; // zero unless the build fixes the block's size
    uint32_t work_items, split, spill_bytes, stack_bytes, max_registers, guarded, small_grid;
    uint32_t grid[3];                      // zero unless the build fixes the grid's size
    uint32_t subgroup_width, partial_warp; // see subgroups.h
    uint32_t no_alias, aligned, merge;
    uint32_t shared_array_bytes, scratch_array_bytes; // see local_arrays.h
    uint32_t one_slot; // this and the next two are explained in plan/reach.h
    uint16_t no_offsets, unbounded;
    uint32_t packed, stoppable, far;
    uint32_t sliced, unused; // see slice_source.h
    uint32_t trimmed;        // whether max_registers is below what the block needs to launch
    uint64_t fixed;          // a bit for each of the form's fixable arguments that has a value here
    uint64_t values[MOST_FIXED];
} Recipe;
_Static_assert(offsetof(Recipe, fixed) == offsetof(Recipe, trimmed) + sizeof(uint32_t),
               "a recipe must have no padding");

// The work-items that run a block. On sub-groups they are one row, whatever the block's shape.
static inline dim3 recipe_items(const Recipe *recipe, dim3 block) {
    if (recipe->work_items) return (dim3){recipe->work_items, 1, 1};
    return recipe->subgroup_width ? (dim3){block.x * block.y * block.z, 1, 1} : block;
}

// An argument that the OpenCL kernel takes.
typedef struct {
    const ImageArgument *argument;
    size_t pointer; // for a buffer or an offset: its index in Function.pointers
} Binding;

struct Variant {
    Recipe recipe;
    Variant *next;
    Device *device;
    bool is_building;
    Status status;
    cl_program program; // a driver may forget a program that only its kernels hold
    cl_kernel kernel;
    KernelInstance *instance, **node_instances; // see instance.h
    Hash key;                                   // of its source and device
    uint64_t compile_time;                      // in nanoseconds; 0 if it came from the cache
    uint32_t registers;                         // 0 if unknown
    struct Specialiser *specialiser;
    void (*close_specialiser)(struct Specialiser *); // called when the variant is destroyed
    size_t group_limit;
    uint64_t stray_period; // of its last launch; see stray.c
    // The device refused a launch this large.
    size_t refused_threads, refused_local_bytes;

    bool takes_slabs, takes_context;
    bool can_fail;        // it can report a fault, and then sets the stop word
    bool can_fuse;        // see fused_source.h
    bool takes_resources; // those, or any other buffer that is not a parameter's
    size_t parameter_bindings, binding_count; // those that come from parameters are the first
    Binding bindings[];
};

// Fills in Function.pointers, the first time.
Status function_list_pointers(Function *function);

bool recipe_can_fail(const Recipe *recipe, const Device *device);

// Builds the variant, the first time. Unlocks.
Status variant_get(Function *function, Device *device, const Recipe *recipe, Variant **variant);
void variants_close(Function *function, const Device *device);
