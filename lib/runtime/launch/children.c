// Runs a family: a grid with all its rounds, and the kernels that it launches, which are its
// children. The caller queues only the grid's start. The rest depends on what that does, so the
// stream's worker thread queues it, while the stream waits and the caller goes on.
//
// A kernel leaves its children in a queue. They start when it has ended, and run one after another,
// depth first, with its tail launches last. CUDA allows that order whatever their streams. But a
// member that stalls may be waiting for another, so it takes turns with all that CUDA could run
// beside it: its children, its stalled ancestors, and their children in other streams.
#include "runtime/launch/rounds.h"

#include "runtime/queue/stop.h"
#include "runtime/queue/worker.h"
#include "runtime/transfer/pool.h"
#include "runtime/transfer/transfer.h"

// CUDA starts children while their parent runs, so its limit on pending launches is seldom met.
#define QUEUE_BYTES_FOR_EACH_PENDING (8 * KIB)
#define MOST_QUEUE_BYTES (1024 * MIB)

typedef struct Member {
    struct Member *next, *children; // siblings are in the order of their launches
    Grid grid;
    uint64_t kernel; // as it was queued
    unsigned stream; // likewise
    bool is_tail, has_started, has_ended;
    bool is_first; // the caller frees that one's memory on the device
    _Alignas(LAUNCH_ALIGNMENT) unsigned char parameters[];
} Member;

typedef struct {
    Member *members;
    void *first_queue, *spare_queue;
    unsigned capacity; // of each queue
} Family;

static bool is_transfer(uint64_t kernel) { return kernel == QUEUED_COPY || kernel == QUEUED_FILL; }

static Member *new_member(Launch launch, size_t parameter_bytes) {
    Member *member = malloc(sizeof *member + parameter_bytes);
    if (!member) return NULL;
    *member = (Member){.grid.launch = launch};
    member->grid.launch.parameters = memcpy(member->parameters, launch.parameters, parameter_bytes);
    return member;
}

// Siblings are mostly of one kernel, so the search starts where the last one ended.
static const Function *find_kernel(const Module *module, uint64_t id, size_t *start) {
    size_t count = module->image.kernel_count;
    for (size_t i = 0; i < count && !is_transfer(id); i++, *start = (*start + 1) % count)
        if (kernel_id(module->image.kernels[*start].name) == id) return &module->functions[*start];
    return NULL;
}

static Status add_child(Member **place, const Function *function, const QueuedLaunch *queued) {
    size_t bytes = function ? function->kernel->parameter_bytes : sizeof(QueuedTransfer);
    if ((!function && !is_transfer(queued->kernel)) || bytes > queued->size - sizeof *queued)
        return cudaErrorInvalidDeviceFunction;
    Launch launch = {.function = function ? function->handle : NULL,
                     .grid = {queued->grid[0], queued->grid[1], queued->grid[2]},
                     .block = {queued->block[0], queued->block[1], queued->block[2]},
                     .dynamic_bytes = queued->shared_bytes,
                     .parameters = (const unsigned char *)(queued + 1)};
    Member *child = *place = new_member(launch, bytes);
    if (!child) return cudaErrorMemoryAllocation;
    child->kernel = queued->kernel;
    child->stream = queued->stream;
    child->is_tail = queued->is_tail;
    return cudaSuccess;
}

// The new children's records are struck out.
static Status adopt(Member *parent, const Module *module, unsigned char *records, size_t size) {
    Member **place = &parent->children;
    size_t start = 0;
    while (*place) place = &(*place)->next;
    for (unsigned is_tail = 0; is_tail <= parent->has_ended; is_tail++) {
        QueuedLaunch *queued;
        for (size_t at = 0; at + sizeof *queued <= size; at += queued->size) {
            queued = (QueuedLaunch *)(records + at);
            if (queued->size < sizeof *queued || queued->size > size - at ||
                queued->size % LAUNCH_ALIGNMENT)
                return cudaErrorLaunchFailure;
            if (!queued->kernel || queued->is_tail != is_tail) continue;
            TRY(add_child(place, find_kernel(module, queued->kernel, &start), queued));
            queued->kernel = 0;
            place = &(*place)->next;
        }
    }
    return cudaSuccess;
}

