// The shape of a graph. Nodes refer to each other by handle, and each edge is listed at both ends.
#include "runtime/work/graph.h"

#include "runtime/work/conditions.h"
#include "runtime/work/fusion.h"
#include "runtime/work/user_objects.h"

static size_t position_in(const NodeList *list, cudaGraphNode_t node) {
    size_t i = 0;
    while (i < list->count && list->items[i] != node) i++;
    return i;
}

static Status push(NodeList *list, cudaGraphNode_t node) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 2;
        cudaGraphNode_t *items =
            (cudaGraphNode_t *)realloc((void *)list->items, capacity * sizeof(cudaGraphNode_t));
        if (!items) return cudaErrorMemoryAllocation;
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = node;
    return cudaSuccess;
}

static bool drop(NodeList *list, cudaGraphNode_t node) {
    size_t i = position_in(list, node);
    if (i == list->count) return false;
    for (list->count--; i < list->count; i++) list->items[i] = list->items[i + 1];
    return true;
}

Status nodes_add(NodeList *list, cudaGraphNode_t node) {
    return position_in(list, node) < list->count ? cudaSuccess : push(list, node);
}

Status nodes_add_all(NodeList *list, const cudaGraphNode_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) TRY(nodes_add(list, nodes[i]));
    return cudaSuccess;
}

static void forget_order(Graph *graph) {
    free((void *)graph->order);
    graph->order = NULL;
}

Status graph_create(Graph **graph) {
    Graph *made = calloc(1, sizeof *made);
    if (!made || !(made->handle = handle_create(HANDLE_GRAPH, made))) {
        free(made);
        return cudaErrorMemoryAllocation;
    }
    *graph = made;
    return cudaSuccess;
}

static void free_node(Node *node) {
    fusion_release(node->fused);
    operation_release(&node->operation);
    handle_destroy(node->handle);
    free((void *)node->before.items);
    free((void *)node->after.items);
    free(node->edges);
    free(node);
}

void graph_destroy(Graph *graph) {
    graph->is_doomed = true;
    if (graph->captures) return;
    user_objects_release(graph);
    conditions_release(graph);
    for (size_t i = 0; i < graph->nodes.count; i++) free_node(node_at(&graph->nodes, i));
    handle_destroy(graph->handle);
    forget_order(graph);
    free((void *)graph->nodes.items);
    free(graph);
}

Status graph_resolve(cudaGraph_t handle, Graph **graph) {
    *graph = handle_object(HANDLE_GRAPH, handle);
    return *graph && !(*graph)->is_doomed ? cudaSuccess : cudaErrorInvalidValue;
}

Status node_resolve(cudaGraphNode_t handle, Node **node) {
    *node = handle_object(HANDLE_NODE, handle);
    return *node ? cudaSuccess : cudaErrorInvalidValue;
}

static Status resolve_edge(const Graph *graph, cudaGraphNode_t from, cudaGraphNode_t to,
                           Node *ends[2]) {
    TRY(node_resolve(from, &ends[0]));
    TRY(node_resolve(to, &ends[1]));
    REQUIRE(from != to && ends[0]->graph == graph && ends[1]->graph == graph);
    return cudaSuccess;
}

// Notes the data of the edge that is about to be added to a node.
static Status keep_edge_data(Node *to, const cudaGraphEdgeData *data) {
    static const cudaGraphEdgeData plain;
    if (!data) data = &plain;
    REQUIRE(data->type <= cudaGraphDependencyTypeProgrammatic && !data->to_port &&
            data->from_port <= cudaGraphKernelNodePortLaunchCompletion);
    if (!to->edges && !data->type && !data->from_port) return cudaSuccess;
    size_t count = to->before.count;
    cudaGraphEdgeData *edges = realloc(to->edges, (count + 1) * sizeof *edges);
    if (!edges) return cudaErrorMemoryAllocation;
    if (!to->edges) memset(edges, 0, count * sizeof *edges);
    edges[count] = *data;
    to->edges = edges;
    return cudaSuccess;
}

cudaGraphEdgeData edge_data(cudaGraphNode_t from, const Node *to) {
    return to->edges ? to->edges[position_in(&to->before, from)] : (cudaGraphEdgeData){0};
}

static bool drop_dependency(Node *to, cudaGraphNode_t from) {
    for (size_t i = position_in(&to->before, from); to->edges && i + 1 < to->before.count; i++)
        to->edges[i] = to->edges[i + 1];
    return drop(&to->before, from);
}

Status edge_add(Graph *graph, cudaGraphNode_t from, cudaGraphNode_t to,
                const cudaGraphEdgeData *data) {
    Node *ends[2];
    TRY(resolve_edge(graph, from, to, ends));
    REQUIRE(position_in(&ends[1]->before, from) == ends[1]->before.count);
    TRY(keep_edge_data(ends[1], data));
    forget_order(graph);
    TRY(push(&ends[1]->before, from));
    Status status = push(&ends[0]->after, to);
    if (status) ends[1]->before.count--;
    return status;
}

Status edge_remove(Graph *graph, cudaGraphNode_t from, cudaGraphNode_t to) {
    Node *ends[2];
    TRY(resolve_edge(graph, from, to, ends));
    REQUIRE(drop_dependency(ends[1], from));
    drop(&ends[0]->after, to);
    return cudaSuccess;
}

