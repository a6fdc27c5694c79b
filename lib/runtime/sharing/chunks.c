// Moves bytes between a region and its mirror, through the device's utility queue, and waits for
// that. Each side stores only the bytes that the other has changed, unless nothing can be writing
// the rest.
#include "runtime/sharing/chunks.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Below this, freezing costs more than merging by bytes.
enum { FEWEST_REPLACED_CHUNKS = 16 };
enum { WORD_BYTES = 8, LARGEST_SEARCHED = 4 * CHUNK_BYTES };

static unsigned char staging[LARGEST_PATCH];

static unsigned char *host_bytes(const Mirrors *all) { return (unsigned char *)all->region->home; }
static size_t length(Span span) { return span.end - span.first; }
static Place past(Place place, size_t bytes) { return (Place){place.buffer, place.offset + bytes}; }

bool take_run(const unsigned char *flags, bool value, Span *rest, Span *run) {
    const unsigned char *first =
        span_is_empty(*rest) ? NULL : memchr(flags + rest->first, value, length(*rest));
    if (!first) return false;
    const unsigned char *end = memchr(first, !value, (size_t)(flags + rest->end - first));
    *run = (Span){(size_t)(first - flags), end ? (size_t)(end - flags) : rest->end};
    rest->first = run->end;
    return true;
}

// Takes what fits in `staging` from the front of some bytes.
static bool take_piece(Span *rest, Span *piece) {
    *piece = (Span){rest->first, smaller(rest->end, rest->first + LARGEST_PATCH)};
    rest->first = piece->end;
    return !span_is_empty(*piece);
}

static Status download(Device *device, Place from, void *to, size_t size) {
    return device_waited(device, clEnqueueReadBuffer(device->utility, from.buffer, CL_TRUE,
                                                     from.offset, size, to, 0, NULL, NULL));
}

static Status upload(Device *device, Place to, const void *from, size_t size) {
    TRY(device_waited(device, clEnqueueWriteBuffer(device->utility, to.buffer, CL_FALSE, to.offset,
                                                   size, from, 0, NULL, NULL)));
    return device_waited(device, device_finish(device, device->utility));
}

static Status copy_to_snapshot(const Mirror *mirror, Span bytes) {
    Device *device = mirror->device;
    if (!mirror->snapshot) return cudaSuccess;
    TRY(status_of(clEnqueueCopyBuffer(device->utility, mirror->place.buffer, mirror->snapshot,
                                      mirror->place.offset + bytes.first, bytes.first,
                                      length(bytes), 0, NULL, NULL)));
    return status_of(device_finish(device, device->utility));
}

void make_snapshot(Mirror *mirror) {
    const Device *device = mirror->device;
    size_t size = mirror->all->region->size;
    mirror->wants_snapshot = false;
    mirror->snapshot = clCreateBuffer(device->context, CL_MEM_READ_WRITE, mirror->room, NULL, NULL);
    if (!copy_to_snapshot(mirror, (Span){0, size})) return;
    clReleaseMemObject(mirror->snapshot);
    mirror->snapshot = NULL;
}

static Place mark_of(const Mirror *mirror) {
    return (Place){mirror->place.buffer,
                   mirror->place.offset - (mirror->address - MIRROR_MARK(mirror->address))};
}

Status clear_mark(Mirror *mirror) {
    static const uint32_t zero;
    mirror->has_mark = true;
    return upload(mirror->device, mark_of(mirror), &zero, sizeof zero);
}

bool is_marked(Mirror *mirror) {
    uint32_t mark;
    if (!mirror->is_marked)
        mirror->is_marked = download(mirror->device, mark_of(mirror), &mark, sizeof mark) || mark;
    return mirror->is_marked;
}

void note_change(Mirrors *all, Span bytes, const Mirror *except) {
    for (int i = 0; !span_is_empty(bytes) && i < device_count; i++)
        if (all->of[i] && all->of[i] != except)
            set_flags(all->of[i]->changed, chunks_of(bytes), true);
}

static void note_written_pages(void *data, Address first, Address end) {
    Mirrors *all = data;
    note_change(all, (Span){first - all->region->address, end - all->region->address}, NULL);
}