static Status collect_children(Stream *stream, Member *parent) {
    LaunchQueue queue, *own = parent->grid.memory.launch_queue;
    TRY(grid_fetch(stream, &queue, own, sizeof queue));
    if (queue.used == 0) return cudaSuccess;
    if (queue.used > queue.capacity) {
        complain("a kernel made too many launches; raise cudaLimitDevRuntimePendingLaunchCount");
        return cudaErrorLaunchPendingCountExceeded;
    }
    unsigned char *records = malloc(queue.used);
    if (!records) return cudaErrorMemoryAllocation;
    Function *function;
    Status status = grid_fetch(stream, records, own + 1, queue.used);
    if (!status) status = function_resolve(parent->grid.launch.function, &function);
    if (!status) status = adopt(parent, function->module, records, queue.used);
    if (!status && !parent->has_ended) status = grid_send(stream, own + 1, records, queue.used);
    free(records);
    return status;
}

static Status start_member(Stream *stream, Family *family, Member *member) {
    Grid *grid = &member->grid;
    Function *function;
    member->has_started = true;
    TRY(function_resolve(grid->launch.function, &function));
    if (!(function->kernel->flags & KERNEL_LAUNCHES)) return grid_start(stream, grid);
    void *queue = family->spare_queue;
    family->spare_queue = NULL;
    if (!queue) TRY(pool_allocate(NULL, stream, sizeof(LaunchQueue) + family->capacity, &queue));
    grid->memory.launch_queue = queue;
    grid->has_company = true;
    TRY(grid_send(stream, queue, &(LaunchQueue){.capacity = family->capacity},
                  sizeof(LaunchQueue)));
    return grid_start(stream, grid);
}

static Status free_queue(Stream *stream, const Family *family, void *queue) {
    return queue && queue != family->first_queue ? pool_free(stream, queue) : cudaSuccess;
}

static Status release_member(Stream *stream, Family *family, Member *member) {
    Status status = member->is_first ? cudaSuccess : grid_release(stream, &member->grid);
    void *queue = member->grid.memory.launch_queue;
    member->grid.memory = (RoundMemory){0};
    if (!family->spare_queue) {
        family->spare_queue = queue;
        return status;
    }
    Status freed = free_queue(stream, family, queue);
    return status ? status : freed;
}

static Status run_transfer(Stream *stream, const Member *child) {
    QueuedTransfer queued;
    memcpy(&queued, child->parameters, sizeof queued);
    Extent extent = {queued.width, queued.height, 1};
    Layout to = {queued.to, queued.to_pitch, 0}, from = {queued.from, queued.from_pitch, 0};
    // Any other address would be taken for the host's pageable memory.
    REQUIRE(memory_device_at(to.address) || host_find(to.address));
    if (child->kernel == QUEUED_FILL)
        return fill_run(stream, &(Fill){to, extent, (uint32_t)queued.from, 1}, TRANSFER_QUEUED);
    REQUIRE(memory_device_at(from.address) || host_find(from.address));
    return copy_run(stream, &(Copy){to, from, extent, cudaMemcpyDefault}, TRANSFER_QUEUED);
}

// Runs its own grid until that ends or stalls.
static Status take_turn(Stream *stream, Family *family, Member *member) {
    if (is_transfer(member->kernel)) {
        member->has_ended = true;
        return run_transfer(stream, member);
    }
    if (!member->has_started) TRY(start_member(stream, family, member));
    TRY(grid_advance(stream, &member->grid, &member->has_ended));
    if (member->grid.memory.launch_queue) TRY(collect_children(stream, member));
    return member->has_ended ? release_member(stream, family, member) : cudaSuccess;
}

