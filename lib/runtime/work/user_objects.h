// A user object is a resource of the program's with a count of references, which graphs can share
// in. Its destructor runs once the count is 0 and the launches of those graphs have ended.
#pragma once

#include "runtime/work/graph.h"

Status user_object_create(cudaUserObject_t *handle, void *data, cudaHostFn_t destroy,
                          unsigned references, unsigned flags);
Status user_object_retain(cudaUserObject_t handle, unsigned count);
Status user_object_release(cudaUserObject_t handle, unsigned count);
Status user_object_give(cudaGraph_t graph_handle, cudaUserObject_t handle, unsigned count,
                        unsigned flags);
Status user_object_take_back(cudaGraph_t graph_handle, cudaUserObject_t handle, unsigned count);

// What becomes of a graph's references when it is cloned, launched and destroyed.
Status user_objects_copy(const Graph *graph, Graph *clone);
Status user_objects_launched(const Graph *graph, Stream *stream);
void user_objects_release(Graph *graph);