// A trapped region's chunks were noted as they were shown.
void find_changes(Mirror *mirror, Span chunks) {
    Mirrors *all = mirror->all;
    Span bytes = bytes_of(all, chunks);
    note_change(all, all->written_in_place, NULL);
    if (all->watch == PAGES_UNWATCHED) set_flags(mirror->changed, chunks, true);
    if (all->watch == PAGES_TRACKED)
        pages_find_written(all->region->address + bytes.first, length(bytes), note_written_pages,
                           all);
    for (Span rest = chunks, run; take_run(all->shown, true, &rest, &run);) {
        bytes = bytes_of(all, run);
        pages_hide(all->region->address + bytes.first, length(bytes));
        set_flags(all->shown, run, false);
    }
    for (Span rest = chunks, run; take_run(mirror->changed, true, &rest, &run);)
        for (size_t i = run.first; i < run.end; i++) {
            bytes = bytes_of(all, (Span){i, i + 1});
            mirror->changed[i] =
                !mirror->twinned[i] || memcmp(host_bytes(all) + bytes.first,
                                              mirror->twin + bytes.first, length(bytes)) != 0;
        }
}

bool freeze(Mirrors *all, Span chunks) {
    const Region *region = all->region;
    Span bytes = bytes_of(all, chunks);
    if (region->address == region->home || span_is_empty(bytes)) return false;
    set_flags(all->shown, chunks, false);
    return pages_freeze(region->address + bytes.first, length(bytes), all->watch,
                        note_written_pages, all);
}

void thaw(Mirrors *all, Span chunks) {
    Span bytes = bytes_of(all, chunks);
    pages_thaw(all->region->address + bytes.first, length(bytes), all->watch, note_written_pages,
               all);
}

static bool may_be_written(const Mirror *mirror, Span bytes) {
    return mirror->is_written_if_marked || !span_is_empty(span_common(mirror->written, bytes));
}

// The host may be writing meanwhile, so what is sent is a copy, which then is the twin.
static Status send_bytes(Mirror *mirror, Span bytes, bool keeps_twins) {
    const unsigned char *from = host_bytes(mirror->all) + bytes.first;
    if (keeps_twins) from = memcpy(mirror->twin + bytes.first, from, length(bytes));
    TRY(upload(mirror->device, past(mirror->place, bytes.first), from, length(bytes)));
    return copy_to_snapshot(mirror, bytes);
}

Status send_new_bytes(Mirror *mirror, Span bytes) { return send_bytes(mirror, bytes, true); }

static Status send_whole(Mirror *mirror, Span chunks, bool keeps_twins) {
    set_flags(mirror->twinned, chunks, keeps_twins);
    return send_bytes(mirror, bytes_of(mirror->all, chunks), keeps_twins);
}

static Status send_differences(Mirror *mirror, Span chunks) {
    for (Span rest = bytes_of(mirror->all, chunks), piece; take_piece(&rest, &piece);) {
        unsigned char *twin = mirror->twin + piece.first;
        memcpy(staging, host_bytes(mirror->all) + piece.first, length(piece));
        size_t first = 0, end = length(piece);
        while (first < end && twin[first] == staging[first]) first++;
        while (first < end && twin[end - 1] == staging[end - 1]) end--;
        if (first == end) continue;
        TRY(differences_apply(mirror->device, past(mirror->place, piece.first + first),
                              (Place){mirror->snapshot, piece.first + first}, twin + first,
                              staging + first, end - first));
        memcpy(twin + first, staging + first, end - first);
    }
    return cudaSuccess;
}

Status send_changes(Mirror *mirror, Span chunks, bool keeps_twins) {
    // A twin can only be made together with what it is a twin of.
    for (Span rest = chunks, run; keeps_twins && take_run(mirror->twinned, false, &rest, &run);)
        set_flags(mirror->changed, run, true);
    for (Span rest = chunks, changed; take_run(mirror->changed, true, &rest, &changed);) {
        for (Span left = changed, run; take_run(mirror->twinned, true, &left, &run);)
            TRY(may_be_written(mirror, bytes_of(mirror->all, run)) ? send_differences(mirror, run)
                                                                   : send_whole(mirror, run, true));
        for (Span left = changed, run; take_run(mirror->twinned, false, &left, &run);)
            TRY(send_whole(mirror, run, keeps_twins));
        set_flags(mirror->changed, changed, false);
    }
    return cudaSuccess;
}

