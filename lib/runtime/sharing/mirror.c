// Makes mirrors, and acquires and releases them (mirror.h) with the steps in chunks.c.
//
// Where the host's touches can be trapped, a large managed region migrates as it does under CUDA:
// acquiring hides it, and a chunk comes back only when the host touches it, so releasing is mostly
// free. Any other region keeps twins, and a release brings back all that has changed.
#include "runtime/sharing/mirror.h"

#include <search.h>
#include <sys/mman.h>

#include "runtime/base/trace.h"
#include "runtime/sharing/chunks.h"

// Comparing or copying less than this takes no longer than watching it.
#define SMALLEST_WATCHED (256 * KIB)
#define PATIENCE_NANOSECONDS ((uint64_t)10 * 1000 * 1000 * 1000)
enum { MOST_CHUNKS_AHEAD = 64 };

// The thread that handles touches takes this, so no page of the program's is touched under it.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *trapped; // a search tree of regions
static List written_mirrors;

static Span all_bytes(const Mirrors *all) { return (Span){0, all->region->size}; }
static Span all_chunks(const Mirrors *all) { return (Span){0, all->chunk_count}; }

static int compare(const void *left, const void *right) {
    const Region *a = left, *b = right;
    return range_compare(a->address, a->size, b->address, b->size);
}

static void show(Mirrors *all, Span chunks) {
    Span bytes = bytes_of(all, chunks);
    // A failure is the device's sticky error, and the thread must go on even so.
    fetch_stale(all, chunks, false);
    set_flags(all->shown, chunks, true);
    note_change(all, bytes, NULL);
    pages_show(all->region->address + bytes.first, bytes.end - bytes.first);
}

// A thread that is walking through a region gets as much again as it has walked.
static void handle_touch(Address address) {
    pthread_mutex_lock(&lock);
    Region **found = (Region **)tfind(&(Region){.address = address, .size = 1}, &trapped, compare);
    Mirrors *all = found ? (*found)->mirrors : NULL;
    if (all && !all->exclusive_users) {
        size_t first = (address - all->region->address) / CHUNK_BYTES, count = 1;
        while (count < MOST_CHUNKS_AHEAD && count <= first && all->shown[first - count] &&
               first + count < all->chunk_count && !all->shown[first + count])
            count++;
        show(all, (Span){first, first + count});
    }
    pthread_mutex_unlock(&lock);
}

static size_t room_of(const Region *region) { return larger(region->size, region->room); }
static size_t chunks_in(size_t size) { return chunks_of((Span){0, size}).end; }

static Status create_mirrors(Region *region) {
    if (region->mirrors) return cudaSuccess;
    size_t count = chunks_in(room_of(region));
    Mirrors *all = calloc(1, sizeof *all + 2 * count);
    if (!all) return cudaErrorMemoryAllocation;
    unsigned char *flags = (unsigned char *)(all + 1);
    *all = (Mirrors){.region = region,
                     .chunk_count = chunks_in(region->size),
                     .shown = flags,
                     .stale = flags + count};
    region->mirrors = all;
    return cudaSuccess;
}

// A driver with one queue may run commands only in a thread that the program calls it from.
static bool may_migrate(const Region *region, const Device *device) {
    return region->kind == RANGE_MANAGED && region->size >= SMALLEST_WATCHED &&
           region->address != region->home && !device->info.single_queue;
}

static void start_watch(Mirrors *all, const Device *device) {
    Region *region = all->region;
    if (!region_is_watchable(region) || all->watch) return;
    PageWatch best = region->size >= SMALLEST_WATCHED ? PAGES_TRACKED : PAGES_UNWATCHED;
    if (may_migrate(region, device) && tsearch(region, &trapped, compare)) best = PAGES_TRAPPED;
    all->watch = pages_watch(region->address, region->size, best, handle_touch);
    if (all->watch == PAGES_TRAPPED)
        set_flags(all->shown, all_chunks(all), true);
    else
        tdelete(region, &trapped, compare);
}

static void destroy(Mirror *mirror) {
    if (mirror->twin_lock) clReleaseMemObject(mirror->twin_lock);
    if (mirror->snapshot) clReleaseMemObject(mirror->snapshot);
    if (mirror->twin) munmap(mirror->twin, mirror->room);
    if (mirror->allocation) memory_release(mirror->allocation);
    free(mirror);
}

