// Launch attributes, which a program may set on one launch, on a stream or on a graph's kernel
// node. Most only tune a kernel's speed, so cocl checks and remembers them.
#pragma once

#include "runtime/work/graph.h"

Status stream_get_attribute(cudaStream_t handle, cudaLaunchAttributeID id,
                            cudaLaunchAttributeValue *value);
Status stream_set_attribute(cudaStream_t handle, cudaLaunchAttributeID id,
                            const cudaLaunchAttributeValue *value);
Status stream_copy_attributes(cudaStream_t to, cudaStream_t from);

Status node_get_attribute(cudaGraphNode_t handle, cudaLaunchAttributeID id,
                          cudaLaunchAttributeValue *value);
Status node_set_attribute(cudaGraphNode_t handle, cudaLaunchAttributeID id,
                          const cudaLaunchAttributeValue *value);
Status node_copy_attributes(cudaGraphNode_t to, cudaGraphNode_t from);

// Checks the attributes of a launch, and gathers those that its node would keep.
Status hints_of_config(const cudaLaunchConfig_t *config, Hints *hints);
