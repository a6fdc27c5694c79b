// A mirror is acquired in the calling thread if that moves nothing or the device is idle, and
// otherwise in a host step. It is released by the thread that sees the stream pass a write, so a
// run of launches and events costs no transfer, and in a host step only before something in the
// stream that tells the host of its progress.
#include "runtime/sharing/claim.h"

#include "runtime/queue/worker.h"
#include "runtime/sharing/delivery.h"

typedef struct {
    Link of_stream, of_region, pending;
    Stream *stream;
    Region *region;
    Mirror *mirror; // NULL for work in place
    bool is_writer; // it counts among the mirror's; not so if it only follows another stream's
    bool is_kernel; // it counts among the region's kernels in place
    bool is_published;
    unsigned uses;
    // Positions in the stream. The first two are 0 unless there are writes to release.
    uint64_t first_write, last_write, last_use;
    uint64_t acquired_at; // by a host step, and then what that covered
    Span acquired;
    MirrorUse next; // of the operation being queued
} Claim;

typedef struct Uses {
    size_t count;
    MirrorUse items[];
} Uses;

List claiming_streams;

static Status find_claim(Stream *stream, Region *region, Mirror *mirror, Claim **found) {
    FOR_EACH(Claim, claim, region->claims, of_region) {
        *found = claim;
        if (claim->stream == stream && claim->mirror == mirror) return cudaSuccess;
    }
    Claim *claim = *found = malloc(sizeof *claim);
    Status status = !claim   ? cudaErrorMemoryAllocation
                    : mirror ? delivery_start()
                             : mirrors_add_user_in_place(region);
    if (status) {
        free(claim);
        return status;
    }
    *claim = (Claim){.stream = stream, .region = region, .mirror = mirror};
    region_retain(region);
    list_append(&region->claims, &claim->of_region);
    list_append(&stream->claims.all, &claim->of_stream);
    list_append(&claiming_streams, &stream->claims.claiming);
    stream->claims.count++;
    return cudaSuccess;
}

static void note_write(Claim *claim) {
    claim->last_use = claim->last_write = claim->stream->position;
    if (!claim->first_write) claim->first_write = claim->last_write;
    claim->is_published = false;
    claim->stream->claims.must_publish |= claim->region->is_former;
}

static void end_writes(Claim *claim) {
    if (claim->is_writer) mirror_remove_writer(claim->mirror);
    claim->is_writer = false;
    claim->first_write = claim->last_write = 0;
}

static void end_claim(Claim *claim) {
    Claims *claims = &claim->stream->claims;
    end_writes(claim);
    if (!claim->mirror) mirrors_remove_user_in_place(claim->region);
    claim->region->kernels_in_place -= claim->is_kernel;
    list_remove(&claim->of_stream);
    list_remove(&claim->of_region);
    list_remove(&claim->pending);
    if (--claims->count == 0) {
        list_remove(&claims->claiming);
        delivery_forget(claim->stream);
    }
    region_release(claim->region);
    free(claim);
}

static bool writes_former_mirror(const Stream *stream, const Region *region) {
    FOR_EACH(Claim, claim, stream->claims.all, of_stream) {
        const Region *former = claim->region;
        if (claim->is_writer && former->is_former &&
            range_compare(former->address, former->size, region->address, region->size) == 0)
            return true;
    }
    return false;
}

// Atomics in two mirrors of the same bytes would miss each other, so here streams do wait, as CUDA
// lets them when memory is pinned between their work. A kernel that polls may be waiting for this.
static Status follow_former_writers(Stream *stream, const Region *region) {
    if (!former_regions.first || in_queuing_step() || streams_may_be_polling(stream->device))
        return cudaSuccess;
    FOR_EACH(Stream, other, claiming_streams, claims.claiming)
        if (other != stream && other->device == stream->device &&
            writes_former_mirror(other, region))
            TRY(stream_follow(stream, other));
    return cudaSuccess;
}

