// Conditional nodes. A condition is a word of device memory that kernels set, and its handle is its
// address. A conditional node has some graphs, its bodies, and the condition chooses which runs.
#pragma once

#include "runtime/work/graph.h"

Status condition_create(cudaGraphConditionalHandle *handle, cudaGraph_t graph_handle,
                        unsigned value, unsigned flags);

// Describes a conditional node whose bodies are yet to be made.
Status conditional_describe(const struct cudaConditionalNodeParams *parameters,
                            Operation *operation);
// Gives it bodies of its own: clones of those that it names, or else empty ones.
Status conditional_keep(Conditional *conditional);
void conditional_release(Conditional *conditional);
// Unlocks.
Status conditional_run(Stream *stream, const Conditional *conditional);

// What becomes of a graph's conditions when it is cloned, launched and destroyed. The second
// unlocks.
Status conditions_copy(const Graph *graph, Graph *clone);
Status conditions_reset(const Graph *graph, Stream *stream);
void conditions_release(Graph *graph);
