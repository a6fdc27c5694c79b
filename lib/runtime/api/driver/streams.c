// The driver API's functions for streams, which run operations in order, and events, which mark a
// point in a stream. Their handles are the same as the runtime API's, so a program may mix the two.
#include "runtime/api/driver/face.h"
#include "runtime/queue/event.h"
#include "runtime/work/allocation.h"
#include "runtime/work/hints.h"
#include "runtime/work/ordered.h"
#include "runtime/work/user_streams.h"

// The default streams are the current context's.
static Status get_context(CUstream handle, CUcontext *context) {
    Stream *stream;
    REQUIRE(context);
    TRY(stream_resolve(handle, &stream));
    CUcontext made = handle == stream->handle ? stream->driver_context : this_thread.driver_context;
    return context_owning(stream->device, made, context);
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    return IN_CONTEXT(user_stream_create(stream, flags));
}
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    (void)priority; // CUDA clamps it to the device's range, which here is only 0
    return cuStreamCreate(stream, flags);
}
CUresult cuStreamDestroy(CUstream stream) { return STARTED(stream_destroy(stream)); }
CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
    return ON_STREAM(stream, user_stream_describe(stream, flags, NULL, NULL, NULL));
}
CUresult cuStreamGetPriority(CUstream stream, int *priority) {
    return ON_STREAM(stream, user_stream_describe(stream, NULL, priority, NULL, NULL));
}
CUresult cuStreamGetId(CUstream stream, unsigned long long *id) {
    return ON_STREAM(stream, user_stream_describe(stream, NULL, NULL, id, NULL));
}
CUresult cuStreamGetDevice(CUstream stream, CUdevice *device) {
    return ON_STREAM(stream, user_stream_describe(stream, NULL, NULL, NULL, device));
}
CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
    return ON_STREAM(stream, get_context(stream, context));
}
CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) {
    if (green) *green = NULL;
    return cuStreamGetCtx(stream, context || !green ? context : &(CUcontext){NULL});
}
CUresult cuStreamGetGreenCtx(CUstream stream, CUgreenCtx *green) {
    return cuStreamGetCtx_v2(stream, NULL, green);
}
CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue *value) {
    return ON_STREAM(stream, stream_get_attribute(stream, (cudaLaunchAttributeID)attribute,
                                                  TWIN(cudaLaunchAttributeValue, value)));
}
CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute,
                              const CUstreamAttrValue *value) {
    return ON_STREAM(stream, stream_set_attribute(stream, (cudaLaunchAttributeID)attribute,
                                                  TWIN(cudaLaunchAttributeValue, value)));
}
CUresult cuStreamCopyAttributes(CUstream to, CUstream from) {
    return ON_STREAM(to, stream_copy_attributes(to, from));
}
CUresult cuStreamQuery(CUstream stream) { return ON_STREAM(stream, stream_query(stream)); }
CUresult cuStreamSynchronize(CUstream stream) {
    return ON_STREAM(stream, stream_synchronize(stream));
}
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    return ON_STREAM(stream, flags > cudaEventWaitExternal ? cudaErrorInvalidValue
                                                           : event_wait(event, stream, flags));
}

// The two kinds of callback differ only in the name of their status's type.
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data,
                             unsigned flags) {
    return ON_STREAM(stream, callback_submit(stream, (cudaStreamCallback_t)(void (*)(void))callback,
                                             data, flags));
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t bytes,
                                unsigned flags) {
    return ON_STREAM(stream, managed_attach(stream, pointer_of(address), bytes, flags));
}
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return ON_STREAM(stream, host_function_submit(stream, function, data));
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
    return IN_CONTEXT(event_create(flags, event));
}
CUresult cuEventDestroy(CUevent event) { return STARTED(event_destroy(event)); }
CUresult cuEventRecord(CUevent event, CUstream stream) {
    return ON_STREAM(stream, event_record(event, stream, false));
}
CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
    if (flags > CU_EVENT_RECORD_EXTERNAL) return CUDA_ERROR_INVALID_VALUE;
    return ON_STREAM(stream, event_record(event, stream, flags));
}
CUresult cuEventQuery(CUevent event) { return STARTED(event_query(event)); }
CUresult cuEventSynchronize(CUevent event) { return STARTED(event_synchronize(event)); }
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    return STARTED(event_elapsed(start, end, milliseconds));
}
CUresult cuEventElapsedTime_v2(float *milliseconds, CUevent start, CUevent end) {
    return cuEventElapsedTime(milliseconds, start, end);
}
