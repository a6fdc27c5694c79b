// Builds and lists the nodes and edges of a graph, for both the runtime API and the driver API.
#include "runtime/work/topology.h"

#include "runtime/work/graph.h"

Status user_graph_create(cudaGraph_t *handle, unsigned flags) {
    Graph *graph;
    REQUIRE(handle && flags == 0);
    TRY(graph_create(&graph));
    *handle = graph->handle;
    return cudaSuccess;
}

Status user_graph_destroy(cudaGraph_t handle) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    REQUIRE(!graph->is_owned);
    graph_destroy(graph);
    return cudaSuccess;
}

Status user_graph_clone(cudaGraph_t *clone_handle, cudaGraph_t handle) {
    Graph *graph, *clone;
    REQUIRE(clone_handle);
    TRY(graph_resolve(handle, &graph));
    TRY(graph_clone(graph, false, &clone));
    *clone_handle = clone->handle;
    return cudaSuccess;
}

Status user_graph_print(cudaGraph_t handle, const char *path) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    return graph_print(graph, path);
}

Status user_node_in_clone(cudaGraphNode_t *handle, cudaGraphNode_t original,
                          cudaGraph_t clone_handle) {
    Graph *clone;
    Node *node;
    REQUIRE(handle);
    TRY(graph_resolve(clone_handle, &clone));
    TRY(graph_find_copy(clone, original, &node));
    *handle = node->handle;
    return cudaSuccess;
}

Status user_node_destroy(cudaGraphNode_t handle) {
    Node *node;
    TRY(node_resolve(handle, &node));
    node_destroy(node);
    return cudaSuccess;
}

Status user_node_type(cudaGraphNode_t handle, enum cudaGraphNodeType *type) {
    Node *node;
    REQUIRE(type);
    TRY(node_resolve(handle, &node));
    *type = operation_node_type(&node->operation);
    return cudaSuccess;
}

// The list that a query gives back.
typedef struct {
    cudaGraphNode_t *nodes;
    cudaGraphEdgeData *edges;
    size_t capacity, count;
} Answer;

static Answer start_answer(cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                           const size_t *capacity) {
    if (!nodes) return (Answer){.capacity = SIZE_MAX};
    for (size_t i = 0; i < *capacity; i++) nodes[i] = NULL;
    if (edges) memset(edges, 0, *capacity * sizeof *edges);
    return (Answer){nodes, edges, *capacity, 0};
}

static void answer_with(Answer *answer, cudaGraphNode_t node) {
    if (answer->count == answer->capacity) return;
    if (answer->nodes) answer->nodes[answer->count] = node;
    answer->count++;
}

// Comes before the answer_with of one of the edge's ends.
static void answer_with_edge(const Answer *answer, cudaGraphNode_t from, const Node *to) {
    if (answer->edges && answer->count < answer->capacity)
        answer->edges[answer->count] = edge_data(from, to);
}

Status user_graph_nodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count,
                        bool only_roots) {
    Graph *graph;
    REQUIRE(count);
    TRY(graph_resolve(handle, &graph));
    Answer answer = start_answer(nodes, NULL, count);
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!only_roots || !node_at(&graph->nodes, i)->before.count)
            answer_with(&answer, graph->nodes.items[i]);
    *count = answer.count;
    return cudaSuccess;
}

Status user_graph_edges(cudaGraph_t handle, cudaGraphNode_t *from, cudaGraphNode_t *to,
                        cudaGraphEdgeData *edges, size_t *count) {
    Graph *graph;
    REQUIRE(count && !from == !to);
    TRY(graph_resolve(handle, &graph));
    Answer starts = start_answer(from, edges, count), ends = start_answer(to, NULL, count);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = node_at(&graph->nodes, i);
        for (size_t j = 0; j < node->before.count; j++) {
            answer_with_edge(&starts, node->before.items[j], node);
            answer_with(&starts, node->before.items[j]);
            answer_with(&ends, node->handle);
        }
    }
    *count = starts.count;
    return cudaSuccess;
}

Status user_node_neighbours(cudaGraphNode_t handle, bool before, cudaGraphNode_t *nodes,
                            cudaGraphEdgeData *edges, size_t *count) {
    Node *node;
    REQUIRE(count);
    TRY(node_resolve(handle, &node));
    const NodeList *list = before ? &node->before : &node->after;
    Answer answer = start_answer(nodes, edges, count);
    for (size_t i = 0; i < list->count; i++) {
        answer_with_edge(&answer, before ? list->items[i] : handle,
                         before ? node : node_at(list, i));
        answer_with(&answer, list->items[i]);
    }
    *count = answer.count;
    return cudaSuccess;
}

Status user_edges_add(cudaGraph_t handle, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                      const cudaGraphEdgeData *edges, size_t count) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    REQUIRE(!count || (from && to));
    for (size_t i = 0; i < count; i++)
        TRY(edge_add(graph, from[i], to[i], edges ? &edges[i] : NULL));
    return cudaSuccess;
}

Status user_edges_remove(cudaGraph_t handle, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                         size_t count) {
    Graph *graph;
    TRY(graph_resolve(handle, &graph));
    REQUIRE(!count || (from && to));
    for (size_t i = 0; i < count; i++) TRY(edge_remove(graph, from[i], to[i]));
    return cudaSuccess;
}
