// Reads and writes launch attributes, by one table of where each may be set and where it is kept.
#include "runtime/work/hints.h"

typedef enum { ON_LAUNCH = 1, ON_STREAM = 2, ON_NODE = 4, ANYWHERE = 7 } Owners;

#define KEPT(field) offsetof(Hints, field), sizeof(((Hints *)0)->field)

static const struct {
    Owners owners;
    size_t offset, size;
} attributes[] = {
    [cudaLaunchAttributeIgnore] = {ON_LAUNCH},
    [cudaLaunchAttributeAccessPolicyWindow] = {ANYWHERE, KEPT(window)},
    [cudaLaunchAttributePriority] = {ANYWHERE, KEPT(priority)},
    [cudaLaunchAttributeMemSyncDomain] = {ANYWHERE, KEPT(domain)},
    [cudaLaunchAttributeMemSyncDomainMap] = {ANYWHERE, KEPT(domain_map)},
    [cudaLaunchAttributeSynchronizationPolicy] = {ON_STREAM, KEPT(policy)},
    [cudaLaunchAttributeCooperative] = {ON_LAUNCH | ON_NODE, KEPT(is_cooperative)},
    [cudaLaunchAttributeClusterDimension] = {ON_LAUNCH | ON_NODE, KEPT(cluster)},
    [cudaLaunchAttributePreferredClusterDimension] = {ON_LAUNCH | ON_NODE, KEPT(preferred_cluster)},
    [cudaLaunchAttributeClusterSchedulingPolicyPreference] = {ON_LAUNCH | ON_NODE,
                                                              KEPT(scheduling)},
    [cudaLaunchAttributePreferredSharedMemoryCarveout] = {ON_LAUNCH | ON_NODE, KEPT(carveout)},
    [cudaLaunchAttributeDeviceUpdatableKernelNode] = {ON_LAUNCH | ON_NODE, KEPT(is_updatable)},
    // These let later work start before the kernel ends, which it need not do.
    [cudaLaunchAttributeProgrammaticStreamSerialization] = {ON_LAUNCH},
    [cudaLaunchAttributeProgrammaticEvent] = {ON_LAUNCH},
    [cudaLaunchAttributeLaunchCompletionEvent] = {ON_LAUNCH},
};

static bool applies(cudaLaunchAttributeID id, Owners owner) {
    return (unsigned)id < COUNT_OF(attributes) && attributes[id].owners & owner;
}

static Status get(const Hints *hints, Owners owner, cudaLaunchAttributeID id,
                  cudaLaunchAttributeValue *value) {
    REQUIRE(value && applies(id, owner));
    memcpy(value, (const char *)hints + attributes[id].offset, attributes[id].size);
    return cudaSuccess;
}

static Status set(Hints *hints, Owners owner, cudaLaunchAttributeID id,
                  const cudaLaunchAttributeValue *value) {
    REQUIRE(value && applies(id, owner));
    Hints changed = *hints;
    memcpy((char *)&changed + attributes[id].offset, value, attributes[id].size);
    if ((changed.cluster.x | changed.cluster.y | changed.cluster.z) > 1)
        return cudaErrorInvalidClusterSize;
    if (changed.is_updatable) return cudaErrorNotSupported;
    changed.priority = 0; // CUDA clamps it to the device's range
    *hints = changed;
    return cudaSuccess;
}

Status stream_get_attribute(cudaStream_t handle, cudaLaunchAttributeID id,
                            cudaLaunchAttributeValue *value) {
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    return get(&stream->hints, ON_STREAM, id, value);
}

Status stream_set_attribute(cudaStream_t handle, cudaLaunchAttributeID id,
                            const cudaLaunchAttributeValue *value) {
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    return set(&stream->hints, ON_STREAM, id, value);
}

Status stream_copy_attributes(cudaStream_t to, cudaStream_t from) {
    Stream *target, *source;
    TRY(stream_resolve(to, &target));
    TRY(stream_resolve(from, &source));
    target->hints = source->hints;
    return cudaSuccess;
}

// A library's OpenCL commands pass for a kernel node too.
static Status resolve_kernel(cudaGraphNode_t handle, Node **node) {
    TRY(node_resolve(handle, node));
    REQUIRE(operation_node_type(&(*node)->operation) == cudaGraphNodeTypeKernel);
    return cudaSuccess;
}

// Whether a launch is cooperative is the one attribute that changes how it runs.
static Status give_to_node(Node *node, const Hints *hints) {
    Operation operation = node->operation;
    if (operation.kind == OPERATION_LAUNCH) {
        operation.launch.is_cooperative = hints->is_cooperative;
        if (operation.launch.is_cooperative != node->operation.launch.is_cooperative)
            TRY(node_set(node, &operation));
    }
    node->hints = *hints;
    return cudaSuccess;
}

Status node_get_attribute(cudaGraphNode_t handle, cudaLaunchAttributeID id,
                          cudaLaunchAttributeValue *value) {
    Node *node;
    TRY(resolve_kernel(handle, &node));
    return get(&node->hints, ON_NODE, id, value);
}

Status node_set_attribute(cudaGraphNode_t handle, cudaLaunchAttributeID id,
                          const cudaLaunchAttributeValue *value) {
    Node *node;
    TRY(resolve_kernel(handle, &node));
    Hints hints = node->hints;
    TRY(set(&hints, ON_NODE, id, value));
    return give_to_node(node, &hints);
}

Status node_copy_attributes(cudaGraphNode_t to, cudaGraphNode_t from) {
    Node *target, *source;
    TRY(resolve_kernel(to, &target));
    TRY(resolve_kernel(from, &source));
    return give_to_node(target, &source->hints);
}

Status hints_of_config(const cudaLaunchConfig_t *config, Hints *hints) {
    REQUIRE(config->attrs || !config->numAttrs);
    for (unsigned i = 0; i < config->numAttrs; i++)
        TRY(set(hints, ON_LAUNCH, config->attrs[i].id, &config->attrs[i].val));
    return cudaSuccess;
}
