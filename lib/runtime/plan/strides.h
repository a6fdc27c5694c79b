// A kernel may add the distance between two allocations to a pointer into one of them. Its image
// lists the numbers that could be such a distance, its strides (image.h), and these functions tell
// where they lead in a launch. A stride is "far" if it may leave its pointer's OpenCL buffer. The
// kernel is then built with COCL_FAR, and looks addresses up in all the slabs.
#pragma once

#include "runtime/memory/memory.h"
#include "runtime/plan/plan.h"

// The values of COCL_FAR.
typedef enum {
    FAR_NEVER,
    FAR_IF_HUGE, // the kernel tests each offset, and looks up those that are too large for a slab
    FAR_ALWAYS,  // it looks the pointer up at each access
} Far;

// The value of a pointer that a kernel takes. It is 0 for a variable that has no place yet.
Address launch_pointer(const Function *function, const Launch *launch, const Device *device,
                       PointerSource source, uint32_t index);

// What the strides of a buffer argument need, or all the kernel's if that is NULL.
Far strides_need(const Function *function, const Launch *launch, const Device *device,
                 const ImageArgument *pointer);
// Whether they may lead out of its slab, from `address`.
bool strides_leave_slab(const Function *function, const Launch *launch,
                        const ImageArgument *pointer, Address address, const Slab *slab);
// Whether the strides of a buffer argument move it no more than `size` bytes, and not back.
bool strides_stay_within(const Function *function, const Launch *launch,
                         const ImageArgument *pointer, size_t size);
