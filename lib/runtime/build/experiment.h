// An experiment asks a device a question that no query answers, or that its driver may answer
// wrongly. It is a small kernel whose one argument is a buffer: the host fills that, and judges
// what the kernel leaves there. The verdict is kept in the disk cache, so an experiment runs once
// for each device and driver.
#pragma once

#include "runtime/device/device.h"

typedef struct {
    const char *name; // of the kernel
    const char *source, *options;
    size_t size;         // of the buffer
    size_t items, group; // work-items in all and in a group; 0 lets the driver choose the second
    void (*fill)(void *data, const void *context); // or NULL, for zeros
    bool (*judge)(const void *data, const void *context);
    // For a kernel that needs more than one buffer: runs and judges it, in place of the fields
    // above, and says whether it ran.
    bool (*conduct)(Device *device, cl_kernel kernel, const void *context, size_t *answer);
    const void *context;
    size_t (*measure)(const void *data); // in place of `judge`, for experiment_measure
} Experiment;

// A kernel that the driver won't build, launch or finish has not passed. Unlocks.
Status experiment_ask(Device *device, const Experiment *experiment, bool *passed);
// The same for an answer that is a number, and then 0. It opens the device if the cache lacks it.
Status experiment_measure(Device *device, const Experiment *experiment, size_t *answer);
