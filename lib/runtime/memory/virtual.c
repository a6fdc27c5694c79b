// Keeps track of which piece lies where (virtual.h). Pieces that are mapped end to end form a run,
// which is listed as one allocation, so that copies, kernels and libraries need know nothing of
// them. Most programs release a piece soon after they unmap it, so its bytes are saved on the host
// only when they are in the way, or are wanted elsewhere.
#include "runtime/memory/virtual.h"

#include <unistd.h>

#include "runtime/memory/backing.h"
#include "runtime/memory/growth.h"
#include "runtime/memory/twins.h"

enum { BRACKET_POLL_MICROSECONDS = 500 };

typedef struct Reservation {
    Backing backing;
    size_t used; // bytes up to the end of the last piece that lies in it
    Link link;
    Piece *granules[]; // the piece that lies in each, or NULL
} Reservation;

static List reservations, pieces;

// Waiting for the devices. Bytes can't be moved while queued work may use them, nor while a library
// in another thread has been lent their buffer.

static bool is_lent(const Device *device) {
    FOR_EACH(Stream, stream, device->streams, all)
        if (stream->open_brackets) return true;
    return false;
}

// Unlocks.
static void settle(void) {
    for (int i = 0; i < device_count; i++) {
        Device *device = &devices[i];
        if (device->fault || !(device->active.first || is_lent(device))) continue;
        streams_drain(device);
        if (is_lent(device)) {
            runtime_unlock();
            usleep(BRACKET_POLL_MICROSECONDS);
            runtime_lock();
        }
        i = -1; // other threads have had the lock
    }
}

// Places.

static bool is_in_granules(Address address, size_t size) {
    return size && (address | size) % GRANULE_BYTES == 0;
}

static Reservation *reservation_around(Address address, size_t size) {
    FOR_EACH(Reservation, reservation, reservations, link)
        if (range_contains(reservation->backing.address, reservation->backing.size, address, size))
            return reservation;
    return NULL;
}

static Piece **granule_at(Reservation *reservation, Address address) {
    return &reservation->granules[(address - reservation->backing.address) / GRANULE_BYTES];
}

static void mark(const Piece *piece, Piece *occupant) {
    Piece **granules = granule_at(piece->home, piece->address);
    for (size_t i = 0; i < piece->size / GRANULE_BYTES; i++) granules[i] = occupant;
}

// A piece counts as memory in use by itself only while no backing holds it.
static void move_in(Piece *piece, Reservation *home, Address address) {
    piece->home = home;
    piece->slab = home->backing.slab;
    piece->address = address;
    mark(piece, piece);
    home->used = larger(home->used, address + piece->size - home->backing.address);
    piece->device->memory->used_bytes -= piece->size;
}

static void move_out(Piece *piece) {
    Reservation *home = piece->home;
    mark(piece, NULL);
    while (home->used && !home->granules[home->used / GRANULE_BYTES - 1])
        home->used -= GRANULE_BYTES;
    piece->home = NULL;
    piece->device->memory->used_bytes += piece->size;
}

static Status evict(Piece *piece) {
    Place from = place_in(piece->slab, piece->address);
    void *bytes = malloc(piece->size);
    if (!bytes) return cudaErrorMemoryAllocation;
    cl_int error = clEnqueueReadBuffer(piece->device->utility, from.buffer, CL_TRUE, from.offset,
                                       piece->size, bytes, 0, NULL, NULL);
    if (error) {
        free(bytes);
        return status_of(error);
    }
    piece->saved = bytes;
    move_out(piece);
    return cudaSuccess;
}

static Status restore(Piece *piece, Place to) {
    cl_command_queue queue = piece->device->utility;
    TRY(status_of(clEnqueueWriteBuffer(queue, to.buffer, CL_TRUE, to.offset, piece->size,
                                       piece->saved, 0, NULL, NULL)));
    TRY(device_waited(piece->device, clFinish(queue)));
    free(piece->saved);
    piece->saved = NULL;
    return cudaSuccess;
}

// The first piece that lies in a range, or the first that is mapped there, or NULL.
static Piece *first_in(Reservation *reservation, Address address, size_t size, bool only_mapped) {
    Piece **granules = granule_at(reservation, address);
    for (size_t i = 0; i < size / GRANULE_BYTES; i++)
        if (granules[i] && (granules[i]->is_mapped || !only_mapped)) return granules[i];
    return NULL;
}

static Status evict_all(Reservation *reservation, Address address, size_t size) {
    for (size_t offset = 0; offset < size; offset += GRANULE_BYTES) {
        Piece *piece = *granule_at(reservation, address + offset);
        if (piece) TRY(evict(piece));
    }
    return cudaSuccess;
}

// Runs.

static Allocation *run_at(const Backing *backing, Address address) {
    return address - backing->address < backing->size ? memory_find(address) : NULL;
}

static void run_set(Allocation *run, Address start, Address end) {
    run->address = start;
    run->size = run->span = end - start;
}

