// A mirror is a device's copy of a region of host memory. Two operations keep the two in step, and
// each moves only what its side has changed, so the host and any number of kernels may be writing
// different bytes meanwhile:
//
//   acquire   gives the mirror the host's changes, and precedes work that uses the mirror;
//   release   gives the host the mirror's changes, and precedes the host's learning of that work.
//
// Doing either once more, at any time, is harmless. claim.h decides when they must be done. All of
// this has a lock of its own, so it can be called with or without the runtime's, except where
// noted.
#pragma once

#include "runtime/sharing/pages.h"
#include "runtime/sharing/region.h"

typedef struct Mirror Mirror;

// How an operation uses host memory.
enum {
    USE_WRITES = 1 << 0,
    USE_IF_MARKED = 1 << 1, // only through stored pointers, by a kernel that marks what it follows
    USE_LIVE = 1 << 2,      // the host may be looking at it while the kernel runs
    USE_FENCED = 1 << 3,    // and may rely on the order of the kernel's stores
    USE_WATCHED = 1 << 4,   // a write by the host is an error, unless mirror_end_use follows soon
    USE_EXCLUSIVE = 1 << 5, // the host waits for mirror_end_use
    USE_STRICT = 1 << 6,    // watched, and such a write is an error however soon
};

typedef struct {
    Mirror *mirror;
    Span span;
    unsigned use;
} MirrorUse;

// These six need the runtime's lock. The first makes the mirror if need be, after
// differences_prepare.
Status mirror_get(Region *region, Device *device, Mirror **mirror);
// Brings back what only the device's mirror has, and frees that.
void mirror_close(Region *region, const Device *device);
// Ends all transfers for the region, whose memory is about to go.
void mirrors_abandon(Region *region);
void mirrors_destroy(Region *region);
// Lengthens the region, if its mirrors have room for that. Work may be using them.
bool mirrors_grow(Region *region, size_t size);
// Part of region_vacate.
void mirrors_hand_over(Region *region, Region *former);

Device *mirror_device(const Mirror *mirror);
Place mirror_place(const Mirror *mirror);
Address mirror_address(const Mirror *mirror);
// Whether a copy to or from the region is best made on the device's side.
bool mirror_suits_copies(const Region *region, const Device *device);

// These bracket the time in which work that writes the mirror is queued or running. The last
// writer's end must follow a release.
void mirror_add_writer(Mirror *mirror);
void mirror_remove_writer(Mirror *mirror);
// The same for work that uses the region in place. In between, the last of these must precede each
// operation, to bring back what the host has let go stale. The first needs the runtime's lock.
Status mirrors_add_user_in_place(Region *region);
void mirrors_remove_user_in_place(Region *region);
Status mirrors_use_in_place(Region *region, Span span, bool writes);

// Without `may_move`, this gives cudaErrorNotReady rather than wait for the device. A use that is
// watched or exclusive needs it.
Status mirror_acquire(const MirrorUse *use, bool may_move);
bool mirror_can_exclude_host(const Mirror *mirror);
// Follows the work of a use that is watched or exclusive, after its release.
void mirror_end_use(const MirrorUse *use);
// Gives the device an error if the host has written what a running kernel watches. The kernel then
// gets that write, so that it may end.
void mirror_check_watch(Mirror *mirror);

// Otherwise a release has nothing to do.
bool mirror_has_twins(Mirror *mirror);
// `is_unasked` says that the host may be polling rather than waiting in a call. It then sees all
// the changes at once, where its pages can be frozen, and otherwise those of live uses last.
// The spans are overwritten.
Status mirrors_release(MirrorUse *uses, size_t count, bool is_unasked);

// Makes room on the device for `size` bytes: frees what only makes releases quicker, or else
// mirrors that no work is using. Says whether it freed anything. Needs the runtime's lock.
bool mirrors_trim(const Device *device, size_t size);
// Gives the host all that it lacks, and hides nothing from then on. Needs the runtime's lock.
void mirrors_stop(void);
