// The runtime API's functions for streams, events and capture. A stream runs operations in order.
// An event marks a point in a stream, which can be waited for or timed. While a stream is being
// captured, its operations are recorded in a graph instead of running.
#include "runtime/api/runtime/api.h"
#include "runtime/work/capture.h"
#include "runtime/work/ordered.h"
#include "runtime/work/user_streams.h"

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return API(user_stream_create(stream, cudaStreamDefault));
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return API(user_stream_create(stream, flags));
}

// CUDA clamps a priority to the device's range, which here is only 0.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    (void)priority;
    return API(user_stream_create(stream, flags));
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return API(stream_destroy(stream)); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return API(stream_synchronize(stream)); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return API(stream_query(stream)); }

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    return API(user_stream_describe(stream, flags, NULL, NULL, NULL));
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    return API(user_stream_describe(stream, NULL, priority, NULL, NULL));
}
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
    return API(user_stream_describe(stream, NULL, NULL, id, NULL));
}
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
    return API(user_stream_describe(stream, NULL, NULL, NULL, device));
}

// A stream's attributes are hints, which it only remembers.
static Status set_attribute(cudaStream_t handle, cudaLaunchAttributeID attribute,
                            const cudaLaunchAttributeValue *value) {
    Stream *stream;
    REQUIRE(value);
    TRY(stream_resolve(handle, &stream));
    switch (attribute) {
    case cudaLaunchAttributeAccessPolicyWindow:
        stream->window = value->accessPolicyWindow;
        return cudaSuccess;
    case cudaLaunchAttributeSynchronizationPolicy:
        stream->policy = value->syncPolicy;
        return cudaSuccess;
    case cudaLaunchAttributePriority: return cudaSuccess;
    default: return cudaErrorInvalidValue;
    }
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value) {
    return API(set_attribute(stream, attribute, value));
}

static Status get_attribute(cudaStream_t handle, cudaLaunchAttributeID attribute,
                            cudaLaunchAttributeValue *value) {
    Stream *stream;
    REQUIRE(value);
    TRY(stream_resolve(handle, &stream));
    switch (attribute) {
    case cudaLaunchAttributeAccessPolicyWindow:
        value->accessPolicyWindow = stream->window;
        return cudaSuccess;
    case cudaLaunchAttributeSynchronizationPolicy:
        value->syncPolicy = stream->policy;
        return cudaSuccess;
    case cudaLaunchAttributePriority: value->priority = 0; return cudaSuccess;
    default: return cudaErrorInvalidValue;
    }
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value) {
    return API(get_attribute(stream, attribute, value));
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    return API(callback_submit(stream, callback, data, flags));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    return API(host_function_submit(stream, function, data));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return API(flags > cudaEventWaitExternal ? cudaErrorInvalidValue
                                             : event_wait(event, stream, flags));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return API(event_create(cudaEventDefault, event));
}
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return API(event_create(flags, event));
}
cudaError_t cudaEventDestroy(cudaEvent_t event) { return API(event_destroy(event)); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return API(event_record(event, stream, false));
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return API(flags > cudaEventRecordExternal ? cudaErrorInvalidValue
                                               : event_record(event, stream, flags));
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return API(event_query(event)); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return API(event_synchronize(event)); }
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return API(event_elapsed(start, end, milliseconds));
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    return API(capture_begin(stream, mode));
}
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    return API(capture_end(stream, graph));
}

static Status describe_capture(cudaStream_t handle, enum cudaStreamCaptureStatus *status,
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

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    return API(describe_capture(stream, status, NULL, NULL, NULL, NULL));
}

cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **dependencies, size_t *count) {
    return API(describe_capture(stream, status, id, graph, dependencies, count));
}

// A null array stands for edges that are all plain.
cudaError_t cudaStreamGetCaptureInfo_v3(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **dependencies,
                                        const cudaGraphEdgeData **edges, size_t *count) {
    if (edges) *edges = NULL;
    return API(describe_capture(stream, status, id, graph, dependencies, count));
}

static Status update_frontier(cudaStream_t handle, const cudaGraphNode_t *nodes, size_t count,
                              unsigned flags) {
    Stream *stream;
    REQUIRE(flags <= cudaStreamSetCaptureDependencies);
    TRY(stream_resolve(handle, &stream));
    return capture_set_frontier(stream, nodes, count, flags == cudaStreamSetCaptureDependencies);
}

cudaError_t cudaStreamUpdateCaptureDependencies_v1(cudaStream_t stream,
                                                   cudaGraphNode_t *dependencies, size_t count,
                                                   unsigned flags) {
    return API(update_frontier(stream, dependencies, count, flags));
}

// An edge's data can only loosen it, so a plain edge is always right.
cudaError_t cudaStreamUpdateCaptureDependencies_v2(cudaStream_t stream,
                                                   cudaGraphNode_t *dependencies,
                                                   const cudaGraphEdgeData *edges, size_t count,
                                                   unsigned flags) {
    (void)edges;
    return API(update_frontier(stream, dependencies, count, flags));
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    if (!mode || (unsigned)*mode > cudaStreamCaptureModeRelaxed)
        return record_error(cudaErrorInvalidValue);
    enum cudaStreamCaptureMode previous = this_thread.capture_mode;
    this_thread.capture_mode = *mode;
    *mode = previous;
    return cudaSuccess;
}
