// Passes a stop word from one stream to another (inherit.h), with a small kernel if the device has
// one ready, and otherwise by way of the host.
#include "runtime/report/inherit.h"

#include "runtime/queue/stop.h"
#include "runtime/transfer/transfer.h"

typedef struct {
    StopWord from, to;
} Inheritance;

static Status inherit_on_host(void *data) {
    Inheritance *words = data;
    unsigned fault;
    Status taken = stop_word_read(&words->from, &fault), given = stop_word_give(&words->to, fault);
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
    TRY(stop_word_open(stream, &own));
    if (word.device == stream->device && word.device->helpers[HELPER_OR])
        return helper_or(stream, own, word.buffer, offsetof(Context, stop), STOP_FAULT_MASK);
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
