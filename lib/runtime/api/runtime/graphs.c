// The runtime API's functions for the shape of a graph and for executables. A graph is a recorded
// set of operations (its nodes), with edges that say which must finish before which. An executable
// is a copy of a graph that can be launched. What each kind of node does is in nodes.c.
#include "runtime/api/runtime/api.h"
#include "runtime/work/graph.h"

static Status create(cudaGraph_t *handle, unsigned flags) {
    Graph *graph;
    REQUIRE(handle && flags == 0);
    TRY(graph_create(&graph));
    *handle = graph->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    return API(create(graph, flags));
}

static Status destroy(cudaGraph_t handle) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    REQUIRE(!graph->is_owned);
    graph_destroy(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return API(destroy(graph)); }

static Status make_clone(cudaGraph_t *clone_handle, cudaGraph_t handle) {
    Graph *graph, *clone;
    REQUIRE(clone_handle);
    TRY(graph_resolve(handle, &graph));
    TRY(graph_clone(graph, false, &clone));
    *clone_handle = clone->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    return API(make_clone(clone, graph));
}

static Status find_in_clone(cudaGraphNode_t *handle, cudaGraphNode_t original,
                            cudaGraph_t clone_handle) {
    Graph *clone;
    Node *node;
    REQUIRE(handle);
    TRY(graph_resolve(clone_handle, &clone));
    TRY(graph_find_copy(clone, original, &node));
    *handle = node->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
    return API(find_in_clone(node, original, clone));
}

static Status destroy_node(cudaGraphNode_t handle) {
    Node *node;
    TRY(node_resolve(handle, &node));
    node_destroy(node);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) { return API(destroy_node(node)); }

static Status get_type(cudaGraphNode_t handle, enum cudaGraphNodeType *type) {
    Node *node;
    REQUIRE(type);
    TRY(node_resolve(handle, &node));
    OperationKind kind = node->operation.kind;
    *type = kind == OPERATION_WORK ? cudaGraphNodeTypeKernel : (enum cudaGraphNodeType)kind;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    return API(get_type(node, type));
}

// A list that a query gives back. With no array it only counts; spare entries become null.
typedef struct {
    cudaGraphNode_t *nodes;
    size_t capacity, count;
} NodeAnswer;

static NodeAnswer start_answer(cudaGraphNode_t *nodes, cudaGraphEdgeData *edges, size_t capacity) {
    for (size_t i = 0; nodes && i < capacity; i++) nodes[i] = NULL;
    if (nodes && edges) memset(edges, 0, capacity * sizeof *edges);
    return (NodeAnswer){nodes, nodes ? capacity : SIZE_MAX, 0};
}

static void answer_with(NodeAnswer *answer, cudaGraphNode_t node) {
    if (answer->count == answer->capacity) return;
    if (answer->nodes) answer->nodes[answer->count] = node;
    answer->count++;
}

static Status get_nodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count,
                        bool only_roots) {
    Graph *graph;
    REQUIRE(count);
    TRY(graph_resolve(handle, &graph));
    NodeAnswer answer = start_answer(nodes, NULL, nodes ? *count : 0);
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!only_roots || !node_at(&graph->nodes, i)->before.count)
            answer_with(&answer, graph->nodes.items[i]);
    *count = answer.count;
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return API(get_nodes(graph, nodes, count, false));
}
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return API(get_nodes(graph, nodes, count, true));
}

static Status get_edges(cudaGraph_t handle, cudaGraphNode_t *from, cudaGraphNode_t *to,
                        cudaGraphEdgeData *edges, size_t *count) {
    Graph *graph;
    REQUIRE(count && !from == !to);
    TRY(graph_resolve(handle, &graph));
    size_t capacity = from ? *count : 0;
    NodeAnswer starts = start_answer(from, edges, capacity),
               ends = start_answer(to, NULL, capacity);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = node_at(&graph->nodes, i);
        for (size_t j = 0; j < node->before.count; j++) {
            answer_with(&starts, node->before.items[j]);
            answer_with(&ends, node->handle);
        }
    }
    *count = starts.count;
    return cudaSuccess;
}

cudaError_t cudaGraphGetEdges_v1(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                 size_t *count) {
    return API(get_edges(graph, from, to, NULL, count));
}
cudaError_t cudaGraphGetEdges_v2(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                 cudaGraphEdgeData *edges, size_t *count) {
    return API(get_edges(graph, from, to, edges, count));
}