static bool are_ordered(const Member *earlier, const Member *later) {
    return later->is_tail || earlier->stream == later->stream || earlier->stream == EVERY_STREAM ||
           later->stream == EVERY_STREAM;
}

static bool is_held_back(const Member *member, const Member *siblings) {
    for (; siblings != member; siblings = siblings->next)
        if (are_ordered(siblings, member)) return true;
    return false;
}

static bool has_streams(const Member *siblings) {
    for (; siblings && siblings->next; siblings = siblings->next)
        if (!are_ordered(siblings, siblings->next)) return true;
    return false;
}

// Frees a member, and puts its children in its place and its stream.
static void dissolve(Member **place) {
    Member *member = *place;
    for (*place = member->children; *place; place = &(*place)->next) {
        (*place)->stream = member->stream;
        (*place)->is_tail = member->is_tail;
    }
    *place = member->next;
    free(member);
}

// Children that run one after another need no parent, so a long line of launches takes no stack.
static bool can_dissolve(const Member *member) {
    const Member *child = member->children;
    return member->has_ended && (!child || !child->next || child->is_tail);
}

// Runs the siblings and their descendants until all have ended, stalled or been held back.
static Status take_turns(Stream *stream, Family *family, Member **siblings, bool has_company) {
    has_company |= has_streams(*siblings);
    for (Member **place = siblings, *member; (member = *place);) {
        if (!is_held_back(member, *siblings)) {
            member->grid.has_company |= has_company;
            if (!member->has_ended) TRY(take_turn(stream, family, member));
            if (!can_dissolve(member))
                TRY(take_turns(stream, family, &member->children,
                               has_company || !member->has_ended));
        }
        if (can_dissolve(member))
            dissolve(place);
        else
            place = &member->next;
    }
    return cudaSuccess;
}

// Frees the family.
static Status finish_family(Stream *stream, Status status, void *data) {
    Family *family = data;
    while (!status && family->members) status = take_turns(stream, family, &family->members, false);
    while (family->members) {
        release_member(stream, family, family->members);
        dissolve(&family->members);
    }
    Status freed = free_queue(stream, family, family->spare_queue);
    free(family);
    return status ? status : freed;
}

static bool can_finish_later(const Stream *stream, uint32_t flags) {
    // The checker would see the grid's memory as it is by then, which is freed.
    if (flags & KERNEL_CHECKED && flags & (KERNEL_SYNCS_GRID | KERNEL_LAUNCHES)) return false;
    return !stream->device->info.inline_steps;
}

Status launch_in_rounds(Stream *stream, const Launch *launch) {
    Function *function;
    TRY(function_resolve(launch->function, &function));
    uint32_t flags = function->kernel->flags, bytes = function->kernel->parameter_bytes;
    Family *family = malloc(sizeof *family);
    Member *member = family ? new_member(*launch, bytes) : NULL;
    if (!member) {
        free(family);
        return cudaErrorMemoryAllocation;
    }
    size_t pending = stream->device->limits[cudaLimitDevRuntimePendingLaunchCount];
    *family = (Family){
        .members = member,
        .capacity = (unsigned)smaller(pending * QUEUE_BYTES_FOR_EACH_PENDING, MOST_QUEUE_BYTES)};
    member->is_first = true;
    member->grid.launch.replay = NULL; // later rounds may outlive the node
    Status status = start_member(stream, family, member);
    Grid first = member->grid;
    void *queue = family->first_queue = first.memory.launch_queue;
    bool is_later =
        !status && (queue || grid_has_rounds(&first)) && can_finish_later(stream, flags);
    // Later rounds can fail only if the first could.
    if (is_later)
        status =
            stream_queuing_step(stream, finish_family, family, queue || stream_may_stop(stream));
    if (!is_later || status) status = finish_family(stream, status, family);
    if (flags & KERNEL_WAITS || is_later) stream_polls(stream);
    Status freed = grid_release(stream, &first);
    if (queue && !freed) freed = pool_free(stream, queue);
    return status ? status : freed;
}
