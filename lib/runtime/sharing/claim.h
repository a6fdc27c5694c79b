// A claim records that a stream's queued work uses a region of host memory, either in place or
// through a mirror. Claims decide when mirrors are acquired and released (mirror.h): in stream
// order, but with no stream ever waiting for another, and for the most part with no command in the
// queue. They end when the stream is seen to have finished that work.
//
// An operation makes its claims after stream_begin, then calls claims_begin, and then queues its
// commands.
#pragma once

#include "runtime/queue/stream.h"
#include "runtime/sharing/mirror.h"

// The stream's device must have had differences_prepare.
Status claim_mirror(Stream *stream, Region *region, Span span, unsigned use, Mirror **mirror);
Status claim_in_place(Stream *stream, Region *region, Span span, unsigned use, bool is_kernel);
// Says that the host may learn of the stream's progress from what this operation stores in place.
static inline void claims_note_signal(Stream *stream) { stream->claims.must_publish = true; }
Status claims_begin(Stream *stream);
// Part of stream_end.
Status claims_end(Stream *stream);

// Has the stream itself release its mirrors, for what comes next in it to see.
Status claims_publish(Stream *stream);
// Follows a wait for another stream: the host may now learn of that one's work through this one.
Status claims_follow(Stream *stream, const Device *other);
// Counts the stream's work so far as part of every claim, after commands that the runtime didn't
// see.
void claims_extend(Stream *stream);

// Releases what the stream may have written by that position. See mirrors_release.
void claims_release(Stream *stream, uint64_t position, bool is_unasked);
// The same for a position that the stream has reached, which ends the claims that are over.
void claims_reached(Stream *stream, uint64_t position, bool is_unasked);
// Part of region_vacate. What these claims write reaches later work by way of the host's memory.
void claims_hand_over(Region *region, Region *former);
// Ends the claims on the device's mirrors, which other devices' streams may still have.
void claims_close(const Device *device);
// Whether waiting for the device's streams is safe, and may leave mirrors that can be freed.
bool claims_hold_room(const Device *device);
// For work that found no room on the device: waits for what may be holding some, and says whether
// to try again. `waits` starts at 0. Unlocks.
bool claims_wait_for_room(Device *device, unsigned *waits);

// For delivery.c: the streams that have claims, and a look at one's mirrors. That gives the device
// an error if a kernel is waiting for the host in vain, and says whether a release may have work.
// That is urgent if a kernel may be waiting for the host's answer.
extern List claiming_streams;
bool claims_check(Stream *stream, bool *is_urgent);
