// The thread looks at the streams that have claims, many times a second. It releases a stream's
// mirrors as soon as the stream has run dry. While the stream stays busy it does so now and then,
// taking at most a twentieth of the time.
#include "runtime/sharing/delivery.h"

#include "runtime/base/trace.h"
#include "runtime/base/watcher.h"
#include "runtime/sharing/claim.h"

#define BUSY_NANOSECONDS ((uint64_t)250 * 1000 * 1000)
enum { LOOK_MICROSECONDS = 5000, BUSY_SHARE = 20 };

void delivery_forget(Stream *stream) {
    if (stream->claims.marker) clReleaseEvent(stream->claims.marker);
    stream->claims.marker = NULL;
    stream->claims.due = 0;
}

static void look_at(Stream *stream) {
    Claims *claims = &stream->claims;
    bool is_urgent;
    // Such a driver may run commands only in a thread that the program calls it from.
    if (stream->device->info.runs_when_waited || !claims_check(stream, &is_urgent)) return;
    uint64_t start = host_clock(), pause = is_urgent ? 0 : BUSY_NANOSECONDS;
    if (!claims->due) claims->due = start + pause;
    if (!claims->marker) {
        claims->marked = stream->position;
        if (stream_marker(stream, &claims->marker)) claims->marker = NULL;
        clFlush(stream->queue);
        return;
    }
    bool has_reached = command_status(stream->device, claims->marker) != cudaErrorNotReady;
    if (has_reached) {
        clReleaseEvent(claims->marker);
        claims->marker = NULL;
    }
    if (has_reached && claims->marked == stream->position) {
        claims_reached(stream, claims->marked, true);
    } else if (start >= claims->due) {
        claims_release(stream, stream->position, true);
        uint64_t end = host_clock();
        claims->due = end + larger(pause, BUSY_SHARE * (end - start));
    }
}

static bool deliver(void) {
    bool has_any = claiming_streams.first;
    for (Link *link = claiming_streams.first, *next; link; link = next) {
        next = link->next;
        look_at(ITEM(link, Stream, claims.claiming));
    }
    return has_any;
}

static Watcher deliverer = {.look = deliver, .microseconds = LOOK_MICROSECONDS};

Status delivery_start(void) { return watcher_wake(&deliverer); }
void delivery_stop(void) { watcher_stop(&deliverer); }
