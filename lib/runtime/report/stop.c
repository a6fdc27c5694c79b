// Sets, tests and passes on the stop word, by which a failed kernel stops its stream (stop.h). Each
// stream has its own word, and a kernel ignores what it wrote there itself. So all the threads of a
// launch take the same way, as they must if they are to meet at barriers.
#include "runtime/report/stop.h"

#include "runtime/report/report.h"
#include "runtime/transfer/transfer.h"

#define STOP_OFFSET offsetof(Context, stop)

bool stream_may_stop_next(const Stream *stream) {
    const Device *device = stream->device;
    if (stream_may_stop(stream)) return true;
    if (stream != device->legacy)
        return !(stream->flags & cudaStreamNonBlocking) && stream_may_stop(device->legacy);
    FOR_EACH(Stream, other, device->unjoined, unjoined)
        if (stream_may_stop(other)) return true;
    return false;
}

uint32_t stop_note_launch(Stream *stream) {
    stream->may_stop_until = stream->may_fail_until = stream->position;
    return (uint32_t)(stream->position % (UINT32_MAX >> STOP_FAULT_BITS)) + 1;
}

StopWord stop_word_hold(const Stream *stream) {
    if (!stream_may_stop(stream)) return (StopWord){0};
    cl_mem buffer = report_buffer(stream->report);
    if (device_waited(stream->device, clRetainMemObject(buffer))) return (StopWord){0};
    return (StopWord){stream->device, buffer};
}

void stop_word_release(StopWord *word) {
    if (word->buffer) clReleaseMemObject(word->buffer);
    word->buffer = NULL;
}

static Status take_fault(StopWord *word, unsigned *fault) {
    *fault = FAULT_NONE;
    if (!word->buffer) return cudaSuccess;
    cl_int error = clEnqueueReadBuffer(word->device->utility, word->buffer, CL_TRUE, STOP_OFFSET,
                                       sizeof *fault, fault, 0, NULL, NULL);
    stop_word_release(word);
    *fault &= STOP_FAULT_MASK;
    return device_waited(word->device, error);
}

// The device's error is left to report.c, which prints the failed kernel's message first.
Status stop_word_take(StopWord *word) {
    unsigned fault;
    TRY(take_fault(word, &fault));
    return fault ? status_of_fault(fault) : cudaSuccess;
}

static Status open_word(Stream *stream, cl_mem *buffer) {
    TRY(report_open(stream, true, buffer));
    stream_advance(stream);
    stream->may_stop_until = stream->position;
    return cudaSuccess;
}

Status stop_word_offer(Stream *stream, StopWord *word) {
    cl_mem buffer;
    TRY(open_word(stream, &buffer));
    stream->may_fail_until = stream->position;
    *word = stop_word_hold(stream);
    return cudaSuccess;
}

Status stop_word_give(StopWord *word, unsigned fault) {
    cl_command_queue queue = word->device->utility;
    cl_int error = fault ? clEnqueueWriteBuffer(queue, word->buffer, CL_TRUE, STOP_OFFSET,
                                                sizeof fault, &fault, 0, NULL, NULL)
                         : CL_SUCCESS;
    if (fault && !error) error = device_finish(word->device, queue);
    stop_word_release(word);
    return status_of(error);
}

typedef struct {
    StopWord from, to;
} Inheritance;

static Status inherit_on_host(void *data) {
    Inheritance *words = data;
    unsigned fault;
    Status taken = take_fault(&words->from, &fault), given = stop_word_give(&words->to, fault);
    return taken ? taken : given;
}

// Without this, streams that keep waiting for each other would pass the cost round for ever.
static bool any_kernel_may_fail(void) {
    for (int i = 0; i < device_count; i++) {
        if (devices[i].fault) return true;
        FOR_EACH(Stream, stream, devices[i].active, active)
            if (stream->may_fail_until > stream->finished) return true;
    }
    return false;
}

Status stop_inherit(Stream *stream, StopWord word) {
    if (!word.buffer || !any_kernel_may_fail()) return cudaSuccess;
    cl_mem own;
    TRY(open_word(stream, &own));
    if (word.device == stream->device && word.device->helpers[HELPER_OR])
        return helper_or(stream, own, word.buffer, STOP_OFFSET, STOP_FAULT_MASK);
    TRY(status_of(clRetainMemObject(word.buffer)));
    Inheritance words = {word, stop_word_hold(stream)};
    Status status = stream_host_step(stream, inherit_on_host, &words, sizeof words);
    if (status) stop_word_release(&words.from);
    if (status) stop_word_release(&words.to);
    return status;
}

Status stop_prepare(Device *device) {
    return stop_prefers_kernels(device) && device->streams.first != device->streams.last
               ? helper_prepare(device, HELPER_OR)
               : cudaSuccess;
}

typedef struct {
    StopWord word;
    HostStep step;
    max_align_t data[];
} StoppableStep;

static Status run_unless_stopped(void *data) {
    StoppableStep *stoppable = data;
    return stop_word_take(&stoppable->word) ? cudaSuccess : stoppable->step(stoppable->data);
}

Status stream_stoppable_step(Stream *stream, HostStep step, const void *data, size_t size) {
    if (!stream_may_stop(stream)) return stream_host_step(stream, step, data, size);
    StoppableStep *stoppable = malloc(sizeof *stoppable + size);
    if (!stoppable) return cudaErrorMemoryAllocation;
    *stoppable = (StoppableStep){stop_word_hold(stream), step};
    memcpy(stoppable->data, data, size);
    Status status =
        stream_host_step(stream, run_unless_stopped, stoppable, sizeof *stoppable + size);
    if (status) stop_word_release(&stoppable->word);
    free(stoppable);
    return status;
}
