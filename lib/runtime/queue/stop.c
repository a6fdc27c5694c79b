// Reads and sets the stop word from the host. It is the word by which a failed kernel stops what is
// queued behind it (stop.h).
#include "runtime/queue/stop.h"

#include "runtime/queue/attachments.h"

#define STOP_OFFSET offsetof(Context, stop)

static const struct {
    Status status;
    const char *what;
} faults[] = {
    [FAULT_NONE] = {cudaErrorLaunchFailure, "failed"},
    [FAULT_TRAP] = {cudaErrorLaunchFailure, "trapped"},
    [FAULT_ASSERT] = {cudaErrorAssert, "failed an assert"},
    [FAULT_DEADLOCK] = {cudaErrorLaunchFailure, "has threads that wait for each other for ever"},
    [FAULT_STACK_OVERFLOW] = {cudaErrorLaunchFailure,
                              "overflowed its stack (see cudaLimitStackSize)"},
    [FAULT_BAD_CALL] = {cudaErrorInvalidPc, "called through a bad function pointer"},
    [FAULT_BAD_ADDRESS] = {cudaErrorIllegalAddress,
                           "followed a pointer to memory that it can't reach"},
    [FAULT_MISALIGNED] = {cudaErrorMisalignedAddress, "used a misaligned address"},
    [FAULT_BAD_ACCESS] = {cudaErrorIllegalAddress, "made a bad access"},
    [FAULT_LOOP_LIMIT] = {cudaErrorLaunchTimeout,
                          "loops for longer than this device's driver allows"},
};

Status status_of_fault(unsigned fault) {
    return faults[fault < COUNT_OF(faults) ? fault : FAULT_NONE].status;
}

const char *describe_fault(unsigned fault) {
    return faults[fault < COUNT_OF(faults) ? fault : FAULT_NONE].what;
}

bool stream_may_stop_next(const Stream *stream) {
    const Device *device = stream->device;
    if (stream_may_stop(stream)) return true;
    if (stream != device->legacy)
        return !(stream->flags & cudaStreamNonBlocking) && stream_may_stop(device->legacy);
    FOR_EACH(Stream, other, device->unjoined, unjoined)
        if (stream_may_stop(other)) return true;
    return false;
}

uint32_t stop_launch_number(uint64_t position) {
    return (uint32_t)(position % (UINT32_MAX >> STOP_FAULT_BITS)) + 1;
}

uint32_t stop_note_launch(Stream *stream) {
    stream->may_stop_until = stream->may_fail_until = stream->position;
    return stop_launch_number(stream->position);
}

StopWord stop_word_hold(const Stream *stream) {
    if (!stream_may_stop(stream)) return (StopWord){0};
    cl_mem buffer = stream->context;
    if (device_waited(stream->device, clRetainMemObject(buffer))) return (StopWord){0};
    return (StopWord){stream->device, buffer};
}

void stop_word_release(StopWord *word) {
    if (word->buffer) clReleaseMemObject(word->buffer);
    word->buffer = NULL;
}

Status stop_word_read(StopWord *word, unsigned *fault) {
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
    TRY(stop_word_read(word, &fault));
    return fault ? status_of_fault(fault) : cudaSuccess;
}

Status stop_word_open(Stream *stream, cl_mem *buffer) {
    TRY(attachments.report_open(stream, true, buffer));
    stream_advance(stream);
    stream->may_stop_until = stream->position;
    return cudaSuccess;
}

Status stop_word_offer(Stream *stream, StopWord *word) {
    cl_mem buffer;
    TRY(stop_word_open(stream, &buffer));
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