Status fetch_stale(Mirrors *all, Span chunks, bool keeps_twins) {
    Status status = cudaSuccess;
    for (Span rest = chunks, run; take_run(all->stale, true, &rest, &run);) {
        Mirror *const *holder = all->of;
        while (!*holder) holder++;
        Mirror *mirror = *holder;
        Span bytes = bytes_of(all, run);
        unsigned char *host = host_bytes(all) + bytes.first;
        if (!status)
            status =
                download(mirror->device, past(mirror->place, bytes.first), host, length(bytes));
        set_flags(all->stale, run, false);
        if (!keeps_twins && !may_be_written(mirror, bytes)) continue;
        memcpy(mirror->twin + bytes.first, host, length(bytes));
        set_flags(mirror->twinned, run, true);
    }
    return status;
}

// Stores the bytes of `now` that differ from the twin, in both the twin and the host's memory.
static bool store_differences(unsigned char *host, unsigned char *twin, const unsigned char *now,
                              size_t size) {
    if (memcmp(twin, now, size) == 0) return false;
    size_t i = 0;
#ifdef __SSE2__
    for (; i + sizeof(__m128i) <= size; i += sizeof(__m128i)) {
        __m128i fresh = _mm_loadu_si128((const __m128i *)(now + i));
        __m128i same = _mm_cmpeq_epi8(fresh, _mm_loadu_si128((const __m128i *)(twin + i)));
        if (_mm_movemask_epi8(same) != 0xffff)
            _mm_maskmoveu_si128(fresh, _mm_xor_si128(same, _mm_set1_epi8(-1)), (char *)host + i);
    }
    _mm_sfence();
#endif
    for (; i < size; i++)
        if (twin[i] != now[i]) ((volatile unsigned char *)host)[i] = now[i];
    memcpy(twin, now, size);
    return true;
}

static bool word_differs(const unsigned char *a, const unsigned char *b, size_t size, size_t at) {
    return at < size && size - at >= WORD_BYTES && memcmp(a + at, b + at, WORD_BYTES) != 0;
}

// The same. Small allocations lie side by side, and a word that has changed alone may be a flag
// that the host is polling. So those are stored last.
static bool store_lone_words_last(unsigned char *host, unsigned char *twin,
                                  const unsigned char *now, size_t size) {
    if (size > LARGEST_SEARCHED) return store_differences(host, twin, now, size);
    if (memcmp(twin, now, size) == 0) return false;
    size_t from = 0;
    for (size_t at = 0; at < size; at += WORD_BYTES) {
        if (!word_differs(twin, now, size, at) || word_differs(twin, now, size, at - WORD_BYTES) ||
            word_differs(twin, now, size, at + WORD_BYTES))
            continue;
        store_differences(host + from, twin + from, now + from, at - from);
        from = at + WORD_BYTES;
    }
    store_differences(host + from, twin + from, now + from, size - from);
    store_differences(host, twin, now, size);
    return true;
}

