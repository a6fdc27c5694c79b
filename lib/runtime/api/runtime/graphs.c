// The runtime API's functions for the shape of a graph and for executables. A graph is a recorded
// set of operations (its nodes), with edges that say which must finish before which. An executable
// is a copy of a graph that can be launched. What each kind of node does is in nodes.c.
#include "runtime/api/runtime/api.h"
#include "runtime/work/conditions.h"
#include "runtime/work/pools.h"
#include "runtime/work/topology.h"
#include "runtime/work/user_objects.h"

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    return API(user_graph_create(graph, flags));
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return API(user_graph_destroy(graph)); }

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    return API(user_graph_clone(clone, graph));
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
    return API(user_node_in_clone(node, original, clone));
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) { return API(user_node_destroy(node)); }

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    return API(user_node_type(node, type));
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return API(user_graph_nodes(graph, nodes, count, false));
}
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return API(user_graph_nodes(graph, nodes, count, true));
}

cudaError_t cudaGraphGetEdges_v1(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                 size_t *count) {
    return API(user_graph_edges(graph, from, to, NULL, count));
}
cudaError_t cudaGraphGetEdges_v2(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                 cudaGraphEdgeData *edges, size_t *count) {
    return API(user_graph_edges(graph, from, to, edges, count));
}

cudaError_t cudaGraphNodeGetDependencies_v1(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                            size_t *count) {
    return API(user_node_neighbours(node, true, nodes, NULL, count));
}
cudaError_t cudaGraphNodeGetDependencies_v2(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                            cudaGraphEdgeData *edges, size_t *count) {
    return API(user_node_neighbours(node, true, nodes, edges, count));
}
cudaError_t cudaGraphNodeGetDependentNodes_v1(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                              size_t *count) {
    return API(user_node_neighbours(node, false, nodes, NULL, count));
}
cudaError_t cudaGraphNodeGetDependentNodes_v2(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                              cudaGraphEdgeData *edges, size_t *count) {
    return API(user_node_neighbours(node, false, nodes, edges, count));
}

cudaError_t cudaGraphAddDependencies_v1(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, size_t count) {
    return API(user_edges_add(graph, from, to, NULL, count));
}
cudaError_t cudaGraphAddDependencies_v2(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count) {
    return API(user_edges_add(graph, from, to, edges, count));
}

cudaError_t cudaGraphRemoveDependencies_v1(cudaGraph_t graph, const cudaGraphNode_t *from,
                                           const cudaGraphNode_t *to, size_t count) {
    return API(user_edges_remove(graph, from, to, count));
}

// Two nodes have only one edge, so its data is not needed to find it.
cudaError_t cudaGraphRemoveDependencies_v2(cudaGraph_t graph, const cudaGraphNode_t *from,
                                           const cudaGraphNode_t *to,
                                           const cudaGraphEdgeData *edges, size_t count) {
    (void)edges;
    return cudaGraphRemoveDependencies_v1(graph, from, to, count);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags) {
    (void)flags;
    return API(user_graph_print(graph, path));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
    return API(executable_create(graph, flags, executable));
}
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return API(executable_create(graph, flags, executable));
}
cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *parameters) {
    return API(executable_create_with(graph, parameters, executable));
}
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    return API(executable_destroy(executable));
}
cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    return API(executable_launch(executable, stream));
}
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *result) {
    return API(executable_update(executable, graph, result));
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long *flags) {
    return API(executable_flags(executable, flags));
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    return API(executable_upload(executable, stream));
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned enabled) {
    return API(executable_exchange_enabled(executable, node, &enabled, NULL));
}
cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned *enabled) {
    return API(executable_exchange_enabled(executable, node, NULL, enabled));
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    return API(graph_memory_get_attribute(device, attribute, value));
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    return API(graph_memory_set_attribute(device, attribute, value));
}

// Graphs keep nothing in reserve beyond what their nodes hold.
cudaError_t cudaDeviceGraphMemTrim(int device) {
    Device *resolved;
    return API(device_get(device, &resolved));
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *condition,
                                             cudaGraph_t graph, unsigned value, unsigned flags) {
    return API(condition_create(condition, graph, value, flags));
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy,
                                 unsigned references, unsigned flags) {
    return API(user_object_create(object, data, destroy, references, flags));
}
cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
    return API(user_object_retain(object, count));
}
cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
    return API(user_object_release(object, count));
}
cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count,
                                      unsigned flags) {
    return API(user_object_give(graph, object, count, flags));
}
cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
    return API(user_object_take_back(graph, object, count));
}