void node_destroy(Node *node) {
    Graph *graph = node->graph;
    for (size_t i = 0; i < node->before.count; i++)
        drop(&node_at(&node->before, i)->after, node->handle);
    for (size_t i = 0; i < node->after.count; i++)
        drop_dependency(node_at(&node->after, i), node->handle);
    drop(&graph->nodes, node->handle);
    for (size_t i = node->index; i < graph->nodes.count; i++) node_at(&graph->nodes, i)->index = i;
    forget_order(graph);
    free_node(node);
}

Status node_add(Graph *graph, const cudaGraphNode_t *before, const cudaGraphEdgeData *edges,
                size_t count, const Operation *operation, cudaGraphNode_t *handle) {
    REQUIRE(handle && (before || !count));
    Operation kept;
    TRY(operation_keep(operation, &kept));
    Node *node = malloc(sizeof *node);
    if (!node) {
        operation_release(&kept);
        return cudaErrorMemoryAllocation;
    }
    *node =
        (Node){.handle = handle_create(HANDLE_NODE, node),
               .graph = graph,
               .index = graph->nodes.count,
               .operation = kept,
               .hints.is_cooperative = kept.kind == OPERATION_LAUNCH && kept.launch.is_cooperative};
    forget_order(graph);
    Status status = node->handle ? push(&graph->nodes, node->handle) : cudaErrorMemoryAllocation;
    for (size_t i = 0; i < count && !status; i++)
        status = edge_add(graph, before[i], node->handle, edges ? &edges[i] : NULL);
    if (status)
        node_destroy(node);
    else
        *handle = node->handle;
    return status;
}

Status node_set(Node *node, const Operation *operation) {
    Operation kept;
    REQUIRE(operation->kind == node->operation.kind);
    TRY(operation_keep(operation, &kept));
    // An event names its own device.
    if (kept.kind != OPERATION_RECORD) kept.device = node->operation.device;
    operation_inherit(&kept, &node->operation);
    operation_release(&node->operation);
    node->operation = kept;
    return cudaSuccess;
}

static Status copy_contents(const Graph *graph, Graph *clone) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = node_at(&graph->nodes, i);
        cudaGraphNode_t copy;
        TRY(node_add(clone, NULL, NULL, 0, &node->operation, &copy));
        node_at(&clone->nodes, i)->origin = node->handle;
        node_at(&clone->nodes, i)->is_disabled = node->is_disabled;
        node_at(&clone->nodes, i)->hints = node->hints;
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = node_at(&graph->nodes, i);
        for (size_t j = 0; j < node->before.count; j++)
            TRY(edge_add(clone, clone->nodes.items[node_at(&node->before, j)->index],
                         clone->nodes.items[i], node->edges ? &node->edges[j] : NULL));
    }
    TRY(conditions_copy(graph, clone));
    return user_objects_copy(graph, clone);
}

Status graph_clone(const Graph *graph, bool is_owned, Graph **clone) {
    Graph *made;
    TRY(graph_create(&made));
    made->is_owned = is_owned;
    Status status = copy_contents(graph, made);
    if (status)
        graph_destroy(made);
    else
        *clone = made;
    return status;
}

void graph_inherit(Graph *graph, Graph *old) {
    for (size_t i = 0; i < smaller(graph->nodes.count, old->nodes.count); i++) {
        Node *node = node_at(&graph->nodes, i), *was = node_at(&old->nodes, i);
        operation_inherit(&node->operation, &was->operation);
        node->fused = was->fused;
        was->fused = NULL;
    }
}

Status graph_find_copy(const Graph *clone, cudaGraphNode_t original, Node **node) {
    TRY(node_resolve(original, node));
    // Unless nodes have been destroyed since, the copy has the same index.
    size_t count = clone->nodes.count, guess = (*node)->index;
    for (size_t i = 0; i < count; i++) {
        *node = node_at(&clone->nodes, (guess + i) % count);
        if ((*node)->origin == original) return cudaSuccess;
    }
    return cudaErrorInvalidValue;
}

typedef struct {
    Node **order; // those that are held back are at its end
    size_t count, placed, held;
} Sorting;

// Where host steps run inline, a launch waits at a conditional node, perhaps for something that
// another branch does. So such a node is held back until no other can be placed.
static void make_ready(Sorting *sorting, Node *node) {
    bool is_held = node->operation.kind == OPERATION_CONDITIONAL;
    sorting->order[is_held ? sorting->count - ++sorting->held : sorting->placed++] = node;
}

// Kahn's algorithm. A node's mark counts the dependencies that have yet to be placed.
Status graph_sort(Graph *graph) {
    if (graph->order) return cudaSuccess;
    size_t count = graph->nodes.count;
    Node **order = (Node **)calloc(count + 1, sizeof(Node *));
    if (!order) return cudaErrorMemoryAllocation;
    Sorting sorting = {order, count, 0, 0};
    for (size_t i = 0; i < count; i++) {
        Node *node = node_at(&graph->nodes, i);
        node->mark = node->before.count;
        if (node->mark == 0) make_ready(&sorting, node);
    }
    for (size_t i = 0; i < sorting.placed || sorting.held; i++) {
        if (i == sorting.placed) order[sorting.placed++] = order[count - sorting.held--];
        for (size_t j = 0; j < order[i]->after.count; j++) {
            Node *next = node_at(&order[i]->after, j);
            if (--next->mark == 0) make_ready(&sorting, next);
        }
    }
    graph->order = order;
    if (sorting.placed == count) return cudaSuccess;
    forget_order(graph);
    return cudaErrorInvalidValue;
}
