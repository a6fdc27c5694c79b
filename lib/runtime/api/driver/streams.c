// The driver API: streams and events, which are the runtime API's.
#include "runtime/api/driver/face.h"

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    return IN_CONTEXT(cudaStreamCreateWithFlags(stream, flags));
}
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    return IN_CONTEXT(cudaStreamCreateWithPriority(stream, flags, priority));
}
CUresult cuStreamDestroy(CUstream stream) { return STARTED(cudaStreamDestroy(stream)); }
CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
    return ON_STREAM(stream, cudaStreamGetFlags(stream, flags));
}
CUresult cuStreamGetPriority(CUstream stream, int *priority) {
    return ON_STREAM(stream, cudaStreamGetPriority(stream, priority));
}
CUresult cuStreamQuery(CUstream stream) { return ON_STREAM(stream, cudaStreamQuery(stream)); }
CUresult cuStreamSynchronize(CUstream stream) {
    return ON_STREAM(stream, cudaStreamSynchronize(stream));
}
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    return ON_STREAM(stream, cudaStreamWaitEvent(stream, event, flags));
}

// The two kinds of callback differ only in the name of their status's type.
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data,
                             unsigned flags) {
    return ON_STREAM(
        stream,
        cudaStreamAddCallback(stream, (cudaStreamCallback_t)(void (*)(void))callback, data, flags));
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t bytes,
                                unsigned flags) {
    return ON_STREAM(stream, cudaStreamAttachMemAsync(stream, pointer_of(address), bytes, flags));
}
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return ON_STREAM(stream, cudaLaunchHostFunc(stream, function, data));
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
    return IN_CONTEXT(cudaEventCreateWithFlags(event, flags));
}
CUresult cuEventDestroy(CUevent event) { return STARTED(cudaEventDestroy(event)); }
CUresult cuEventRecord(CUevent event, CUstream stream) {
    return ON_STREAM(stream, cudaEventRecord(event, stream));
}
CUresult cuEventQuery(CUevent event) { return STARTED(cudaEventQuery(event)); }
CUresult cuEventSynchronize(CUevent event) { return STARTED(cudaEventSynchronize(event)); }
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    return STARTED(cudaEventElapsedTime(milliseconds, start, end));
}