static Status get_neighbours(cudaGraphNode_t handle, bool before, cudaGraphNode_t *nodes,
                             cudaGraphEdgeData *edges, size_t *count) {
    Node *node;
    REQUIRE(count);
    TRY(node_resolve(handle, &node));
    const NodeList *list = before ? &node->before : &node->after;
    NodeAnswer answer = start_answer(nodes, edges, nodes ? *count : 0);
    for (size_t i = 0; i < list->count; i++) answer_with(&answer, list->items[i]);
    *count = answer.count;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetDependencies_v1(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                            size_t *count) {
    return API(get_neighbours(node, true, nodes, NULL, count));
}
cudaError_t cudaGraphNodeGetDependencies_v2(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                            cudaGraphEdgeData *edges, size_t *count) {
    return API(get_neighbours(node, true, nodes, edges, count));
}
cudaError_t cudaGraphNodeGetDependentNodes_v1(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                              size_t *count) {
    return API(get_neighbours(node, false, nodes, NULL, count));
}
cudaError_t cudaGraphNodeGetDependentNodes_v2(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                              cudaGraphEdgeData *edges, size_t *count) {
    return API(get_neighbours(node, false, nodes, edges, count));
}

static Status change_edges(Status (*change)(Graph *, cudaGraphNode_t, cudaGraphNode_t),
                           cudaGraph_t handle, const cudaGraphNode_t *from,
                           const cudaGraphNode_t *to, size_t count) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    REQUIRE(!count || (from && to));
    for (size_t i = 0; i < count; i++) TRY(change(graph, from[i], to[i]));
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies_v1(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, size_t count) {
    return API(change_edges(edge_add, graph, from, to, count));
}
cudaError_t cudaGraphRemoveDependencies_v1(cudaGraph_t graph, const cudaGraphNode_t *from,
                                           const cudaGraphNode_t *to, size_t count) {
    return API(change_edges(edge_remove, graph, from, to, count));
}

// An edge's data can only loosen it, so a plain edge is always right.
cudaError_t cudaGraphAddDependencies_v2(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count) {
    (void)edges;
    return cudaGraphAddDependencies_v1(graph, from, to, count);
}

cudaError_t cudaGraphRemoveDependencies_v2(cudaGraph_t graph, const cudaGraphNode_t *from,
                                           const cudaGraphNode_t *to,
                                           const cudaGraphEdgeData *edges, size_t count) {
    (void)edges;
    return cudaGraphRemoveDependencies_v1(graph, from, to, count);
}

static Status print(cudaGraph_t handle, const char *path) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    return graph_print(graph, path);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags) {
    (void)flags;
    return API(print(graph, path));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
    return API(executable_create(graph, flags, executable));
}
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return API(executable_create(graph, flags, executable));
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

static Status get_flags(cudaGraphExec_t handle, unsigned long long *flags) {
    Executable *executable;
    REQUIRE(flags);
    TRY(executable_resolve(handle, &executable));
    *flags = executable->flags;
    return cudaSuccess;
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long *flags) {
    return API(get_flags(executable, flags));
}

// An executable keeps nothing on the device, so there is nothing to send ahead.
static Status upload(cudaGraphExec_t handle, cudaStream_t stream_handle) {
    Executable *executable;
    Stream *stream;
    TRY(executable_resolve(handle, &executable));
    return stream_resolve(stream_handle, &stream);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    return API(upload(executable, stream));
}

static Status exchange_enabled(cudaGraphExec_t executable, cudaGraphNode_t original,
                               const unsigned *set, unsigned *get) {
    Node *node;
    TRY(executable_node(executable, original, &node));
    REQUIRE((set || get) && node->operation.kind <= OPERATION_FILL);
    if (set) node->is_disabled = !*set;
    if (get) *get = !node->is_disabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned enabled) {
    return API(exchange_enabled(executable, node, &enabled, NULL));
}
cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned *enabled) {
    return API(exchange_enabled(executable, node, NULL, enabled));
}

static Status get_memory_attribute(int ordinal, enum cudaGraphMemAttributeType attribute,
                                   uint64_t *value) {
    Device *device;
    TRY(device_get(ordinal, &device));
    REQUIRE(value && (unsigned)attribute <= cudaGraphMemAttrReservedMemHigh);
    *value = graph_memory_bytes(device, attribute == cudaGraphMemAttrUsedMemHigh ||
                                            attribute == cudaGraphMemAttrReservedMemHigh);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    return API(get_memory_attribute(device, attribute, value));
}

// Graphs keep nothing in reserve beyond what their nodes hold.
cudaError_t cudaDeviceGraphMemTrim(int device) {
    Device *resolved;
    return API(device_get(device, &resolved));
}
