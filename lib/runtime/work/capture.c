// Each capturing stream has a frontier: the nodes that its next operation depends on. Recording an
// event copies the frontier, and waiting for that event adds the copy to the waiting stream's.
#include "runtime/work/capture.h"

static Status check_valid(const Capture *capture) {
    return capture->is_invalid || capture->graph->is_doomed ? cudaErrorStreamCaptureInvalidated
                                                            : cudaSuccess;
}

static void join(Capture *capture, Stream *stream) {
    stream->capture = capture;
    stream->frontier.count = 0;
    list_append(&capture->streams, &stream->captured);
}

static Status check_members(const Graph *graph, const cudaGraphNode_t *nodes, size_t count) {
    REQUIRE(nodes || !count);
    for (size_t i = 0; i < count; i++) {
        Node *node;
        TRY(node_resolve(nodes[i], &node));
        REQUIRE(node->graph == graph);
    }
    return cudaSuccess;
}

static Status begin(cudaStream_t handle, Graph *graph, enum cudaStreamCaptureMode mode,
                    bool is_borrowed) {
    static uint64_t captures_made;
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    REQUIRE((unsigned)mode <= cudaStreamCaptureModeRelaxed);
    if (stream == stream->device->legacy) return cudaErrorStreamCaptureUnsupported;
    if (stream->capture) return cudaErrorIllegalState;
    Capture *capture = malloc(sizeof *capture);
    if (!capture) return cudaErrorMemoryAllocation;
    *capture = (Capture){.id = ++captures_made,
                         .graph = graph,
                         .origin = stream,
                         .mode = mode,
                         .thread = &this_thread,
                         .is_borrowed = is_borrowed};
    graph->captures++;
    list_append(&captures, &capture->link);
    join(capture, stream);
    return cudaSuccess;
}

Status capture_begin(cudaStream_t handle, enum cudaStreamCaptureMode mode) {
    Graph *graph;
    TRY(graph_create(&graph));
    graph->is_owned = true;
    Status status = begin(handle, graph, mode, false);
    if (status) graph_destroy(graph);
    return status;
}

Status capture_begin_in(cudaStream_t handle, cudaGraph_t graph_handle, const cudaGraphNode_t *after,
                        size_t count, enum cudaStreamCaptureMode mode) {
    Graph *graph;
    TRY(graph_resolve(graph_handle, &graph));
    TRY(check_members(graph, after, count));
    TRY(begin(handle, graph, mode, true));
    return capture_update_frontier(handle, after, count, cudaStreamSetCaptureDependencies);
}

static void mark_nodes(const NodeList *nodes) {
    for (size_t i = 0; i < nodes->count; i++)
        if (node_at(nodes, i)) node_at(nodes, i)->mark = 1;
}

// Every other stream's work must lead to the origin's.
static Status check_joined(const Capture *capture) {
    Graph *graph = capture->graph;
    TRY(graph_sort(graph));
    for (size_t i = 0; i < graph->nodes.count; i++) graph->order[i]->mark = 0;
    mark_nodes(&capture->origin->frontier);
    for (size_t i = graph->nodes.count; i-- > 0;)
        if (graph->order[i]->mark) mark_nodes(&graph->order[i]->before);
    FOR_EACH(Stream, stream, capture->streams, captured) {
        for (size_t i = 0; i < stream->frontier.count; i++) {
            const Node *node = node_at(&stream->frontier, i);
            if (node && !node->mark) return cudaErrorStreamCaptureUnjoined;
        }
    }
    return cudaSuccess;
}

static void finish(Capture *capture, bool keep_graph) {
    Graph *graph = capture->graph;
    for (Stream *stream; (stream = POP(capture->streams, Stream, captured));)
        stream->capture = NULL;
    graph->captures--;
    if (!capture->is_borrowed) graph->is_owned = false;
    if (graph->is_doomed || (!keep_graph && !capture->is_borrowed)) graph_destroy(graph);
    list_remove(&capture->link);
    free(capture);
}

