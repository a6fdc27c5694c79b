// cudaProfilerStart and cudaProfilerStop, and NVTX, the API with which a program names ranges of
// time for a profiler. All of them feed cocl's trace (base/trace.h). An NVTX domain or registered
// string is just its text, which is kept for good because programs make a few and use them to the
// end.
#include <stdio.h>

#include "cuda_profiler_api.h"
#include "nvtx3/nvToolsExtCudaRt.h"
#include "runtime/base/trace.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/queue/stream.h"

enum { MESSAGE_BYTES = 512 };

typedef struct KeptText {
    struct KeptText *previous;
    char chars[];
} KeptText;

static _Thread_local int depth;

cudaError_t cudaProfilerStart(void) {
    trace_set_recording(true);
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void) {
    trace_set_recording(false);
    return cudaSuccess;
}

static void *keep_text(const char *chars) {
    static KeptText *_Atomic kept;
    KeptText *text = chars ? malloc(sizeof *text + strlen(chars) + 1) : NULL;
    if (!text) return NULL;
    text->previous = atomic_exchange(&kept, text);
    return memcpy(text->chars, chars, strlen(chars) + 1);
}

static void emit(char phase, nvtxDomainHandle_t domain, const nvtxEventAttributes_t *attributes,
                 uint64_t id) {
    int32_t type =
        attributes && attributes->message.ascii ? attributes->messageType : NVTX_MESSAGE_UNKNOWN;
    char narrowed[MESSAGE_BYTES] = "";
    if (type == NVTX_MESSAGE_TYPE_UNICODE &&
        snprintf(narrowed, sizeof narrowed, "%ls", attributes->message.unicode) < 0)
        *narrowed = '\0';
    bool is_text = type == NVTX_MESSAGE_TYPE_ASCII || type == NVTX_MESSAGE_TYPE_REGISTERED;
    trace_host(phase, domain ? (const char *)domain : "nvtx",
               is_text ? attributes->message.ascii : narrowed, id);
}

#define MESSAGE(text)                                                                              \
    (&(nvtxEventAttributes_t){.messageType = NVTX_MESSAGE_TYPE_ASCII, .message.ascii = (text)})

nvtxDomainHandle_t nvtxDomainCreateA(const char *name) { return keep_text(name); }
void nvtxDomainDestroy(nvtxDomainHandle_t domain) { (void)domain; }

nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain, const char *text) {
    (void)domain;
    return keep_text(text);
}

void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *attributes) {
    emit('i', domain, attributes, 0);
}

int nvtxDomainRangePushEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *attributes) {
    emit('B', domain, attributes, 0);
    return depth++;
}

int nvtxDomainRangePop(nvtxDomainHandle_t domain) {
    if (depth == 0) return -1;
    emit('E', domain, NULL, 0);
    return --depth;
}

nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain,
                                     const nvtxEventAttributes_t *attributes) {
    static _Atomic nvtxRangeId_t started;
    nvtxRangeId_t id = ++started;
    emit('b', domain, attributes, id);
    return id;
}

void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t id) {
    emit('e', domain, NULL, id);
}

void nvtxMarkEx(const nvtxEventAttributes_t *attributes) { nvtxDomainMarkEx(NULL, attributes); }
void nvtxMarkA(const char *message) { nvtxMarkEx(MESSAGE(message)); }
int nvtxRangePushEx(const nvtxEventAttributes_t *attributes) {
    return nvtxDomainRangePushEx(NULL, attributes);
}
int nvtxRangePushA(const char *message) { return nvtxRangePushEx(MESSAGE(message)); }
int nvtxRangePop(void) { return nvtxDomainRangePop(NULL); }
nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t *attributes) {
    return nvtxDomainRangeStartEx(NULL, attributes);
}
nvtxRangeId_t nvtxRangeStartA(const char *message) { return nvtxRangeStartEx(MESSAGE(message)); }
void nvtxRangeEnd(nvtxRangeId_t id) { nvtxDomainRangeEnd(NULL, id); }

void nvtxNameOsThreadA(uint32_t thread, const char *name) { trace_name_row(-1, thread, name); }

static Status name_stream(cudaStream_t handle, const char *name) {
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    trace_name_row(stream->device->ordinal, stream->id, name);
    return cudaSuccess;
}

void nvtxNameCudaStreamA(cudaStream_t stream, const char *name) {
    LOCKED(name_stream(stream, name));
}
