// A kernel may add the distance between two allocations to a pointer into one of them. Its image
// lists the numbers that could be such a distance, its strides (image.h), and these functions tell
// where they lead in a launch. A stride is "far" if it may leave its pointer's OpenCL buffer. The
// kernel is then built with COCL_FAR, and looks that pointer's address up at each access.
#pragma once

#include "runtime/kernel/launch.h"

// The value of a pointer that a kernel takes. It is 0 for a variable that has no place yet.
Address launch_pointer(const Function *function, const Launch *launch, const Device *device,
                       PointerSource source, uint32_t index);

// Whether any stride of the buffer argument is far, or any at all if that is NULL.
bool strides_are_far(const Function *function, const Launch *launch, const Device *device,
                     const ImageArgument *pointer);
// Whether the strides of a buffer argument move it no more than `size` bytes, and not back.
bool strides_stay_within(const Function *function, const Launch *launch,
                         const ImageArgument *pointer, size_t size);
