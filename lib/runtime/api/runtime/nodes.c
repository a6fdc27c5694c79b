// The runtime API's functions for what the nodes of a graph do. A graph is a recorded set of
// operations, and an executable is a copy of one that can be launched.
#include "runtime/work/nodes.h"
#include "runtime/api/runtime/api.h"
#include "runtime/work/hints.h"

cudaError_t cudaGraphAddNode_v1(cudaGraphNode_t *node, cudaGraph_t graph,
                                const cudaGraphNode_t *after, size_t count,
                                struct cudaGraphNodeParams *parameters) {
    return API(place_any(NEW_NODE, parameters));
}
cudaError_t cudaGraphAddNode_v2(cudaGraphNode_t *node, cudaGraph_t graph,
                                const cudaGraphNode_t *after, const cudaGraphEdgeData *edges,
                                size_t count, struct cudaGraphNodeParams *parameters) {
    Target *target = NEW_NODE;
    target->edges = edges;
    return API(place_any(target, parameters));
}
cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, struct cudaGraphNodeParams *parameters) {
    return API(place_any(THE_NODE, parameters));
}
cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       struct cudaGraphNodeParams *parameters) {
    return API(place_any(ITS_COPY, parameters));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *after, size_t count) {
    return API(place_empty(NEW_NODE));
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaKernelNodeParams *parameters) {
    return API(place_kernel(NEW_NODE, parameters));
}
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *parameters) {
    return API(place_kernel(THE_NODE, parameters));
}
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *parameters) {
    return API(place_kernel(ITS_COPY, parameters));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node,
                                         struct cudaKernelNodeParams *parameters) {
    return API(node_get_kernel(node, parameters));
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue *value) {
    return API(node_get_attribute(node, attribute, value));
}
cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue *value) {
    return API(node_set_attribute(node, attribute, value));
}
cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
    return API(node_copy_attributes(to, from));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaMemcpy3DParms *parameters) {
    return API(place_copy_3d(NEW_NODE, parameters));
}
cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemcpy3DParms *parameters) {
    return API(place_copy_3d(THE_NODE, parameters));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *parameters) {
    return API(place_copy_3d(ITS_COPY, parameters));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after, size_t count, void *to,
                                     const void *from, size_t size, enum cudaMemcpyKind kind) {
    return API(place_copy(NEW_NODE, copy_of_bytes(to, from, size, kind)));
}
cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, enum cudaMemcpyKind kind) {
    return API(place_copy(THE_NODE, copy_of_bytes(to, from, size, kind)));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void *to, const void *from, size_t size,
                                               enum cudaMemcpyKind kind) {
    return API(place_copy(ITS_COPY, copy_of_bytes(to, from, size, kind)));
}

static Status place_copy_to_symbol(const Target *target, const void *symbol, const void *from,
                                   size_t size, size_t offset, enum cudaMemcpyKind kind) {
    Copy copy;
    TRY(copy_to_symbol(symbol, from, size, offset, kind, &copy));
    return place_copy(target, copy);
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *after, size_t count,
                                           const void *symbol, const void *from, size_t size,
                                           size_t offset, enum cudaMemcpyKind kind) {
    return API(place_copy_to_symbol(NEW_NODE, symbol, from, size, offset, kind));
}
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void *symbol,
                                                 const void *from, size_t size, size_t offset,
                                                 enum cudaMemcpyKind kind) {
    return API(place_copy_to_symbol(THE_NODE, symbol, from, size, offset, kind));
}
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable,
                                                     cudaGraphNode_t node, const void *symbol,
                                                     const void *from, size_t size, size_t offset,
                                                     enum cudaMemcpyKind kind) {
    return API(place_copy_to_symbol(ITS_COPY, symbol, from, size, offset, kind));
}

static Status place_copy_from_symbol(const Target *target, void *to, const void *symbol,
                                     size_t size, size_t offset, enum cudaMemcpyKind kind) {
    Copy copy;
    TRY(copy_from_symbol(to, symbol, size, offset, kind, &copy));
    return place_copy(target, copy);
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *after, size_t count, void *to,
                                             const void *symbol, size_t size, size_t offset,
                                             enum cudaMemcpyKind kind) {
    return API(place_copy_from_symbol(NEW_NODE, to, symbol, size, offset, kind));
}
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                                   const void *symbol, size_t size, size_t offset,
                                                   enum cudaMemcpyKind kind) {
    return API(place_copy_from_symbol(THE_NODE, to, symbol, size, offset, kind));
}
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable,
                                                       cudaGraphNode_t node, void *to,
                                                       const void *symbol, size_t size,
                                                       size_t offset, enum cudaMemcpyKind kind) {
    return API(place_copy_from_symbol(ITS_COPY, to, symbol, size, offset, kind));
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node,
                                         struct cudaMemcpy3DParms *parameters) {
    return API(node_get_copy(node, parameters));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaMemsetParams *parameters) {
    return API(place_fill(NEW_NODE, parameters));
}
cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemsetParams *parameters) {
    return API(place_fill(THE_NODE, parameters));
}
cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *parameters) {
    return API(place_fill(ITS_COPY, parameters));
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node,
                                         struct cudaMemsetParams *parameters) {
    return API(node_get_fill(node, parameters));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *after, size_t count,
                                 const struct cudaHostNodeParams *parameters) {
    return API(place_host(NEW_NODE, parameters));
}
cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const struct cudaHostNodeParams *parameters) {
    return API(place_host(THE_NODE, parameters));
}
cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *parameters) {
    return API(place_host(ITS_COPY, parameters));
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node,
                                       struct cudaHostNodeParams *parameters) {
    return API(node_get_host(node, parameters));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *after, size_t count,
                                       cudaGraph_t child) {
    return API(place_child(NEW_NODE, child));
}
cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
    return API(place_child(ITS_COPY, child));
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child) {
    return API(node_get_child(node, child));
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                        const cudaGraphNode_t *after, size_t count,
                                        cudaEvent_t event) {
    return API(place_event(NEW_NODE, OPERATION_RECORD, event));
}
cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
    return API(place_event(THE_NODE, OPERATION_RECORD, event));
}
cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaEvent_t event) {
    return API(place_event(ITS_COPY, OPERATION_RECORD, event));
}
cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
    return API(node_get_event(node, OPERATION_RECORD, event));
}
cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                      const cudaGraphNode_t *after, size_t count,
                                      cudaEvent_t event) {
    return API(place_event(NEW_NODE, OPERATION_WAIT, event));
}
cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
    return API(place_event(THE_NODE, OPERATION_WAIT, event));
}
cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               cudaEvent_t event) {
    return API(place_event(ITS_COPY, OPERATION_WAIT, event));
}
cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
    return API(node_get_event(node, OPERATION_WAIT, event));
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after, size_t count,
                                     struct cudaMemAllocNodeParams *parameters) {
    return API(place_allocation(NEW_NODE, parameters));
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           struct cudaMemAllocNodeParams *parameters) {
    return API(node_get_allocation(node, parameters));
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *after, size_t count, void *pointer) {
    return API(place_free(NEW_NODE, pointer));
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer) {
    return API(node_get_free(node, (void **)pointer));
}