static Status run_create(const Backing *backing, Address start, Address end) {
    Allocation *run = malloc(sizeof *run);
    if (!run) return cudaErrorMemoryAllocation;
    *run = (Allocation){.kind = ALLOCATION_MAPPED,
                        .id = memory_next_id(),
                        .device = backing->device,
                        .slab = backing->slab};
    run_set(run, start, end);
    if (memory_list(run)) return cudaSuccess;
    free(run);
    return cudaErrorMemoryAllocation;
}

static void run_destroy(Allocation *run) {
    memory_unlist(run);
    free(run);
}

static Status runs_add(const Backing *backing, Address start, Address end) {
    Allocation *before = run_at(backing, start - 1), *after = run_at(backing, end);
    if (!before && !after) return run_create(backing, start, end);
    if (before) start = before->address;
    if (after) end = after->address + after->size;
    if (before && after) run_destroy(after);
    run_set(before ? before : after, start, end);
    return cudaSuccess;
}

static Status runs_remove(const Backing *backing, Address start, Address end) {
    Allocation *run = memory_find(start);
    Address first = run->address, last = first + run->size;
    if (first == start && last == end) {
        run_destroy(run);
        return cudaSuccess;
    }
    run_set(run, first == start ? end : first, first == start ? last : start);
    Status status = first != start && last != end ? run_create(backing, end, last) : cudaSuccess;
    if (status) run_set(run, first, last);
    return status;
}

// Pieces.

static void piece_list(Piece *piece) {
    list_append(&pieces, &piece->link);
    piece->device->memory->used_bytes += piece->size;
}

Status piece_create(Device *device, size_t size, void **handle) {
    REQUIRE(is_in_granules(0, size));
    if (size > growth_available(device)) return cudaErrorMemoryAllocation;
    Piece *piece = malloc(sizeof *piece);
    if (!piece || !(*handle = handle_create(HANDLE_PIECE, piece))) {
        free(piece);
        return cudaErrorMemoryAllocation;
    }
    *piece = (Piece){.handle = *handle, .device = device, .size = size, .references = 1};
    piece_list(piece);
    return cudaSuccess;
}

static void piece_destroy(Piece *piece) {
    if (piece->original) twin_detach(ITEM(&piece->link, Twin, piece.link));
    if (piece->home) move_out(piece);
    piece->device->memory->used_bytes -= piece->size;
    handle_destroy(piece->handle);
    list_remove(&piece->link);
    free(piece->saved);
    free(piece);
}

Status piece_resolve(const void *handle, Piece **piece) {
    *piece = handle_object(HANDLE_PIECE, handle);
    return *piece && (*piece)->references ? cudaSuccess : cudaErrorInvalidValue;
}

Status piece_release(const void *handle) {
    Piece *piece;
    TRY(piece_resolve(handle, &piece));
    if (piece->home && !piece->is_mapped) settle();
    TRY(piece_resolve(handle, &piece));
    if (--piece->references || piece->is_mapped) return cudaSuccess;
    Reservation *home = piece->home;
    piece_destroy(piece);
    return home ? backing_fit(&home->backing, home->used) : cudaSuccess;
}

Piece *piece_at(Address address) {
    Reservation *reservation = reservation_around(address, 1);
    Piece *piece = reservation ? *granule_at(reservation, address) : NULL;
    return piece && piece->is_mapped ? piece : NULL;
}

Status pieces_cover(Address address, size_t size, Piece **first) {
    REQUIRE(size && reservation_around(address, size));
    *first = piece_at(address);
    const Piece *last = piece_at(address + size - 1);
    REQUIRE(*first && last && (*first)->address == address &&
            last->address + last->size == address + size);
    REQUIRE(memory_find(address) == memory_find(last->address));
    return cudaSuccess;
}

// Mapping.

static Status check_mapping(const void *handle, Address address, size_t size, Piece **piece,
                            Reservation **reservation) {
    TRY(piece_resolve(handle, piece));
    REQUIRE(is_in_granules(address, size) && size <= (*piece)->size);
    *reservation = reservation_around(address, size);
    REQUIRE(*reservation && !first_in(*reservation, address, size, true));
    const char *lack = size < (*piece)->size ? "only a part of a handle"
                       : (*piece)->device != (*reservation)->backing.device
                           ? "one device's memory at addresses that were reserved on another"
                           : NULL;
    if (!lack) return (*piece)->device->fault;
    complain("can't map %s", lack);
    return cudaErrorNotSupported;
}

static Status bring(Piece *piece, Reservation *reservation, Address address) {
    Backing *backing = &reservation->backing;
    Reservation *earlier = piece->home;
    size_t end = address + piece->size - backing->address;
    if (earlier) TRY(evict(piece));
    if (earlier && earlier != reservation) TRY(backing_fit(&earlier->backing, earlier->used));
    TRY(evict_all(reservation, address, piece->size));
    if (!backing_covers(backing, end)) TRY(backing_fit(backing, end));
    if (piece->saved) TRY(restore(piece, place_in(backing->slab, address)));
    move_in(piece, reservation, address);
    return cudaSuccess;
}

