// Kernel launches as a program asks for them. `host` names the kernel, by the address of its stub
// in host code or by its handle. To submit a launch is to run it in a stream or, if the stream is
// being captured, to add it to the graph. The three that do so unlock.
#pragma once

#include "runtime/launch/launch.h"

// Only the sizes of `shape` are filled in. The arguments come as launch_pack takes them.
Status launch_submit(const void *host, const Launch *shape, void **arguments, void **extra,
                     cudaStream_t stream);
// For a kernel whose whole grid may synchronise.
Status launch_submit_cooperative(const void *host, dim3 grid, dim3 block, void **arguments,
                                 size_t shared_bytes, cudaStream_t stream);
// For a launch with attributes.
Status launch_submit_configured(const cudaLaunchConfig_t *config, const void *host,
                                void **arguments, void **extra);

// A cluster is a group of blocks that run together. Here it is always one block.
Status launch_largest_cluster(int *blocks, const void *host, const cudaLaunchConfig_t *config);
// How many the device holds at once.
Status launch_resident_clusters(int *clusters, const void *host, const cudaLaunchConfig_t *config);
