// An executable is a private clone of a graph. A launch queues its nodes in one stream, in an order
// that respects their dependencies, unless they may wait for each other (branches.c).
// Queuing copies all that a node needs, so an executable may change while its launches run.
#include "runtime/work/capture.h"
#include "runtime/work/conditions.h"
#include "runtime/work/fusion.h"
#include "runtime/work/user_objects.h"

enum {
    KNOWN_FLAGS = cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUpload |
                  cudaGraphInstantiateFlagUseNodePriority
};

// A node that belongs to another device runs in a stream of its own there.
static Status run_elsewhere(Stream *stream, const Operation *operation) {
    Stream *other;
    TRY(device_use(operation->device));
    TRY(stream_begin(stream));
    TRY(stream_create(operation->device, cudaStreamNonBlocking, &other));
    Status status = stream_follow(other, stream);
    if (!status) status = operation_run(other, operation, TRANSFER_QUEUED);
    if (!status) status = stream_follow(stream, other);
    stream_destroy(other->handle);
    return status;
}

static bool is_tied_to_device(OperationKind kind) {
    return kind == OPERATION_LAUNCH || kind == OPERATION_WORK || kind == OPERATION_RECORD;
}

Status node_run(Stream *stream, const Node *node) {
    const Operation *operation = &node->operation;
    if (node->is_disabled) return cudaSuccess;
    bool is_away = operation->device != stream->device && is_tied_to_device(operation->kind);
    return is_away ? run_elsewhere(stream, operation)
                   : operation_run(stream, operation, TRANSFER_QUEUED);
}

static Status run_nodes(Stream *stream, const Graph *graph) {
    if (!stream->device->info.inline_steps && graph_needs_branches(graph))
        return graph_run_branches(stream, graph);
    for (size_t i = 0, queued; i < graph->nodes.count; i += queued)
        TRY(fusion_run(stream, graph->order + i, graph->nodes.count - i, &queued));
    return cudaSuccess;
}

Status graph_run(Stream *stream, Graph *graph) {
    TRY(graph_sort(graph));
    TRY(conditions_reset(graph, stream));
    Status status = run_nodes(stream, graph), noted = user_objects_launched(graph, stream);
    return status ? status : noted;
}

Status executable_create(cudaGraph_t graph_handle, unsigned long long flags,
                         cudaGraphExec_t *handle) {
    Graph *graph;
    REQUIRE(handle);
    if (flags & cudaGraphInstantiateFlagDeviceLaunch) return cudaErrorNotSupported;
    REQUIRE(!(flags & ~(unsigned long long)KNOWN_FLAGS));
    TRY(graph_resolve(graph_handle, &graph));
    TRY(graph_sort(graph));
    Executable *executable = calloc(1, sizeof *executable);
    if (!executable || !(*handle = handle_create(HANDLE_EXECUTABLE, executable))) {
        free(executable);
        return cudaErrorMemoryAllocation;
    }
    executable->flags = flags;
    Status status = graph_clone(graph, true, &executable->graph);
    if (status) executable_destroy(*handle);
    return status;
}

Status executable_create_with(cudaGraph_t graph_handle, cudaGraphInstantiateParams *parameters,
                              cudaGraphExec_t *handle) {
    Graph *graph;
    Stream *stream;
    REQUIRE(parameters);
    parameters->errNode_out = NULL;
    parameters->result_out = cudaGraphInstantiateError;
    if (parameters->flags & cudaGraphInstantiateFlagUpload)
        TRY(stream_resolve(parameters->uploadStream, &stream));
    TRY(graph_resolve(graph_handle, &graph));
    if (graph_sort(graph) == cudaErrorInvalidValue)
        parameters->result_out = cudaGraphInstantiateInvalidStructure;
    TRY(executable_create(graph_handle, parameters->flags, handle));
    parameters->result_out = cudaGraphInstantiateSuccess;
    return cudaSuccess;
}

Status executable_resolve(cudaGraphExec_t handle, Executable **executable) {
    *executable = handle_object(HANDLE_EXECUTABLE, handle);
    return *executable ? cudaSuccess : cudaErrorInvalidValue;
}

Status executable_destroy(cudaGraphExec_t handle) {
    Executable *executable;
    TRY(executable_resolve(handle, &executable));
    if (executable->graph) graph_destroy(executable->graph);
    handle_destroy(handle);
    free(executable);
    return cudaSuccess;
}

Status executable_node(cudaGraphExec_t handle, cudaGraphNode_t original, Node **node) {
    Executable *executable;
    TRY(executable_resolve(handle, &executable));
    return graph_find_copy(executable->graph, original, node);
}

Status executable_flags(cudaGraphExec_t handle, unsigned long long *flags) {
    Executable *executable;
    REQUIRE(flags);
    TRY(executable_resolve(handle, &executable));
    *flags = executable->flags;
    return cudaSuccess;
}

// An executable puts nothing on the device before it is replayed, so there is nothing to send
// ahead.
Status executable_upload(cudaGraphExec_t handle, cudaStream_t stream_handle) {
    Executable *executable;
    Stream *stream;
    TRY(executable_resolve(handle, &executable));
    return stream_resolve(stream_handle, &stream);
}