static Status map_in_place(Piece *piece) {
    TRY(runs_add(&piece->home->backing, piece->address, piece->address + piece->size));
    piece->is_mapped = true;
    piece->access = cudaMemAccessFlagsProtNone;
    return cudaSuccess;
}

static Status map_twin(Piece *original, Reservation *reservation, Address address,
                       cl_program program) {
    Twin *twin = malloc(sizeof *twin);
    if (!twin) return cudaErrorMemoryAllocation;
    *twin = (Twin){{.device = original->device, .size = original->size, .original = original},
                   .program = program};
    piece_list(&twin->piece);
    Status status = bring(&twin->piece, reservation, address);
    if (!status) status = twin_attach(twin);
    if (!status) status = map_in_place(&twin->piece);
    if (!status) return cudaSuccess;
    piece_destroy(&twin->piece);
    backing_fit(&reservation->backing, reservation->used);
    return status;
}

Status piece_map(const void *handle, Address address, size_t size) {
    Piece *piece;
    Reservation *reservation;
    cl_program program = NULL;
    TRY(check_mapping(handle, address, size, &piece, &reservation));
    bool must_settle =
        piece->home || piece->saved || first_in(reservation, address, size, false) ||
        !backing_covers(&reservation->backing, address + size - reservation->backing.address);
    // Another thread may map the piece during the wait.
    for (; must_settle; must_settle = piece->is_mapped && !program) {
        if (piece->is_mapped) TRY(twins_prepare(piece->device, &program));
        settle();
        TRY(check_mapping(handle, address, size, &piece, &reservation));
    }
    if (piece->is_mapped) return map_twin(piece, reservation, address, program);
    if (!piece->home || piece->address != address) TRY(bring(piece, reservation, address));
    return map_in_place(piece);
}

// An original takes over the mapping of one of its twins, which has the same bytes.
static void unmap(Piece *piece) {
    Twin *twin = FIRST(piece->twins, Twin, sibling);
    if (!twin) {
        piece->is_mapped = false;
        if (!piece->references) piece_destroy(piece);
        return;
    }
    Piece next = twin->piece;
    piece_destroy(&twin->piece);
    move_out(piece);
    move_in(piece, next.home, next.address);
    piece->access = next.access;
}

Status pieces_unmap(Address address, size_t size) {
    Piece *piece;
    TRY(pieces_cover(address, size, &piece));
    settle();
    TRY(pieces_cover(address, size, &piece));
    TRY(piece->device->fault);
    for (Address at = address; at < address + size; at += piece_at(at)->size)
        TRY(twins_reconcile_now(piece_at(at)));
    Reservation *home = piece->home;
    TRY(runs_remove(&home->backing, address, address + size));
    for (Address end = address + size; address < end;) {
        piece = *granule_at(home, address);
        address += piece->size;
        unmap(piece);
    }
    return backing_fit(&home->backing, home->used);
}

// Reservations.

Status reservation_create(Device *device, size_t size, size_t alignment, Address *address) {
    Backing backing;
    REQUIRE(is_in_granules(0, size) && !(alignment & (alignment - 1)));
    TRY(backing_open(device, size, larger(alignment, GRANULE_BYTES), &backing));
    Reservation *reservation =
        calloc(1, sizeof *reservation + size / GRANULE_BYTES * sizeof(Piece *));
    if (!reservation) {
        backing_close(&backing);
        return cudaErrorMemoryAllocation;
    }
    reservation->backing = backing;
    list_append(&reservations, &reservation->link);
    *address = backing.address;
    return cudaSuccess;
}

static void reservation_close(Reservation *reservation) {
    backing_close(&reservation->backing);
    list_remove(&reservation->link);
    free(reservation);
}

Status reservation_destroy(Address address, size_t size) {
    settle();
    Reservation *reservation = reservation_around(address, size);
    REQUIRE(reservation && reservation->backing.size == size &&
            !first_in(reservation, address, size, true));
    TRY(reservation->backing.device->fault);
    TRY(evict_all(reservation, address, reservation->used));
    reservation_close(reservation);
    return cudaSuccess;
}

// Twins are listed after their originals, and must end before them.
void virtual_close(const Device *device) {
    for (Link *link = pieces.last, *previous; link; link = previous) {
        Piece *piece = ITEM(link, Piece, link);
        previous = link->previous;
        if (piece->device != device) continue;
        Allocation *run = piece->is_mapped ? memory_find(piece->address) : NULL;
        if (run) run_destroy(run);
        piece_destroy(piece);
    }
    for (Link *link = reservations.first, *next; link; link = next) {
        Reservation *reservation = ITEM(link, Reservation, link);
        next = link->next;
        if (reservation->backing.device == device) reservation_close(reservation);
    }
}
