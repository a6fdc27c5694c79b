// Keeps host ranges and their mirrors in step, in stream order. One stream at a time holds a range:
// it uploads the range on taking it, and downloads it on giving it up if a kernel may have written.
//
// A managed range stays held until the host or another stream could notice, so a run of launches
// costs one copy each way. The host may use pinned memory at any time, so a pinned range goes back
// after every launch, and only the bytes that the kernel changed are stored.
#include "runtime/memory/mirror.h"

#include "runtime/memory/transfer.h"

// Pinned memory is mostly for staging copies, and mirroring it for every kernel that follows stored
// pointers would be ruinous. So a range counts as reachable once it is exposed. Pointers stored in
// an exposed range can't be watched, so if there is one, all but large ranges count too.
#define LARGEST_UNEXPOSED_REACHABLE (16 * MIB)

typedef struct {
    unsigned char *host;
    const unsigned char *before, *after;
    size_t size;
} Merge;

static Status merge_changes(void *data) {
    const Merge *merge = data;
    enum { CHUNK = 256 };
    for (size_t start = 0; start < merge->size; start += CHUNK) {
        size_t end = smaller(start + CHUNK, merge->size);
        if (memcmp(merge->before + start, merge->after + start, end - start) == 0) continue;
        for (size_t i = start; i < end; i++)
            if (merge->before[i] != merge->after[i]) merge->host[i] = merge->after[i];
    }
    return cudaSuccess;
}

static Place mirror_place(const HostRange *range, const Device *device) {
    const Allocation *mirror = range->mirrors[device->ordinal];
    // The mirror is aligned as the range is, since kernels rely on the alignment of addresses.
    return place_in(mirror->slab, mirror->address + range->address % ALLOCATION_ALIGNMENT);
}

static Status download(Stream *stream, const HostRange *range, void *to) {
    Place from = mirror_place(range, stream->device);
    stream_writes_host(stream);
    return status_of(clEnqueueReadBuffer(stream->queue, from.buffer, CL_FALSE, from.offset,
                                         range->size, to, 0, NULL, NULL));
}

static Status write_back(Stream *stream, HostRange *range) {
    watch_end(range, stream);
    if (!range->written) return cudaSuccess;
    if (range_is_managed(range)) return download(stream, range, (void *)range->address);
    Merge merge = {(unsigned char *)range->address, range->twins, range->twins + range->size,
                   range->size};
    TRY(download(stream, range, range->twins + range->size));
    return stream_host_step(stream, merge_changes, &merge, sizeof merge);
}

static void let_go(HostRange *range) {
    list_remove(&range->held);
    range->holder = NULL;
    range->written = false;
}

static void forget_settling(HostRange *range) {
    if (range->settled) clReleaseEvent(range->settled);
    range->settled = NULL;
}

static Status settle_at(Stream *stream, HostRange *range, cl_event marker) {
    TRY(status_of(clRetainEvent(marker)));
    forget_settling(range);
    range->settled = marker;
    range->settled_device = stream->device;
    range->settled_stream = stream->id;
    return cudaSuccess;
}

static Status flushed_marker(Stream *stream, cl_event *marker) {
    TRY(stream_marker(stream, marker));
    Status status = status_of(clFlush(stream->queue));
    if (status) clReleaseEvent(*marker);
    return status;
}

static Status publish(Stream *stream, List *held) {
    if (!held->first) return cudaSuccess;
    stream_advance(stream);
    FOR_EACH(HostRange, range, *held, held) TRY(write_back(stream, range));
    // Commands that use the mirrors may still be on their way.
    if (stream->open_brackets) return cudaSuccess;
    cl_event marker;
    TRY(flushed_marker(stream, &marker));
    Status status = cudaSuccess;
    for (HostRange *range; !status && (range = FIRST(*held, HostRange, held));)
        if (!(status = settle_at(stream, range, marker))) let_go(range);
    if (!status) status = stream_offer_mark(stream, marker);
    clReleaseEvent(marker);
    return status;
}

Status mirrors_publish_pinned(Stream *stream) { return publish(stream, &stream->held_pinned); }

Status mirrors_publish(Stream *stream) {
    TRY(publish(stream, &stream->held_pinned));
    return publish(stream, &stream->held_managed);
}

void mirrors_abandon(Stream *stream) {
    for (HostRange *range; (range = POP(stream->held_managed, HostRange, held));) let_go(range);
    for (HostRange *range; (range = POP(stream->held_pinned, HostRange, held));) let_go(range);
}