// The mirror is aligned as the region is, since kernels rely on the alignment of addresses. Its
// mark lies before it.
static Status obtain_memory(Mirror *mirror) {
    const Region *region = mirror->all->region;
    size_t start = ALLOCATION_ALIGNMENT + region->address % ALLOCATION_ALIGNMENT;
    const Memory *memory = mirror->device->memory;
    mirror->room = room_of(region);
    if (start + mirror->room >= memory->slab_limit / 2 ||
        memory->used_bytes + mirror->room > mirror->device->info.memory_bytes / 2)
        mirror->room = region->size;
    TRY(memory_allocate(mirror->device, start + mirror->room, ALLOCATION_INTERNAL,
                        &mirror->allocation));
    mirror->address = mirror->allocation->address + start;
    mirror->place = place_in(mirror->allocation->slab, mirror->address);
    void *twin = mmap(NULL, mirror->room, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (twin == MAP_FAILED) return cudaErrorMemoryAllocation;
    mirror->twin = twin;
    return cudaSuccess;
}

Status mirror_get(Region *region, Device *device, Mirror **mirror) {
    TRY(create_mirrors(region));
    Mirrors *all = region->mirrors;
    if ((*mirror = all->of[device->ordinal])) return cudaSuccess;
    size_t count = chunks_in(room_of(region));
    Mirror *made = calloc(1, sizeof *made + 2 * count);
    if (!made) return cudaErrorMemoryAllocation;
    unsigned char *flags = (unsigned char *)(made + 1);
    *made = (Mirror){.all = all, .device = device, .twinned = flags, .changed = flags + count};
    set_flags(made->changed, (Span){0, count}, true);
    Status status = obtain_memory(made);
    if (status) {
        destroy(made);
        return status;
    }
    pthread_mutex_lock(&lock);
    status = fetch_stale(all, all_chunks(all), true);
    start_watch(all, device);
    all->of[device->ordinal] = *mirror = made;
    all->count++;
    pthread_mutex_unlock(&lock);
    // Locked pages move several times as fast.
    if (region->size >= SMALLEST_WATCHED && device->info.has_host_addresses) {
        region_reach(region, device);
        if (all->watch != PAGES_TRAPPED)
            device_create_buffer(device, CL_MEM_USE_HOST_PTR, region->size, made->twin,
                                 &made->twin_lock);
    }
    // Memory is counted under the runtime's lock, which acquiring may lack.
    made->wants_snapshot =
        region->size >= SMALLEST_WATCHED && all->watch != PAGES_TRAPPED &&
        device->memory->used_bytes + region->size < device->info.memory_bytes / 2;
    return status;
}

void mirror_close(Region *region, const Device *device) {
    Mirrors *all = region->mirrors;
    Mirror *mirror = all ? all->of[device->ordinal] : NULL;
    if (!mirror) return;
    pthread_mutex_lock(&lock);
    if (!region->is_gone) fetch_stale(all, all_chunks(all), false);
    all->of[device->ordinal] = NULL;
    all->count--;
    pthread_mutex_unlock(&lock);
    destroy(mirror);
}

void mirrors_abandon(Region *region) {
    pthread_mutex_lock(&lock);
    region->is_gone = true;
    if (region->mirrors && region->mirrors->watch == PAGES_TRAPPED)
        tdelete(region, &trapped, compare);
    pthread_mutex_unlock(&lock);
}

void mirrors_destroy(Region *region) {
    for (int i = 0; i < device_count; i++) mirror_close(region, &devices[i]);
    free(region->mirrors);
}

bool mirrors_grow(Region *region, size_t size) {
    Mirrors *all = region->mirrors;
    if (!all || size > region->room) return false;
    for (int i = 0; i < device_count; i++)
        if (region->reaches[i].lock || (all->of[i] && size > all->of[i]->room)) return false;
    pthread_mutex_lock(&lock);
    size_t last = all->chunk_count - 1;
    Span gained = {region->size, smaller(size, all->chunk_count * CHUNK_BYTES)};
    region->size = size;
    all->chunk_count = chunks_in(size);
    // A failure is the device's sticky error.
    for (int i = 0; !span_is_empty(gained) && i < device_count; i++)
        if (all->of[i] && all->of[i]->twinned[last]) send_new_bytes(all->of[i], gained);
    pthread_mutex_unlock(&lock);
    return true;
}

void mirrors_hand_over(Region *region, Region *former) {
    pthread_mutex_lock(&lock);
    if (region->mirrors) region->mirrors->region = former;
    region->mirrors = NULL;
    pthread_mutex_unlock(&lock);
}

Device *mirror_device(const Mirror *mirror) { return mirror->device; }
Place mirror_place(const Mirror *mirror) { return mirror->place; }
Address mirror_address(const Mirror *mirror) { return mirror->address; }

// Either way spares waiting for what kernels have written to come back.
bool mirror_suits_copies(const Region *region, const Device *device) {
    const Mirrors *all = region->mirrors;
    const Mirror *mirror = all ? all->of[device->ordinal] : NULL;
    if (mirror) return mirror->writers || all->watch == PAGES_TRAPPED;
    return region->owner == device && !(all && all->count) && may_migrate(region, device);
}

void mirror_add_writer(Mirror *mirror) {
    pthread_mutex_lock(&lock);
    mirror->writers++;
    list_append(&written_mirrors, &mirror->of_written);
    pthread_mutex_unlock(&lock);
}

void mirror_remove_writer(Mirror *mirror) {
    pthread_mutex_lock(&lock);
    if (--mirror->writers == 0) {
        list_remove(&mirror->of_written);
        mirror->written = mirror->live = (Span){0};
        mirror->is_written_if_marked = false;
    }
    pthread_mutex_unlock(&lock);
}

Status mirrors_add_user_in_place(Region *region) {
    TRY(create_mirrors(region));
    pthread_mutex_lock(&lock);
    region->mirrors->users_in_place++;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

Status mirrors_use_in_place(Region *region, Span span, bool writes) {
    Mirrors *all = region->mirrors;
    pthread_mutex_lock(&lock);
    // All that counts as written must be the host's again.
    if (writes) span = all->written_in_place = span_join(all->written_in_place, span);
    Status status = fetch_stale(all, chunks_of(span), false);
    pthread_mutex_unlock(&lock);
    return status;
}

void mirrors_remove_user_in_place(Region *region) {
    Mirrors *all = region->mirrors;
    pthread_mutex_lock(&lock);
    note_change(all, all->written_in_place, NULL);
    if (--all->users_in_place == 0) all->written_in_place = (Span){0};
    pthread_mutex_unlock(&lock);
}

// Whether the host's copy may go stale: nothing but the host's own threads has any need of it.
static bool migrates(const Mirror *mirror) {
    const Mirrors *all = mirror->all;
    return all->watch == PAGES_TRAPPED && all->count == 1 && !all->users_in_place &&
           !mirror->watchers;
}

static bool has_flag(const unsigned char *flags, bool value, Span chunks) {
    Span run;
    return take_run(flags, value, &chunks, &run);
}

static bool has_host_written(Mirror *mirror, Span bytes) {
    const Mirrors *all = mirror->all;
    for (Span rest = chunks_of(bytes), run; take_run(mirror->changed, true, &rest, &run);) {
        Span part = span_common(bytes, bytes_of(all, run));
        if (memcmp((const char *)all->region->home + part.first, mirror->twin + part.first,
                   part.end - part.first) != 0)
            return true;
    }
    return false;
}

// A kernel that polls for its own threads ends without the host's write, which then simply comes
// after it. One that goes on and on is taken to be waiting for that write after all.
static void check_watch(Mirror *mirror) {
    Mirrors *all = mirror->all;
    Device *device = mirror->device;
    if (!mirror->watchers || all->region->is_gone) return;
    bool is_anywhere = mirror->is_watched_if_marked && is_marked(mirror);
    Span bytes = is_anywhere ? all_bytes(all) : mirror->watched;
    if (span_is_empty(bytes)) return;
    if (!mirror->overwritten_at) {
        find_changes(mirror, chunks_of(bytes));
        if (!has_host_written(mirror, bytes)) return;
        mirror->overwritten_at = host_clock();
    }
    if (!mirror->strict_watchers && !device->fault &&
        host_clock() - mirror->overwritten_at < PATIENCE_NANOSECONDS)
        return;
    if (!device->fault)
        complain("the host wrote to the %s memory at %p while a kernel was polling it or using "
                 "system-wide atomics on it, but %s can't share that memory with the host",
                 region_is_managed(all->region) ? "managed" : "pinned",
                 (void *)(all->region->address + bytes.first), device->info.name);
    device_fail(device, cudaErrorNotSupported);
    mirror->overwritten_at = 0;
    find_changes(mirror, chunks_of(bytes));
    send_changes(mirror, chunks_of(bytes), true);
}

void mirror_check_watch(Mirror *mirror) {
    pthread_mutex_lock(&lock);
    check_watch(mirror);
    pthread_mutex_unlock(&lock);
}

static void begin_use(const MirrorUse *use) {
    Mirror *mirror = use->mirror;
    Mirrors *all = mirror->all;
    if (use->use & USE_EXCLUSIVE && all->exclusive_users++ == 0) freeze(all, all_chunks(all));
    if (use->use & USE_WATCHED) mirror->watchers++;
    // What the host wrote before this use is about to be sent.
    if (use->use & USE_STRICT && mirror->strict_watchers++ == 0) mirror->overwritten_at = 0;
}

void mirror_end_use(const MirrorUse *use) {
    Mirror *mirror = use->mirror;
    Mirrors *all = mirror->all;
    pthread_mutex_lock(&lock);
    if (use->use & USE_EXCLUSIVE && --all->exclusive_users == 0 && !all->region->is_gone)
        thaw(all, all_chunks(all));
    if (use->use & USE_STRICT) mirror->strict_watchers--;
    if (use->use & USE_WATCHED) mirror->overwritten_at = 0;
    if (use->use & USE_WATCHED && --mirror->watchers == 0) {
        mirror->watched = (Span){0};
        mirror->is_watched_if_marked = false;
    }
    pthread_mutex_unlock(&lock);
}

bool mirror_can_exclude_host(const Mirror *mirror) {
    const Region *region = mirror->all->region;
    return region->address != region->home && pages_hold_system_calls();
}

static void note_use(const MirrorUse *use) {
    Mirror *mirror = use->mirror;
    bool is_sure = !(use->use & USE_IF_MARKED);
    if (use->use & USE_WRITES && is_sure) mirror->written = span_join(mirror->written, use->span);
    if (use->use & USE_WRITES && use->use & USE_LIVE)
        mirror->live = span_join(mirror->live, use->span);
    if (use->use & USE_WATCHED && is_sure) mirror->watched = span_join(mirror->watched, use->span);
    mirror->is_written_if_marked |= use->use & USE_WRITES && !is_sure;
    mirror->is_watched_if_marked |= use->use & USE_WATCHED && !is_sure;
}

static bool needs_snapshot(const MirrorUse *use) {
    const Mirror *mirror = use->mirror;
    return mirror->wants_snapshot && use->use & USE_WRITES && span_is_empty(mirror->written) &&
           !mirror->is_written_if_marked && (!(use->use & USE_IF_MARKED) || mirror->is_marked);
}

static bool moves_nothing(const MirrorUse *use, Span chunks) {
    const Mirror *mirror = use->mirror;
    return mirror->has_mark && !needs_snapshot(use) && !has_flag(mirror->changed, true, chunks) &&
           (migrates(mirror) || !has_flag(mirror->twinned, false, chunks));
}

// The chunks are hidden, so the twins have served their turn.
static void let_go_stale(const MirrorUse *use, Span chunks) {
    Mirror *mirror = use->mirror;
    Mirrors *all = mirror->all;
    for (Span rest = chunks, run; take_run(mirror->twinned, true, &rest, &run);) {
        Span bytes = bytes_of(all, run);
        madvise(mirror->twin + bytes.first, bytes.end - bytes.first, MADV_DONTNEED);
        set_flags(mirror->twinned, run, false);
        set_flags(all->stale, run, mirror->writers);
    }
    if (use->use & USE_WRITES) set_flags(all->stale, chunks, true);
}

static Status acquire(const MirrorUse *use, bool may_move) {
    Mirror *mirror = use->mirror;
    Span chunks = chunks_of(use->span);
    if (mirror->watchers && !may_move) return cudaErrorNotReady;
    check_watch(mirror);
    begin_use(use);
    if (mirror->all->region->is_gone) return cudaSuccess;
    find_changes(mirror, chunks);
    if (!may_move && !moves_nothing(use, chunks)) return cudaErrorNotReady;
    bool keeps_twins = !migrates(mirror);
    if (!mirror->has_mark) TRY(clear_mark(mirror));
    if (keeps_twins) TRY(fetch_stale(mirror->all, chunks, true));
    TRY(send_changes(mirror, chunks, keeps_twins));
    if (needs_snapshot(use)) make_snapshot(mirror);
    if (!keeps_twins) let_go_stale(use, chunks);
    note_use(use);
    return cudaSuccess;
}

Status mirror_acquire(const MirrorUse *use, bool may_move) {
    // Whoever has the lock may be waiting for the device.
    if (may_move ? pthread_mutex_lock(&lock) : pthread_mutex_trylock(&lock))
        return cudaErrorNotReady;
    Status status = acquire(use, may_move);
    pthread_mutex_unlock(&lock);
    return status;
}

// The bytes in which the mirror may differ from its twins.
static Span news_of(Mirror *mirror) {
    Mirrors *all = mirror->all;
    if (all->region->is_gone || !has_flag(mirror->twinned, true, all_chunks(all))) return (Span){0};
    return mirror->is_written_if_marked && is_marked(mirror) ? all_bytes(all) : mirror->written;
}

bool mirror_has_twins(Mirror *mirror) {
    pthread_mutex_lock(&lock);
    bool has_twins = has_flag(mirror->twinned, true, all_chunks(mirror->all));
    pthread_mutex_unlock(&lock);
    return has_twins;
}

// The part of a mirror's news that may hold flags.
static Span live_part(const MirrorUse *news) {
    const Mirror *mirror = news->mirror;
    Span live = mirror->snapshot ? bytes_of(mirror->all, chunks_of(mirror->live)) : mirror->live;
    live = span_common(live, news->span);
    return span_is_empty(live) ? (Span){news->span.end, news->span.end} : live;
}

static Status merge_data(const MirrorUse *news, bool may_freeze) {
    Span live = live_part(news);
    TRY(merge_changes(news->mirror, (Span){news->span.first, live.first}, may_freeze));
    return merge_changes(news->mirror, (Span){live.end, news->span.end}, may_freeze);
}

// A kernel may be running, and a flag must not reach the host before the data that it announces. So
// flags are read first and stored last. They may be another stream's, and then so is the data.
static Status merge_in_order(MirrorUse *uses, size_t count, bool may_freeze) {
    bool has_flags = false;
    for (size_t i = 0; i < count; i++)
        TRY(read_flags(uses[i].mirror, live_part(&uses[i]), &has_flags));
    for (size_t i = 0; i < count; i++) TRY(merge_data(&uses[i], may_freeze));
    FOR_EACH(Mirror, mirror, written_mirrors, of_written) {
        if (!has_flags) break;
        if (!mirror->is_in_release)
            TRY(merge_data(&(MirrorUse){mirror, news_of(mirror), 0}, false));
    }
    for (size_t i = 0; i < count; i++)
        TRY(merge_flags(uses[i].mirror, live_part(&uses[i]), may_freeze));
    return cudaSuccess;
}

Status mirrors_release(MirrorUse *uses, size_t count, bool is_unasked) {
    unsigned all_uses = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++) all_uses |= uses[i].use;
    bool freezes = is_unasked && (pages_hold_system_calls() || all_uses & USE_FENCED);
    for (size_t i = 0; i < count; i++) {
        Mirrors *all = uses[i].mirror->all;
        uses[i].span = news_of(uses[i].mirror);
        uses[i].mirror->is_in_release = true;
        if (freezes && !is_frozen(all) && freeze(all, chunks_of(uses[i].span)))
            all->frozen = chunks_of(uses[i].span);
    }
    Status status = merge_in_order(uses, count, !is_unasked || pages_hold_system_calls());
    for (size_t i = 0; i < count; i++) {
        Mirrors *all = uses[i].mirror->all;
        if (!span_is_empty(all->frozen)) thaw(all, all->frozen);
        all->frozen = (Span){0};
        free(uses[i].mirror->flags_read);
        uses[i].mirror->flags_read = NULL;
        uses[i].mirror->is_in_release = false;
        check_watch(uses[i].mirror);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

static Mirror *mirror_on(const Region *region, const Device *device) {
    return region->mirrors ? region->mirrors->of[device->ordinal] : NULL;
}

static bool free_snapshots(const Device *device) {
    bool has_freed = false;
    pthread_mutex_lock(&lock);
    FOR_EACH(Region, region, regions, link) {
        Mirror *mirror = mirror_on(region, device);
        if (!mirror) continue;
        has_freed |= mirror->snapshot && clReleaseMemObject(mirror->snapshot) == CL_SUCCESS;
        mirror->snapshot = NULL;
        mirror->wants_snapshot = false;
    }
    pthread_mutex_unlock(&lock);
    return has_freed;
}

static bool is_idle(const Region *region, const Device *device) {
    return mirror_on(region, device) && !region->claims.first;
}

bool mirrors_trim(const Device *device, size_t size) {
    if (free_snapshots(device)) return true;
    size_t idle = 0, freed = 0;
    FOR_EACH(Region, region, regions, link) idle += is_idle(region, device) ? region->size : 0;
    if (device->memory->used_bytes - idle + size > device->info.memory_bytes) return false;
    FOR_EACH(Region, region, regions, link) {
        if (freed >= size || !is_idle(region, device)) continue;
        freed += region->size;
        mirror_close(region, device);
    }
    return freed;
}

void mirrors_stop(void) {
    pthread_mutex_lock(&lock);
    FOR_EACH(Region, region, regions, link)
        if (region->mirrors) fetch_stale(region->mirrors, all_chunks(region->mirrors), false);
    pthread_mutex_unlock(&lock);
    pages_stop();
}
