// The driver API's functions for the shape of a graph, for its executable copies and for capturing
// one from a stream. Graphs are the same objects as the runtime API's. What each kind of node does
// is in nodes.c.
#include "runtime/api/driver/face.h"
#include "runtime/work/capture.h"
#include "runtime/work/conditions.h"
#include "runtime/work/topology.h"
#include "runtime/work/user_objects.h"

#define EDGES TWIN(cudaGraphEdgeData, edges)

CUresult cuGraphCreate(CUgraph *graph, unsigned flags) {
    return STARTED(user_graph_create(graph, flags));
}
CUresult cuGraphDestroy(CUgraph graph) { return STARTED(user_graph_destroy(graph)); }
CUresult cuGraphClone(CUgraph *clone, CUgraph graph) {
    return STARTED(user_graph_clone(clone, graph));
}
CUresult cuGraphNodeFindInClone(CUgraphNode *node, CUgraphNode original, CUgraph clone) {
    return STARTED(user_node_in_clone(node, original, clone));
}
CUresult cuGraphDestroyNode(CUgraphNode node) { return STARTED(user_node_destroy(node)); }
CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type) {
    return STARTED(user_node_type(node, TWIN(enum cudaGraphNodeType, type)));
}
CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
    return STARTED(user_graph_nodes(graph, nodes, count, false));
}
CUresult cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
    return STARTED(user_graph_nodes(graph, nodes, count, true));
}
CUresult cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned flags) {
    (void)flags;
    return STARTED(user_graph_print(graph, path));
}
CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *condition, CUgraph graph,
                                        CUcontext context, unsigned value, unsigned flags) {
    return FOR_CONTEXT(context, condition_create(TWIN(cudaGraphConditionalHandle, condition), graph,
                                                 value, flags));
}

// Edges

CUresult cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count) {
    return cuGraphGetEdges_v2(graph, from, to, NULL, count);
}
CUresult cuGraphGetEdges_v2(CUgraph graph, CUgraphNode *from, CUgraphNode *to,
                            CUgraphEdgeData *edges, size_t *count) {
    return STARTED(user_graph_edges(graph, from, to, EDGES, count));
}
CUresult cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
    return cuGraphNodeGetDependencies_v2(node, nodes, NULL, count);
}
CUresult cuGraphNodeGetDependencies_v2(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                       size_t *count) {
    return STARTED(user_node_neighbours(node, true, nodes, EDGES, count));
}
CUresult cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
    return cuGraphNodeGetDependentNodes_v2(node, nodes, NULL, count);
}
CUresult cuGraphNodeGetDependentNodes_v2(CUgraphNode node, CUgraphNode *nodes,
                                         CUgraphEdgeData *edges, size_t *count) {
    return STARTED(user_node_neighbours(node, false, nodes, EDGES, count));
}
CUresult cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                size_t count) {
    return cuGraphAddDependencies_v2(graph, from, to, NULL, count);
}
CUresult cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edges, size_t count) {
    return STARTED(user_edges_add(graph, from, to, EDGES, count));
}
CUresult cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   size_t count) {
    return STARTED(user_edges_remove(graph, from, to, count));
}
CUresult cuGraphRemoveDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                      const CUgraphEdgeData *edges, size_t count) {
    (void)edges; // two nodes have only one
    return cuGraphRemoveDependencies(graph, from, to, count);
}

// Executables

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags) {
    return STARTED(executable_create(graph, flags, executable));
}
CUresult cuGraphInstantiateWithParams(CUgraphExec *executable, CUgraph graph,
                                      CUDA_GRAPH_INSTANTIATE_PARAMS *parameters) {
    return STARTED(
        executable_create_with(graph, TWIN(cudaGraphInstantiateParams, parameters), executable));
}
CUresult cuGraphExecDestroy(CUgraphExec executable) {
    return STARTED(executable_destroy(executable));
}
CUresult cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t *flags) {
    return STARTED(executable_flags(executable, TWIN(unsigned long long, flags)));
}
CUresult cuGraphExecUpdate(CUgraphExec executable, CUgraph graph,
                           CUgraphExecUpdateResultInfo *result) {
    return STARTED(
        executable_update(executable, graph, TWIN(cudaGraphExecUpdateResultInfo, result)));
}
CUresult cuGraphUpload(CUgraphExec executable, CUstream stream) {
    return ON_STREAM(stream, executable_upload(executable, stream));
}
CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    return ON_STREAM(stream, executable_launch(executable, stream));
}
CUresult cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned enabled) {
    return STARTED(executable_exchange_enabled(executable, node, &enabled, NULL));
}
CUresult cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned *enabled) {
    return STARTED(executable_exchange_enabled(executable, node, NULL, enabled));
}

// Objects of the program's, which graphs keep alive

CUresult cuUserObjectCreate(CUuserObject *object, void *data, CUhostFn destroy, unsigned references,
                            unsigned flags) {
    return STARTED(user_object_create(object, data, destroy, references, flags));
}
CUresult cuUserObjectRetain(CUuserObject object, unsigned count) {
    return STARTED(user_object_retain(object, count));
}
CUresult cuUserObjectRelease(CUuserObject object, unsigned count) {
    return STARTED(user_object_release(object, count));
}
CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count,
                                 unsigned flags) {
    return STARTED(user_object_give(graph, object, count, flags));
}
CUresult cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count) {
    return STARTED(user_object_take_back(graph, object, count));
}

// Capture. An edge's data can only loosen it, so a capture makes all its edges plain.

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    return ON_STREAM(stream, capture_begin(stream, (enum cudaStreamCaptureMode)mode));
}
CUresult cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph, const CUgraphNode *after,
                                     const CUgraphEdgeData *edges, size_t count,
                                     CUstreamCaptureMode mode) {
    (void)edges;
    return ON_STREAM(
        stream, capture_begin_in(stream, graph, after, count, (enum cudaStreamCaptureMode)mode));
}
CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    return ON_STREAM(stream, capture_end(stream, graph));
}
CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
    return cuStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL);
}
CUresult cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                CUgraph *graph, const CUgraphNode **nodes, size_t *count) {
    return ON_STREAM(stream, capture_describe(stream, TWIN(enum cudaStreamCaptureStatus, status),
                                              TWIN(unsigned long long, id), graph, nodes, count));
}
CUresult cuStreamGetCaptureInfo_v3(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                   CUgraph *graph, const CUgraphNode **nodes,
                                   const CUgraphEdgeData **edges, size_t *count) {
    if (edges) *edges = NULL;
    return cuStreamGetCaptureInfo(stream, status, id, graph, nodes, count);
}
CUresult cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *nodes, size_t count,
                                           unsigned flags) {
    return ON_STREAM(stream, capture_update_frontier(stream, nodes, count, flags));
}
CUresult cuStreamUpdateCaptureDependencies_v2(CUstream stream, CUgraphNode *nodes,
                                              const CUgraphEdgeData *edges, size_t count,
                                              unsigned flags) {
    (void)edges;
    return cuStreamUpdateCaptureDependencies(stream, nodes, count, flags);
}
CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    return STARTED(capture_exchange_mode(TWIN(enum cudaStreamCaptureMode, mode)));
}