// As store_differences, but a byte that the host has changed too is left as it is, and so is its
// twin, for the watch to find.
static bool store_unchanged(unsigned char *host, unsigned char *twin, const unsigned char *now,
                            size_t size) {
    if (memcmp(twin, now, size) == 0) return false;
    for (size_t i = 0; i < size; i++) {
        unsigned char expected = twin[i];
        if (expected != now[i] && __atomic_compare_exchange_n(&host[i], &expected, now[i], false,
                                                              __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
            twin[i] = now[i];
    }
    return true;
}

// `now` has what the mirror held in those bytes.
static void store_changes(Mirror *mirror, Span bytes, const unsigned char *now) {
    unsigned char *host = host_bytes(mirror->all) + bytes.first;
    unsigned char *twin = mirror->twin + bytes.first;
    Span watched = mirror->is_watched_if_marked ? bytes : span_common(mirror->watched, bytes);
    if (span_is_empty(watched)) watched = (Span){bytes.end, bytes.end};
    size_t first = watched.first - bytes.first, end = watched.end - bytes.first;
    bool has_stored = store_lone_words_last(host, twin, now, first);
    has_stored |= store_differences(host + end, twin + end, now + end, length(bytes) - end);
    has_stored |= store_unchanged(host + first, twin + first, now + first, end - first);
    if (has_stored) note_change(mirror->all, bytes, mirror);
}

static Status merge_bytes(Mirror *mirror, Place from, Span bytes) {
    for (Span rest = bytes, piece; take_piece(&rest, &piece);) {
        TRY(download(mirror->device, past(from, piece.first), staging, length(piece)));
        store_changes(mirror, piece, staging);
    }
    return cudaSuccess;
}

Status read_flags(Mirror *mirror, Span bytes, bool *has_news) {
    Span rest = chunks_of(bytes), run;
    if (span_is_empty(bytes) || take_run(mirror->twinned, false, &rest, &run)) return cudaSuccess;
    if (!(mirror->flags_read = malloc(length(bytes)))) return cudaSuccess;
    TRY(download(mirror->device, past(mirror->place, bytes.first), mirror->flags_read,
                 length(bytes)));
    *has_news |= memcmp(mirror->flags_read, mirror->twin + bytes.first, length(bytes)) != 0;
    return cudaSuccess;
}

Status merge_flags(Mirror *mirror, Span bytes, bool may_freeze) {
    if (!mirror->flags_read) return merge_changes(mirror, bytes, may_freeze);
    if (memcmp(mirror->flags_read, mirror->twin + bytes.first, length(bytes)) == 0)
        return cudaSuccess;
    store_changes(mirror, bytes, mirror->flags_read);
    if (!mirror->snapshot) return cudaSuccess;
    return upload(mirror->device, (Place){mirror->snapshot, bytes.first}, mirror->flags_read,
                  length(bytes));
}

// For frozen chunks. Those that the host has not changed can be read straight into place, which is
// ten times as quick as merging.
static Status replace_chunks(Mirror *mirror, Span chunks) {
    Mirrors *all = mirror->all;
    Place snapshot = {mirror->snapshot, 0};
    for (Span rest = chunks, run; take_run(mirror->changed, false, &rest, &run);) {
        Span bytes = bytes_of(all, run);
        Place from = past(snapshot, bytes.first);
        TRY(download(mirror->device, from, host_bytes(all) + bytes.first, length(bytes)));
        TRY(download(mirror->device, from, mirror->twin + bytes.first, length(bytes)));
        note_change(all, bytes, mirror);
    }
    for (Span rest = chunks, run; take_run(mirror->changed, true, &rest, &run);)
        TRY(merge_bytes(mirror, snapshot, bytes_of(all, run)));
    return cudaSuccess;
}

static Status merge_run(Mirror *mirror, Span chunks, bool may_freeze) {
    Mirrors *all = mirror->all;
    bool was_frozen =
        all->exclusive_users || length(span_join(all->frozen, chunks)) == length(all->frozen);
    bool replaces = may_freeze && length(chunks) >= FEWEST_REPLACED_CHUNKS &&
                    all->watch == PAGES_TRACKED && !all->users_in_place &&
                    (was_frozen || (!is_frozen(all) && freeze(all, chunks)));
    if (!replaces) return merge_bytes(mirror, (Place){mirror->snapshot, 0}, bytes_of(all, chunks));
    Status status = replace_chunks(mirror, chunks);
    if (!was_frozen) thaw(all, chunks);
    return status;
}

// A system call may fail on a frozen page. So only chunks that have changed all over are frozen,
// since no buffer of the host's can lie in those.
static Status merge_by_snapshot(Mirror *mirror, Span chunks, bool may_freeze) {
    static ChunkReport reports[MOST_COMPARED / CHUNK_BYTES];
    for (size_t first = chunks.first; first < chunks.end; first += COUNT_OF(reports)) {
        size_t count = smaller(chunks.end - first, COUNT_OF(reports));
        Span bytes = bytes_of(mirror->all, (Span){first, first + count});
        TRY(differences_find(mirror->device, past(mirror->place, bytes.first),
                             (Place){mirror->snapshot, bytes.first}, length(bytes), reports));
        for (size_t i = 0, end = 0; i < count; i = end) {
            while (end < count && memcmp(&reports[end], &reports[i], sizeof *reports) == 0) end++;
            if (reports[i].has_change)
                TRY(merge_run(mirror, (Span){first + i, first + end},
                              may_freeze && !reports[i].has_gap));
        }
    }
    return cudaSuccess;
}

Status merge_changes(Mirror *mirror, Span bytes, bool may_freeze) {
    if (span_is_empty(bytes)) return cudaSuccess;
    for (Span rest = chunks_of(bytes), run; take_run(mirror->twinned, true, &rest, &run);)
        TRY(mirror->snapshot ? merge_by_snapshot(mirror, run, may_freeze)
                             : merge_bytes(mirror, mirror->place,
                                           span_common(bytes, bytes_of(mirror->all, run))));
    return cudaSuccess;
}
