// Such a write is overwritten when the mirror comes back, and later kernels miss it. CUDA forbids
// it too where concurrentManagedAccess is 0, but most programs never ask. Reading a whole range
// would take longer than copying it to a GPU, so a large one is only sampled.
#include "runtime/memory/watch.h"

#include "runtime/memory/host.h"
#include "runtime/stream/stream.h"

enum { SAMPLES = 256, SAMPLE_BYTES = 64 };

// Each step can be undone, so a change to one word always shows. hash_bytes would take a step for
// each byte, which is too slow for a launch.
static uint64_t mix(uint64_t sum, uint64_t word) {
    sum ^= word;
    return (sum << 29 | sum >> 35) * 0x9e3779b97f4a7c15;
}

static uint64_t mix_bytes(uint64_t sum, const unsigned char *bytes, size_t size) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        sum = mix(sum, word);
    }
    for (; at < size; at++) sum = mix(sum, bytes[at]);
    return sum;
}

static uint64_t fingerprint(const HostRange *range) {
    const unsigned char *bytes = (const unsigned char *)range->address;
    if (range->size <= (size_t)SAMPLES * SAMPLE_BYTES) return mix_bytes(0, bytes, range->size);
    uint64_t sum = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        sum =
            mix_bytes(sum, bytes + (range->size - SAMPLE_BYTES) * i / (SAMPLES - 1), SAMPLE_BYTES);
    return sum;
}

void watch_start(HostRange *range, const Stream *stream) {
    // Work that is still queued, such as a host function, may change the bytes with every right.
    range->watch = (Watch){.is_on = range_is_managed(range) && !streams_may_write_host(),
                           .first_use = stream->position};
    if (range->watch.is_on) range->watch.fingerprint = fingerprint(range);
}

void watch_use(HostRange *range, const Stream *stream) { range->watch.last_use = stream->position; }

void watch_end(HostRange *range, const Stream *stream) {
    Watch watch = range->watch;
    range->watch.is_on = false;
    // A single operation that only reads loses nothing.
    bool matters = range->written || watch.last_use != watch.first_use;
    if (!watch.is_on || !matters || stream->device->fault ||
        fingerprint(range) == watch.fingerprint)
        return;
    complain("the host wrote to managed memory (%zu bytes at %p) that %s was using; synchronise "
             "first, since concurrentManagedAccess is 0",
             range->size, (void *)range->address, stream->device->info.name);
    device_fail(stream->device, cudaErrorIllegalAddress);
}
