// Streams as a program sees them: by handle, with every argument checked. A stream runs its
// operations in order, and one kind of operation is a call of a function of the program's on the
// host.
#pragma once

#include "runtime/base/core.h"

// On the calling thread's device.
Status user_stream_create(cudaStream_t *handle, unsigned flags);
// Fills in whichever one of the outputs is given.
Status user_stream_describe(cudaStream_t handle, unsigned *flags, int *priority,
                            unsigned long long *id, int *device);

// A callback is told whether earlier work failed; a host function is then skipped. Both unlock.
Status callback_submit(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                       unsigned flags);
Status host_function_submit(cudaStream_t stream, cudaHostFn_t function, void *data);
