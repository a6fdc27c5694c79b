// What the nodes of a graph do, as a program sets it and reads it back. Adding a node, changing one
// and changing an executable's copy of one take the same parameters, so each kind of node has one
// place_ function, and a Target says which of the three is meant.
#pragma once

#include "runtime/work/operation.h"

typedef struct {
    enum { TARGET_NEW, TARGET_NODE, TARGET_EXECUTABLE } kind;
    // For a new node. It follows the `count` nodes in `after`, and `edges` may be NULL.
    cudaGraphNode_t *made;
    cudaGraph_t graph;
    const cudaGraphNode_t *after;
    const cudaGraphEdgeData *edges;
    size_t count;
    // For a change.
    cudaGraphExec_t executable;
    cudaGraphNode_t node;
} Target;

// For an API's functions, whose parameters give them their values.
#define NEW_NODE                                                                                   \
    (&(Target){TARGET_NEW, .made = node, .graph = graph, .after = after, .count = count})
#define THE_NODE (&(Target){TARGET_NODE, .node = node})
#define ITS_COPY (&(Target){TARGET_EXECUTABLE, .executable = executable, .node = node})

Status place_empty(const Target *target);
Status place_kernel(const Target *target, const struct cudaKernelNodeParams *parameters);
Status place_copy(const Target *target, Copy copy);
Status place_copy_3d(const Target *target, const struct cudaMemcpy3DParms *parameters);
Status place_fill(const Target *target, const struct cudaMemsetParams *parameters);
Status place_host(const Target *target, const struct cudaHostNodeParams *parameters);
Status place_child(const Target *target, cudaGraph_t child);
// The kind is OPERATION_RECORD or OPERATION_WAIT.
Status place_event(const Target *target, OperationKind kind, cudaEvent_t handle);
Status place_allocation(const Target *target, struct cudaMemAllocNodeParams *parameters);
Status place_free(const Target *target, void *pointer);
// Any of those, or a conditional node.
Status place_any(const Target *target, struct cudaGraphNodeParams *parameters);

// `func` is the kernel's stub if it has one, and otherwise its handle.
Status node_get_kernel(cudaGraphNode_t node, struct cudaKernelNodeParams *parameters);
Status node_get_copy(cudaGraphNode_t node, struct cudaMemcpy3DParms *parameters);
Status node_get_fill(cudaGraphNode_t node, struct cudaMemsetParams *parameters);
Status node_get_host(cudaGraphNode_t node, struct cudaHostNodeParams *parameters);
Status node_get_child(cudaGraphNode_t node, cudaGraph_t *child);
Status node_get_event(cudaGraphNode_t node, OperationKind kind, cudaEvent_t *event);
Status node_get_allocation(cudaGraphNode_t node, struct cudaMemAllocNodeParams *parameters);
Status node_get_free(cudaGraphNode_t node, void **pointer);