Status executable_exchange_enabled(cudaGraphExec_t executable, cudaGraphNode_t original,
                                   const unsigned *set, unsigned *get) {
    Node *node;
    TRY(executable_node(executable, original, &node));
    REQUIRE((set || get) && operation_node_type(&node->operation) <= cudaGraphNodeTypeMemset);
    if (set) node->is_disabled = !*set;
    if (get) *get = !node->is_disabled;
    return cudaSuccess;
}

// Whether two operations of one kind run as many graphs, and in the same way.
static bool have_like_bodies(const Operation *old, const Operation *operation) {
    return old->kind != OPERATION_CONDITIONAL ||
           (old->conditional.type == operation->conditional.type &&
            old->conditional.count == operation->conditional.count);
}

static enum cudaGraphExecUpdateResult compare_graphs(const Graph *old, const Graph *graph,
                                                     cudaGraphExecUpdateResultInfo *where) {
    if (old->nodes.count != graph->nodes.count) return cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->nodes.count; i++) {
        const Node *was = node_at(&old->nodes, i), *node = node_at(&graph->nodes, i);
        where->errorNode = node->handle;
        if (was->before.count != node->before.count) return cudaGraphExecUpdateErrorTopologyChanged;
        for (size_t j = 0; j < node->before.count; j++) {
            if (node_at(&was->before, j)->index == node_at(&node->before, j)->index) continue;
            where->errorFromNode = node->before.items[j];
            return cudaGraphExecUpdateErrorTopologyChanged;
        }
        if (was->operation.kind != node->operation.kind)
            return cudaGraphExecUpdateErrorNodeTypeChanged;
        if (!have_like_bodies(&was->operation, &node->operation))
            return cudaGraphExecUpdateErrorParametersChanged;
        const Graph *body;
        for (size_t j = 0; (body = operation_body(&node->operation, j)); j++) {
            enum cudaGraphExecUpdateResult result =
                compare_graphs(operation_body(&was->operation, j), body, where);
            if (result != cudaGraphExecUpdateSuccess) return result;
        }
    }
    where->errorNode = NULL;
    return cudaGraphExecUpdateSuccess;
}

Status executable_update(cudaGraphExec_t handle, cudaGraph_t graph_handle,
                         cudaGraphExecUpdateResultInfo *result) {
    Executable *executable;
    Graph *graph, *clone;
    REQUIRE(result);
    *result = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    TRY(executable_resolve(handle, &executable));
    TRY(graph_resolve(graph_handle, &graph));
    enum cudaGraphExecUpdateResult difference = compare_graphs(executable->graph, graph, result);
    if (difference == cudaGraphExecUpdateSuccess) TRY(graph_clone(graph, true, &clone));
    result->result = difference;
    if (difference != cudaGraphExecUpdateSuccess) return cudaErrorGraphExecUpdateFailure;
    // The program still names nodes by the graph that it instantiated.
    for (size_t i = 0; i < clone->nodes.count; i++) {
        const Node *was = node_at(&executable->graph->nodes, i);
        node_at(&clone->nodes, i)->origin = was->origin;
        node_at(&clone->nodes, i)->is_disabled = was->is_disabled;
    }
    graph_inherit(clone, executable->graph);
    graph_destroy(executable->graph);
    executable->graph = clone;
    return cudaSuccess;
}

// What the last launch allocated must have been freed, unless the executable does that itself.
static Status reclaim_allocations(const Graph *graph, unsigned long long flags) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Operation *operation = &node_at(&graph->nodes, i)->operation;
        if (operation->kind == OPERATION_GRAPH) TRY(reclaim_allocations(operation->graph, flags));
        Allocation *allocation =
            operation->kind == OPERATION_ALLOCATE ? graph_memory_find(&operation->memory) : NULL;
        if (!allocation || allocation->kind != ALLOCATION_USER) continue;
        REQUIRE(flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
        allocation->kind = ALLOCATION_RELEASED;
    }
    return cudaSuccess;
}

// Launches of one executable never overlap. One that changes stream is rare, so only that one pays.
static Status follow_last_launch(Stream *stream, Executable *executable) {
    for (int i = 0; i < device_count && executable->last_stream != stream->id; i++) {
        FOR_EACH(Stream, last, devices[i].active, active) {
            if (last->id != executable->last_stream) continue;
            TRY(stream_begin(stream));
            TRY(stream_follow(stream, last));
        }
    }
    executable->last_stream = stream->id;
    return cudaSuccess;
}

Status executable_launch(cudaGraphExec_t handle, cudaStream_t stream_handle) {
    Executable *executable;
    Stream *stream;
    TRY(executable_resolve(handle, &executable));
    TRY(stream_resolve(stream_handle, &stream));
    if (!stream->capture) TRY(follow_last_launch(stream, executable));
    TRY(reclaim_allocations(executable->graph, executable->flags));
    return operation_submit(stream_handle,
                            &(Operation){.kind = OPERATION_GRAPH, .graph = executable->graph},
                            TRANSFER_QUEUED);
}