Status capture_end(cudaStream_t handle, cudaGraph_t *graph) {
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    Capture *capture = stream->capture;
    if (!capture) return cudaErrorIllegalState;
    if (stream != capture->origin) return capture_spoil(capture, cudaErrorStreamCaptureUnmatched);
    if (capture->mode != cudaStreamCaptureModeRelaxed && capture->thread != &this_thread)
        return cudaErrorStreamCaptureWrongThread;
    Status status = check_valid(capture);
    if (!status) status = check_joined(capture);
    if (graph) *graph = status ? NULL : capture->graph->handle;
    finish(capture, graph && !status);
    return status;
}

void capture_abandon(Stream *stream) {
    Capture *capture = stream->capture;
    if (!capture) return;
    if (stream == capture->origin) {
        finish(capture, false);
        return;
    }
    // A stream whose work has been joined back may go, as libraries' helper streams do.
    if (check_joined(capture)) capture->is_invalid = true;
    list_remove(&stream->captured);
    stream->capture = NULL;
}

Status capture_add(Stream *stream, const Operation *operation) {
    Capture *capture = stream->capture;
    cudaGraphNode_t node;
    TRY(check_valid(capture));
    TRY(capture_spoil(capture, node_add(capture->graph, stream->frontier.items, NULL,
                                        stream->frontier.count, operation, &node)));
    stream->frontier.count = 0;
    return capture_spoil(capture, nodes_add(&stream->frontier, node));
}

Status capture_record(Stream *stream, Event *event) {
    TRY(check_valid(stream->capture));
    event->capture_id = stream->capture->id;
    event->frontier.count = 0;
    return capture_spoil(stream->capture, nodes_add_all(&event->frontier, stream->frontier.items,
                                                        stream->frontier.count));
}

Status capture_wait(Stream *stream, const Event *event) {
    Capture *capture = NULL;
    FOR_EACH(Capture, each, captures, link)
        if (each->id == event->capture_id) capture = each;
    if (!capture) {
        if (event->capture_id) return cudaErrorInvalidValue;
        bool is_pending = event->done && command_status(event->device, event->done) != cudaSuccess;
        return is_pending ? capture_spoil(stream->capture, cudaErrorStreamCaptureIsolation)
                          : cudaSuccess;
    }
    if (stream == stream->device->legacy)
        return capture_spoil(capture, cudaErrorStreamCaptureImplicit);
    if (stream->capture && stream->capture != capture)
        return capture_spoil(stream->capture, capture_spoil(capture, cudaErrorStreamCaptureMerge));
    if (!stream->capture) join(capture, stream);
    TRY(check_valid(capture));
    return capture_spoil(
        capture, nodes_add_all(&stream->frontier, event->frontier.items, event->frontier.count));
}

Status capture_describe(cudaStream_t handle, enum cudaStreamCaptureStatus *status,
                        unsigned long long *id, cudaGraph_t *graph,
                        const cudaGraphNode_t **dependencies, size_t *count) {
    Stream *stream;
    REQUIRE(status);
    TRY(stream_resolve(handle, &stream));
    if (stream == stream->device->legacy && capture_involves_legacy(stream->device))
        return cudaErrorStreamCaptureImplicit;
    const Capture *capture = stream->capture;
    *status = cudaStreamCaptureStatusNone;
    if (!capture) return cudaSuccess;
    *status =
        capture->is_invalid ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
    if (id) *id = capture->id;
    if (graph) *graph = capture->graph->handle;
    if (dependencies) *dependencies = stream->frontier.items;
    if (count) *count = stream->frontier.count;
    return cudaSuccess;
}

Status capture_update_frontier(cudaStream_t handle, const cudaGraphNode_t *nodes, size_t count,
                               unsigned flags) {
    Stream *stream;
    REQUIRE(flags <= cudaStreamSetCaptureDependencies);
    TRY(stream_resolve(handle, &stream));
    if (!stream->capture) return cudaErrorIllegalState;
    TRY(check_members(stream->capture->graph, nodes, count));
    if (flags == cudaStreamSetCaptureDependencies) stream->frontier.count = 0;
    return nodes_add_all(&stream->frontier, nodes, count);
}

Status capture_exchange_mode(enum cudaStreamCaptureMode *mode) {
    REQUIRE(mode && (unsigned)*mode <= cudaStreamCaptureModeRelaxed);
    enum cudaStreamCaptureMode previous = this_thread.capture_mode;
    this_thread.capture_mode = *mode;
    *mode = previous;
    return cudaSuccess;
}