Status claim_mirror(Stream *stream, Region *region, Span span, unsigned use, Mirror **mirror) {
    Claim *claim;
    TRY(mirror_get(region, stream->device, mirror));
    TRY(find_claim(stream, region, *mirror, &claim));
    if (use & USE_WRITES && !claim->is_writer) TRY(follow_former_writers(stream, region));
    if (use & USE_EXCLUSIVE && !mirror_can_exclude_host(*mirror))
        use = (use ^ USE_EXCLUSIVE) | USE_WATCHED | USE_STRICT;
    if (!claim->pending.list) claim->next = (MirrorUse){*mirror, span, use};
    claim->next.span = span_join(claim->next.span, span);
    claim->next.use = ((claim->next.use | use) & ~(unsigned)USE_IF_MARKED) |
                      (claim->next.use & use & USE_IF_MARKED);
    claim->last_use = stream->position;
    // Any stream's release may carry this operation's flags to the host.
    if (use & USE_WRITES && use & (USE_LIVE | USE_FENCED)) claims_note_signal(stream);
    list_append(&stream->claims.pending, &claim->pending);
    return cudaSuccess;
}

Status claim_in_place(Stream *stream, Region *region, Span span, unsigned use, bool is_kernel) {
    Claim *claim;
    FOR_EACH(Claim, other, region->claims, of_region)
        if (other->stream == stream && other->last_write) claims_note_signal(stream);
    bool may_be_mirrored = region_is_managed(region) || region_is_watchable(region);
    if (use & USE_WRITES && (may_be_mirrored || region->mirrors)) stream_writes_host(stream);
    bool may_lose_lock = region->is_joinable && region->reaches[stream->device->ordinal].lock;
    if (!may_be_mirrored && !may_lose_lock) return cudaSuccess;
    TRY(find_claim(stream, region, NULL, &claim));
    region->kernels_in_place += is_kernel && !claim->is_kernel;
    claim->is_kernel |= is_kernel;
    claim->last_use = stream->position;
    return mirrors_use_in_place(region, span, use & USE_WRITES);
}

// Room for a use of each of the stream's claims.
static Uses *make_uses(const Stream *stream) {
    Uses *uses = malloc(sizeof *uses + stream->claims.count * sizeof(MirrorUse));
    if (uses) uses->count = 0;
    return uses;
}

// Takes over `uses`, which are left to the step if there are any.
static Status queue_step(Stream *stream, HostStep step, Uses *uses) {
    size_t size = sizeof *uses + uses->count * sizeof(MirrorUse);
    bool has_uses = uses->count;
    Status status = has_uses ? stream_host_step(stream, step, uses, size) : cudaSuccess;
    free(uses);
    if (!has_uses) return cudaSuccess;
    // The step needs its mirrors for as long as it may be queued.
    FOR_EACH(Claim, claim, stream->claims.all, of_stream)
        if (claim->last_write || claim->pending.list) claim->last_use = stream->position;
    return status;
}

// The host may be writing data and then a flag that the kernel polls. If the first pass takes the
// flag, the second takes the data, and otherwise the watch finds the flag.
static Status acquire_all(void *data) {
    Uses *uses = data;
    Status status = cudaSuccess;
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < uses->count; i++) {
            Status acquired = mirror_acquire(&uses->items[i], true);
            if (!status) status = acquired;
            again |= (uses->items[i].use & USE_WATCHED) != 0;
            uses->items[i].use &= ~(unsigned)(USE_WATCHED | USE_STRICT | USE_EXCLUSIVE);
        }
    }
    return status;
}

static Status release_all(void *data) {
    Uses *uses = data;
    return mirrors_release(uses->items, uses->count, true);
}

static Status end_all(void *data) {
    const Uses *uses = data;
    for (size_t i = 0; i < uses->count; i++) mirror_end_use(&uses->items[i]);
    return cudaSuccess;
}

static void add_written(Uses *uses, const Claim *claim) {
    uses->items[uses->count++] = (MirrorUse){.mirror = claim->mirror, .use = claim->uses};
}

