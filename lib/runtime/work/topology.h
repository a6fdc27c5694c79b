// The shape of a graph as a program sees it: by handle, with every argument checked.
#pragma once

#include "runtime/base/core.h"

Status user_graph_create(cudaGraph_t *handle, unsigned flags);
Status user_graph_destroy(cudaGraph_t handle);
Status user_graph_clone(cudaGraph_t *clone_handle, cudaGraph_t handle);
Status user_graph_print(cudaGraph_t handle, const char *path);
Status user_node_in_clone(cudaGraphNode_t *handle, cudaGraphNode_t original,
                          cudaGraph_t clone_handle);
Status user_node_destroy(cudaGraphNode_t handle);
Status user_node_type(cudaGraphNode_t handle, enum cudaGraphNodeType *type);

// With no array to fill, these only count. Otherwise `count` comes with the arrays' capacity, and
// spare entries become null. `edges` may always be NULL.
Status user_graph_nodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count, bool only_roots);
Status user_graph_edges(cudaGraph_t handle, cudaGraphNode_t *from, cudaGraphNode_t *to,
                        cudaGraphEdgeData *edges, size_t *count);
// The nodes that it depends on if `before`, or else those that depend on it.
Status user_node_neighbours(cudaGraphNode_t handle, bool before, cudaGraphNode_t *nodes,
                            cudaGraphEdgeData *edges, size_t *count);

Status user_edges_add(cudaGraph_t handle, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                      const cudaGraphEdgeData *edges, size_t count);
Status user_edges_remove(cudaGraph_t handle, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                         size_t count);
