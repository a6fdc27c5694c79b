// The state of mirrors, and the steps that move their bytes. Only mirror.c uses this, with its lock
// held.
//
// A region is cut into chunks of CHUNK_BYTES. A chunk of a mirror may have a *twin* in host memory,
// which holds what the host and the mirror last agreed on. Whichever differs from the twin in some
// byte has changed that byte. A chunk that queued work may write always has a twin, or else is
// *stale*: hidden from the host, whose copy no longer counts.
#pragma once

#include "runtime/sharing/differences.h"
#include "runtime/sharing/mirror.h"

// What a region's mirrors have in common. Each array has a flag for each chunk.
typedef struct Mirrors {
    Region *region;
    Mirror *of[MAX_DEVICES];
    unsigned count;
    PageWatch watch;
    size_t chunk_count;
    unsigned char *shown; // of a trapped region
    unsigned char *stale; // only while there is one mirror
    unsigned users_in_place;
    int exclusive_users;
    Span written_in_place;
    Span frozen; // the chunks that the release under way has frozen
} Mirrors;

struct Mirror {
    Mirrors *all;
    Device *device;
    Allocation *allocation;
    Place place;
    Address address;
    size_t room; // the size of its memory, twin and snapshot, which the region may grow to
    unsigned char *twin;
    unsigned char *twinned;
    unsigned char *changed; // the host may have changed the chunk, or the mirror never had it
    cl_mem twin_lock;       // makes transfers to the twins quicker, or NULL
    cl_mem snapshot;        // the twins again, on the device, or NULL
    bool wants_snapshot;

    unsigned writers;
    Link of_written; // while it has any
    bool is_in_release;
    unsigned char *flags_read; // in that release, or NULL
    Span live;                 // the part of `written` that may hold flags for the host
    Span written;              // by them
    bool is_written_if_marked; // anywhere
    bool has_mark, is_marked;  // see MIRROR_MARK in abi.h
    int watchers, strict_watchers;
    uint64_t overwritten_at; // when the host was seen to have written what is watched, or 0
    Span watched;
    bool is_watched_if_marked; // anywhere
};

// Chunks are numbered from the region's start, and a run of them is a Span of such numbers.
static inline Span chunks_of(Span bytes) {
    return (Span){bytes.first / CHUNK_BYTES, (bytes.end + CHUNK_BYTES - 1) / CHUNK_BYTES};
}
static inline Span bytes_of(const Mirrors *all, Span chunks) {
    return (Span){chunks.first * CHUNK_BYTES, smaller(chunks.end * CHUNK_BYTES, all->region->size)};
}
static inline void set_flags(unsigned char *flags, Span chunks, bool value) {
    if (!span_is_empty(chunks)) memset(flags + chunks.first, value, chunks.end - chunks.first);
}
// Takes the next run of chunks whose flag has that value from the front of `rest`.
bool take_run(const unsigned char *flags, bool value, Span *rest, Span *run);

// Notes in each mirror but one that the host's bytes may have changed.
void note_change(Mirrors *all, Span bytes, const Mirror *except);
// Sets the `changed` flags by what the host has written, as closely as is known.
void find_changes(Mirror *mirror, Span chunks);
// Makes the host wait, if it can, when it touches these chunks.
bool freeze(Mirrors *all, Span chunks);
void thaw(Mirrors *all, Span chunks);
// Whether some part is frozen already.
static inline bool is_frozen(const Mirrors *all) {
    return all->exclusive_users || !span_is_empty(all->frozen);
}

// Gives the mirror the chunks that have changed. Without `keeps_twins`, they must be hidden.
Status send_changes(Mirror *mirror, Span chunks, bool keeps_twins);
// Gives the mirror bytes that the region has just gained, in a chunk that has a twin.
Status send_new_bytes(Mirror *mirror, Span bytes);
// Gives the host those of these chunks that are stale.
Status fetch_stale(Mirrors *all, Span chunks, bool keeps_twins);
// Gives the host what has changed in the chunks that have twins. Freezing makes that quicker.
Status merge_changes(Mirror *mirror, Span bytes, bool may_freeze);
// The same in two steps, so that what is merged in between is no older than these bytes. The first
// leaves `flags_read` for the caller to free, or NULL if the second must read for itself.
Status read_flags(Mirror *mirror, Span bytes, bool *has_news);
Status merge_flags(Mirror *mirror, Span bytes, bool may_freeze);
// Lets merge_changes find the changes on the device. Nothing may be writing the mirror.
void make_snapshot(Mirror *mirror);
// Whether any kernel has followed a stored pointer into the mirror.
bool is_marked(Mirror *mirror);
Status clear_mark(Mirror *mirror);