Status claims_publish(Stream *stream) {
    stream->claims.must_publish = false;
    if (!stream->claims.count) return cudaSuccess;
    Uses *uses = make_uses(stream);
    if (!uses) return cudaErrorMemoryAllocation;
    FOR_EACH(Claim, claim, stream->claims.all, of_stream) {
        if (claim->last_write && !claim->is_published) add_written(uses, claim);
        claim->is_published = !stream->open_brackets;
    }
    return queue_step(stream, release_all, uses);
}

// Whether work that is still ahead of this use may change the host's copy.
static bool must_acquire_in_order(const Claim *claim) {
    const Stream *stream = claim->stream;
    Span covered = span_join(claim->acquired, claim->next.span);
    bool is_covered = claim->acquired_at > stream->writes_host_until &&
                      covered.first == claim->acquired.first && covered.end == claim->acquired.end;
    return stream->writes_host_until > stream->finished && !is_covered;
}

static bool is_only_work(const Stream *stream) {
    const List *active = &stream->device->active;
    return active->first == active->last && stream->finished + 1 >= stream->position;
}

static Status begin_claim(Claim *claim, bool is_guarded, Uses *later, Uses *ending) {
    Stream *stream = claim->stream;
    claim->uses |= claim->next.use;
    if (claim->next.use & USE_WRITES) {
        if (!claim->is_writer) mirror_add_writer(claim->mirror);
        claim->is_writer = true;
        note_write(claim);
        // Where kernels also work in host memory itself, any of them may signal to the host.
        stream->claims.publishes_at_end |= claim->next.use & (USE_LIVE | USE_FENCED) ||
                                           stream->device->memory->shares_host ||
                                           stream->device->memory->arenas[ARENA_HOST].slab_bytes;
    }
    Status status = is_guarded || must_acquire_in_order(claim)
                        ? cudaErrorNotReady
                        : mirror_acquire(&claim->next, is_only_work(stream));
    if (status != cudaErrorNotReady) return status;
    later->items[later->count++] = claim->next;
    if (claim->next.use & (USE_WATCHED | USE_EXCLUSIVE))
        ending->items[ending->count++] = claim->next;
    claim->acquired_at = stream->position + 1;
    claim->acquired = claim->next.span;
    return cudaSuccess;
}

Status claims_begin(Stream *stream) {
    Claims *claims = &stream->claims;
    if (claims->must_publish) TRY(claims_publish(stream));
    if (!claims->pending.first) return cudaSuccess;
    unsigned all_uses = 0;
    FOR_EACH(Claim, claim, claims->pending, pending) all_uses |= claim->next.use;
    Uses *later = make_uses(stream), *ending = make_uses(stream);
    Status status = later && ending ? cudaSuccess : cudaErrorMemoryAllocation;
    FOR_EACH(Claim, claim, claims->pending, pending)
        if (!status)
            status = begin_claim(claim, all_uses & (USE_WATCHED | USE_EXCLUSIVE), later, ending);
    // Acquiring writes no host memory, though other steps are taken to.
    uint64_t writes_host_until = stream->writes_host_until;
    if (status)
        free(later);
    else
        status = queue_step(stream, acquire_all, later);
    stream->writes_host_until = writes_host_until;
    for (Claim *claim; (claim = POP(claims->pending, Claim, pending));)
        if (claim->next.use & USE_WRITES) claim->last_write = stream->position;
    if (!status && ending->count)
        claims->ending = ending;
    else
        free(ending);
    return status;
}

Status claims_end(Stream *stream) {
    Claims *claims = &stream->claims;
    // An operation that failed may have left these.
    while (list_pop(&claims->pending)) continue;
    Uses *ending = claims->ending;
    claims->ending = NULL;
    Status status = claims->publishes_at_end || ending ? claims_publish(stream) : cudaSuccess;
    claims->publishes_at_end = false;
    if (!ending) return status;
    Status queued = stream_host_step(stream, end_all, ending,
                                     sizeof *ending + ending->count * sizeof(MirrorUse));
    if (queued) end_all(ending);
    free(ending);
    FOR_EACH(Claim, claim, claims->all, of_stream) claim->last_use = stream->position;
    return status ? status : queued;
}

