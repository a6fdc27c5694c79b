// Each capturing stream has a frontier: the nodes that its next operation depends on. Recording an
// event copies the frontier, and waiting for that event adds the copy to the waiting stream's.
#include "runtime/work/capture.h"

static Status check_valid(const Capture *capture) {
    return capture->is_invalid ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
}

static void join(Capture *capture, Stream *stream) {
    stream->capture = capture;
    stream->frontier.count = 0;
    list_append(&capture->streams, &stream->captured);
}

Status capture_begin(cudaStream_t handle, enum cudaStreamCaptureMode mode) {
    static uint64_t captures_made;
    Stream *stream;
    Graph *graph;
    TRY(stream_resolve(handle, &stream));
    REQUIRE((unsigned)mode <= cudaStreamCaptureModeRelaxed);
    if (stream == stream->device->legacy) return cudaErrorStreamCaptureUnsupported;
    if (stream->capture) return cudaErrorIllegalState;
    TRY(graph_create(&graph));
    Capture *capture = malloc(sizeof *capture);
    if (!capture) {
        graph_destroy(graph);
        return cudaErrorMemoryAllocation;
    }
    graph->is_owned = true;
    *capture = (Capture){.id = ++captures_made,
                         .graph = graph,
                         .origin = stream,
                         .mode = mode,
                         .thread = &this_thread};
    list_append(&captures, &capture->link);
    join(capture, stream);
    return cudaSuccess;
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
    list_remove(&capture->link);
    free(capture);
    graph->is_owned = false;
    if (!keep_graph) graph_destroy(graph);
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
    TRY(capture_spoil(capture, node_add(capture->graph, stream->frontier.items,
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

Status capture_set_frontier(Stream *stream, const cudaGraphNode_t *nodes, size_t count,
                            bool replace) {
    if (!stream->capture) return cudaErrorIllegalState;
    REQUIRE(nodes || !count);
    for (size_t i = 0; i < count; i++) {
        Node *node;
        TRY(node_resolve(nodes[i], &node));
        REQUIRE(node->graph == stream->capture->graph);
    }
    if (replace) stream->frontier.count = 0;
    return nodes_add_all(&stream->frontier, nodes, count);
}
