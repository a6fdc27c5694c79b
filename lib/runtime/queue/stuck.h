// Under CUDA a failure ends every kernel. OpenCL can't end one, so a kernel that polls for the
// result of one that has failed is stuck for ever. A wait for it must give the error even so.
#pragma once

#include "runtime/queue/stream.h"

// Whether the device has work that polls and work that may fail, or has been given up on.
bool device_may_be_stuck(const Device *device);
// Has the reports of kernels that may have failed read once they end, and gives the device's error.
Status streams_report_failures(Device *device);
// Polls a flushed command until host_clock reaches the deadline, and gives its status. Unlocks.
Status await_until(Device *device, cl_event event, uint64_t deadline);
// Returns once the event has completed. If a kernel has failed and the event is still far off, it
// gives up on the device's work instead, and returns the error. Unlocks.
Status await_unless_stuck(Device *device, cl_event event);
