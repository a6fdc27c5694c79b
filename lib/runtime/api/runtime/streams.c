// The runtime API's functions for streams, events and capture. A stream runs operations in order.
// An event marks a point in a stream, which can be waited for or timed. While a stream is being
// captured, its operations are recorded in a graph instead of running.
#include "runtime/api/runtime/api.h"
#include "runtime/work/capture.h"
#include "runtime/work/hints.h"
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

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value) {
    return API(stream_set_attribute(stream, attribute, value));
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value) {
    return API(stream_get_attribute(stream, attribute, value));
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    return API(stream_copy_attributes(to, from));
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

// An edge's data can only loosen it, so a capture makes all its edges plain.

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    return API(capture_begin(stream, mode));
}
cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *after,
                                          const cudaGraphEdgeData *edges, size_t count,
                                          enum cudaStreamCaptureMode mode) {
    (void)edges;
    return API(capture_begin_in(stream, graph, after, count, mode));
}
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    return API(capture_end(stream, graph));
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    return API(capture_describe(stream, status, NULL, NULL, NULL, NULL));
}

cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **dependencies, size_t *count) {
    return API(capture_describe(stream, status, id, graph, dependencies, count));
}

// A null array stands for edges that are all plain.
cudaError_t cudaStreamGetCaptureInfo_v3(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **dependencies,
                                        const cudaGraphEdgeData **edges, size_t *count) {
    if (edges) *edges = NULL;
    return API(capture_describe(stream, status, id, graph, dependencies, count));
}

cudaError_t cudaStreamUpdateCaptureDependencies_v1(cudaStream_t stream,
                                                   cudaGraphNode_t *dependencies, size_t count,
                                                   unsigned flags) {
    return API(capture_update_frontier(stream, dependencies, count, flags));
}

cudaError_t cudaStreamUpdateCaptureDependencies_v2(cudaStream_t stream,
                                                   cudaGraphNode_t *dependencies,
                                                   const cudaGraphEdgeData *edges, size_t count,
                                                   unsigned flags) {
    (void)edges;
    return API(capture_update_frontier(stream, dependencies, count, flags));
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    return record_error(capture_exchange_mode(mode));
}