Status mirror_enter_host(Stream *stream, HostRange *range) {
    Stream *holder = range->holder;
    // Between coclStreamBegin and coclStreamEnd, the holder's commands are out of our sight.
    if (holder && holder->open_brackets) return cudaErrorIllegalState;
    if (holder) TRY(mirrors_publish(holder));
    if (!range->settled || range->settled_stream == stream->id) return cudaSuccess;
    Status status = command_status(range->settled_device, range->settled);
    return status == cudaErrorNotReady ? stream_await(stream, range->settled_device, range->settled)
                                       : status;
}

Status mirror_leave_host(Stream *stream, HostRange *range) {
    cl_event marker;
    TRY(flushed_marker(stream, &marker));
    Status status = settle_at(stream, range, marker);
    clReleaseEvent(marker);
    return status;
}

Status mirror_attach(Stream *stream, HostRange *range, unsigned flags) {
    range->flags = flags;
    range->attached_stream = stream->id;
    ranges_version++;
    // Another stream may have taken the range only because a stored pointer could lead there.
    const Stream *holder = range->holder;
    bool can_give_up = holder ? holder != stream && !holder->open_brackets : range->settled != NULL;
    if (!can_give_up || stream->capture || flags == cudaMemAttachGlobal) return cudaSuccess;
    TRY(stream_begin(stream));
    TRY(mirror_enter_host(stream, range));
    return stream_end(stream);
}

static Status take(Stream *stream, HostRange *range) {
    Allocation **mirror = &range->mirrors[stream->device->ordinal];
    if (!*mirror) {
        TRY(memory_allocate(stream->device, range->address % ALLOCATION_ALIGNMENT + range->size,
                            ALLOCATION_INTERNAL, mirror));
        ranges_version++;
    }
    TRY(mirror_enter_host(stream, range));
    watch_start(range, stream);
    TRY(copy_range(stream, mirror_place(range, stream->device), range));
    range->holder = stream;
    list_append(range_is_managed(range) ? &stream->held_managed : &stream->held_pinned,
                &range->held);
    return cudaSuccess;
}

Status mirror_acquire(Stream *stream, HostRange *range, Address address, bool written,
                      Place *place) {
    if (range->holder != stream) TRY(take(stream, range));
    if (written && !range->written && !range_is_managed(range)) {
        if (!range->twins && !(range->twins = malloc(2 * range->size)))
            return cudaErrorMemoryAllocation;
        TRY(download(stream, range, range->twins));
    }
    range->written |= written;
    watch_use(range, stream);
    *place = mirror_place(range, stream->device);
    place->offset += address - range->address;
    return cudaSuccess;
}

// The foreign range after `range`, or the first one: the loose ranges, then the other devices'.
static HostRange *next_foreign(const Device *device, const HostRange *range) {
    Link *link = range ? range->link.next : loose_ranges.first;
    for (int i = range && range->home ? range->owner->ordinal + 1 : 0; !link && i < device_count;
         i++)
        if (i != device->ordinal) link = devices[i].homed_ranges.first;
    return ITEM(link, HostRange, link);
}

// The host may be using managed memory that is attached to it or to another stream.
static bool is_reachable(const Stream *stream, const HostRange *range) {
    if (!range_is_managed(range))
        return range->exposed || range->size <= LARGEST_UNEXPOSED_REACHABLE;
    return range->flags == cudaMemAttachGlobal ||
           (range->flags == cudaMemAttachSingle && range->attached_stream == stream->id);
}

static HostRange *next_reachable(const Stream *stream, HostRange *range) {
    if (!host_any_exposed()) return NULL;
    do range = next_foreign(stream->device, range);
    while (range && !is_reachable(stream, range));
    return range;
}

Status mirrors_acquire_reachable(Stream *stream, size_t *count) {
    *count = 0;
    for (HostRange *range = NULL; (range = next_reachable(stream, range)); ++*count) {
        Place place;
        TRY(mirror_acquire(stream, range, range->address, true, &place));
    }
    return cudaSuccess;
}

static int by_address(const void *left, const void *right) {
    const ForeignRange *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

void mirrors_list_reachable(const Stream *stream, ForeignRange *table) {
    const Device *device = stream->device;
    size_t count = 0;
    for (HostRange *range = NULL; (range = next_reachable(stream, range));) {
        Address mirror =
            range->mirrors[device->ordinal]->slab->address + mirror_place(range, device).offset;
        table[count++] = (ForeignRange){range->address, range->size, mirror};
    }
    qsort(table, count, sizeof *table, by_address);
}

void mirror_drop(HostRange *range, Device *device) {
    Allocation **mirror = &range->mirrors[device->ordinal];
    if (range->holder && range->holder->device == device) let_go(range);
    if (range->settled_device == device) forget_settling(range);
    if (*mirror) memory_release(*mirror);
    *mirror = NULL;
}