Status claims_follow(Stream *stream, const Device *other) {
    if (regions.first && streams_may_write_host()) stream_writes_host(stream);
    FOR_EACH(Stream, writer, claiming_streams, claims.claiming) {
        if (writer == stream || writer->device != other) continue;
        FOR_EACH(Claim, claim, writer->claims.all, of_stream) {
            Claim *own;
            if (!claim->is_writer) continue;
            TRY(find_claim(stream, claim->region, claim->mirror, &own));
            own->uses |= claim->uses & USE_FENCED;
            note_write(own);
        }
    }
    return other == stream->device ? cudaSuccess : claims_publish(stream);
}

void claims_extend(Stream *stream) {
    FOR_EACH(Claim, claim, stream->claims.all, of_stream) {
        claim->last_use = stream->position;
        if (claim->last_write) note_write(claim);
    }
}

void claims_release(Stream *stream, uint64_t position, bool is_unasked) {
    Uses *uses = make_uses(stream);
    FOR_EACH(Claim, claim, stream->claims.all, of_stream)
        if (uses && claim->last_write && claim->first_write <= position) add_written(uses, claim);
    Status status =
        uses ? mirrors_release(uses->items, uses->count, is_unasked) : cudaErrorMemoryAllocation;
    if (status) device_fail(stream->device, status);
    free(uses);
}

void claims_reached(Stream *stream, uint64_t position, bool is_unasked) {
    claims_release(stream, position, is_unasked);
    if (stream->open_brackets) return;
    for (Link *link = stream->claims.all.first, *next; link; link = next) {
        next = link->next;
        Claim *claim = ITEM(link, Claim, of_stream);
        if (claim->last_use <= position)
            end_claim(claim);
        else if (claim->last_write <= position)
            end_writes(claim);
        else
            claim->first_write = larger(claim->first_write, position + 1);
    }
}

void claims_hand_over(Region *region, Region *former) {
    for (Claim *claim; (claim = POP(region->claims, Claim, of_region));) {
        claim->region = former;
        list_append(&former->claims, &claim->of_region);
        if (claim->last_write) claims_note_signal(claim->stream);
    }
}

void claims_close(const Device *device) {
    for (Link *link = claiming_streams.first, *after; link; link = after) {
        after = link->next;
        Stream *stream = ITEM(link, Stream, claims.claiming);
        for (Link *own = stream->claims.all.first, *next; own; own = next) {
            next = own->next;
            Claim *claim = ITEM(own, Claim, of_stream);
            if (claim->mirror && mirror_device(claim->mirror) == device) end_claim(claim);
        }
    }
}

static bool may_drain(const Device *device) {
    return !in_queuing_step() && !streams_may_be_polling(device);
}

bool claims_hold_room(const Device *device) { return claiming_streams.first && may_drain(device); }

// Each try may close more mirrors, whose slabs are then held because its own stream is active.
bool claims_wait_for_room(Device *device, unsigned *waits) {
    enum { MOST_WAITS = 16 };
    bool may_help = memory_holds_room(device) ? *waits < MOST_WAITS && may_drain(device)
                                              : !*waits && claims_hold_room(device);
    if (!may_help) return false;
    ++*waits;
    streams_drain(device);
    if (device->memory) memory_release_empty(device);
    return true;
}

bool claims_check(Stream *stream, bool *is_urgent) {
    bool has_news = false;
    *is_urgent = false;
    FOR_EACH(Claim, claim, stream->claims.all, of_stream) {
        if (claim->uses & USE_WATCHED) mirror_check_watch(claim->mirror);
        *is_urgent |= (claim->uses & USE_STRICT) != 0;
        has_news = has_news || (claim->is_writer && mirror_has_twins(claim->mirror));
    }
    return has_news;
}
