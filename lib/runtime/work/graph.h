// Graphs of operations, and the executable copies that are launched.
#pragma once

#include "runtime/work/operation.h"

typedef struct FusedRun FusedRun;

struct Node {
    cudaGraphNode_t handle;
    Graph *graph;
    size_t index;
    Operation operation;
    NodeList before, after;   // the nodes that it depends on, and those that depend on it
    cudaGraphEdgeData *edges; // of each of `before`; NULL while all are plain
    Hints hints;
    cudaGraphNode_t origin; // the node that it was cloned from
    bool is_disabled;
    FusedRun *fused; // see fusion.c
    size_t mark;     // scratch for walks
};

struct Graph {
    cudaGraph_t handle;
    NodeList nodes;    // in order of creation
    Node **order;      // in order of dependency, or NULL until that is next needed
    bool is_owned;     // by a node, an executable or a capture, so not the program's to destroy
    unsigned captures; // that are adding to it
    bool is_doomed;    // it is destroyed when they end
    List holdings, conditions; // see user_objects.c and conditions.c
};

typedef struct {
    Graph *graph;
    unsigned long long flags;
    uint64_t last_stream; // the id of the stream that it was last launched in
} Executable;

// Adding a node that is already in the list does nothing.
Status nodes_add(NodeList *list, cudaGraphNode_t node);
Status nodes_add_all(NodeList *list, const cudaGraphNode_t *nodes, size_t count);
static inline Node *node_at(const NodeList *list, size_t index) {
    return handle_object(HANDLE_NODE, list->items[index]);
}

Status graph_create(Graph **graph);
void graph_destroy(Graph *graph);
Status graph_resolve(cudaGraph_t handle, Graph **graph);
Status graph_clone(const Graph *graph, bool is_owned, Graph **clone);
// As operation_inherit, for each node and the old one that was made in the same turn.
void graph_inherit(Graph *graph, Graph *old);
// The clone's copy of a node.
Status graph_find_copy(const Graph *clone, cudaGraphNode_t original, Node **node);
// Fills in `order`; a cycle gives cudaErrorInvalidValue.
Status graph_sort(Graph *graph);
// Writes the graph in Graphviz's language (dot.c).
Status graph_print(const Graph *graph, const char *path);

Status node_resolve(cudaGraphNode_t handle, Node **node);
// Keeps a copy of the operation. `edges` may be NULL.
Status node_add(Graph *graph, const cudaGraphNode_t *before, const cudaGraphEdgeData *edges,
                size_t count, const Operation *operation, cudaGraphNode_t *handle);
// The operation must be of the node's own kind.
Status node_set(Node *node, const Operation *operation);
void node_destroy(Node *node);
// An edge's data, which may be NULL, lets a kernel start early. That is never needed, so the data
// is kept only to be read back.
Status edge_add(Graph *graph, cudaGraphNode_t from, cudaGraphNode_t to,
                const cudaGraphEdgeData *data);
cudaGraphEdgeData edge_data(cudaGraphNode_t from, const Node *to);
Status edge_remove(Graph *graph, cudaGraphNode_t from, cudaGraphNode_t to);

// Branches that run side by side (branches.c). These need a graph that is sorted.

bool graph_needs_branches(const Graph *graph);
// Unlocks.
Status graph_run_branches(Stream *stream, const Graph *graph);

// Executables (executable.c).

// Unlocks.
Status node_run(Stream *stream, const Node *node);
// Queues the nodes in order of dependency. Unlocks.
Status graph_run(Stream *stream, Graph *graph);
Status executable_create(cudaGraph_t graph_handle, unsigned long long flags,
                         cudaGraphExec_t *handle);
Status executable_create_with(cudaGraph_t graph_handle, cudaGraphInstantiateParams *parameters,
                              cudaGraphExec_t *handle);
Status executable_destroy(cudaGraphExec_t handle);
Status executable_resolve(cudaGraphExec_t handle, Executable **executable);
// The executable's copy of a node of the graph that it was made from.
Status executable_node(cudaGraphExec_t handle, cudaGraphNode_t original, Node **node);
Status executable_flags(cudaGraphExec_t handle, unsigned long long *flags);
Status executable_upload(cudaGraphExec_t handle, cudaStream_t stream_handle);
// Sets whether a node runs, or tells, as one of the two pointers is given.
Status executable_exchange_enabled(cudaGraphExec_t executable, cudaGraphNode_t original,
                                   const unsigned *set, unsigned *get);
Status executable_update(cudaGraphExec_t handle, cudaGraph_t graph_handle,
                         cudaGraphExecUpdateResultInfo *result);
// Unlocks.
Status executable_launch(cudaGraphExec_t handle, cudaStream_t stream_handle);
