// Kernel launches as a program asks for them. `host` names the kernel, by the address of its stub
// in host code or by its handle. To submit a launch is to run it in a stream or, if the stream is
// being captured, to add it to the graph. Both functions unlock.
#pragma once

#include "runtime/launch/launch.h"

// Only the sizes of `shape` are filled in. The arguments come as launch_pack takes them.
Status launch_submit(const void *host, const Launch *shape, void **arguments, void **extra,
                     cudaStream_t stream);
// For a kernel whose whole grid may synchronise.
Status launch_submit_cooperative(const void *host, dim3 grid, dim3 block, void **arguments,
                                 size_t shared_bytes, cudaStream_t stream);
