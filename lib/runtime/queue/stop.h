// A kernel that fails stops its stream: what is queued behind it has no effect. OpenCL can't cancel
// a command, so a failed kernel sets the stop word, in its stream's context buffer (abi.h), and
// later work tests that word when its turn comes. Only work that is queued while the stream "may
// stop" pays for this: from the launch of a kernel that can fail until the host has seen it end.
#pragma once

#include "image/abi.h"
#include "runtime/queue/stream.h"

// For a Fault (abi.h): CUDA's error, and words that follow the kernel's name in a message.
Status status_of_fault(unsigned fault);
const char *describe_fault(unsigned fault);

static inline bool stream_may_stop(const Stream *stream) {
    return stream->may_stop_until > stream->finished;
}
// The same, for an operation that has yet to begin, and that may then follow other streams.
bool stream_may_stop_next(const Stream *stream);

// Whether the runtime tests the word with kernels of its own. On a CPU a host step costs no more,
// and needs no build.
static inline bool stop_prefers_kernels(const Device *device) {
    return device->info.is_gpu || device->info.has_quick_transfers;
}

// What a kernel at that position in its stream sets the word with, above its Fault.
uint32_t stop_launch_number(uint64_t position);
// Notes that the kernel being queued can fail, and gives that number.
uint32_t stop_note_launch(Stream *stream);

// The caller releases it. It is empty unless the stream may stop.
StopWord stop_word_hold(const Stream *stream);
void stop_word_release(StopWord *word);
// For a host step: the Fault that the stream has stopped with, if any. Releases the word.
Status stop_word_read(StopWord *word, unsigned *fault);
// The same, as an error.
Status stop_word_take(StopWord *word);

// The word's buffer, for a command that is queued next and may set it.
Status stop_word_open(Stream *stream, cl_mem *buffer);
// Holds the word for the host step that is queued next, which may then stop the stream.
Status stop_word_offer(Stream *stream, StopWord *word);
// For that step: stops the stream with a Fault, unless that is FAULT_NONE. Releases the word.
Status stop_word_give(StopWord *word, unsigned fault);

// A host step that is skipped if the stream has stopped, so its data must own nothing.
Status stream_stoppable_step(Stream *stream, HostStep step, const void *data, size_t size);
