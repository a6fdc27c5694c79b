// Runs a family: a grid with all its rounds, and the kernels that it launches, which are its
// children. The caller queues only the grid's start. The rest depends on what that does, so the
// stream's worker thread queues it, while the stream waits and the caller goes on.
//
// A kernel leaves its children in a queue. They run one after another, depth first, and its tail
// launches last, which is an order that CUDA allows whatever their streams. They start when
// it has ended, or when it keeps polling and so may be waiting for them.
#include "runtime/launch/rounds.h"

#include "runtime/report/stop.h"
#include "runtime/transfer/pool.h"
#include "runtime/transfer/transfer.h"
#include "runtime/queue/worker.h"

// CUDA starts children while their parent runs, so its limit on pending launches is seldom met.
#define QUEUE_BYTES_FOR_EACH_PENDING (8 * KIB)
#define MOST_QUEUE_BYTES (1024 * MIB)

typedef struct Child {
    struct Child *next;
    Launch launch;
    uint64_t kernel; // as it was queued
    _Alignas(LAUNCH_ALIGNMENT) unsigned char parameters[];
} Child;

typedef struct {
    Grid first;
    void *queue; // NULL unless the first grid launches kernels
    unsigned capacity;
    Child *waiting;
    _Alignas(LAUNCH_ALIGNMENT) unsigned char parameters[];
} Family;

static bool is_transfer(uint64_t kernel) { return kernel == QUEUED_COPY || kernel == QUEUED_FILL; }

static Status add_child(Child **place, const Module *module, const QueuedLaunch *queued) {
    const Function *function = NULL;
    for (size_t i = 0; i < module->image.kernel_count; i++)
        if (kernel_id(module->image.kernels[i].name) == queued->kernel)
            function = &module->functions[i];
    size_t bytes = function ? function->kernel->parameter_bytes : sizeof(QueuedTransfer);
    if ((!function && !is_transfer(queued->kernel)) || bytes > queued->size - sizeof *queued)
        return cudaErrorInvalidDeviceFunction;
    Child *child = malloc(sizeof *child + bytes);
    if (!child) return cudaErrorMemoryAllocation;
    child->next = *place;
    child->kernel = queued->kernel;
    child->launch = (Launch){.function = function ? function->handle : NULL,
                             .grid = {queued->grid[0], queued->grid[1], queued->grid[2]},
                             .block = {queued->block[0], queued->block[1], queued->block[2]},
                             .dynamic_bytes = queued->shared_bytes,
                             .parameters = child->parameters};
    memcpy(child->parameters, queued + 1, bytes);
    *place = child;
    return cudaSuccess;
}

// The new children go ahead of all that were waiting. Their records are struck out.
static Status adopt(Family *family, const Module *module, unsigned char *records, size_t size,
                    bool has_ended) {
    Child **place = &family->waiting;
    for (unsigned is_tail = 0; is_tail <= has_ended; is_tail++) {
        QueuedLaunch *queued;
        for (size_t at = 0; at + sizeof *queued <= size; at += queued->size) {
            queued = (QueuedLaunch *)(records + at);
            if (queued->size < sizeof *queued || queued->size > size - at ||
                queued->size % LAUNCH_ALIGNMENT)
                return cudaErrorLaunchFailure;
            if (!queued->kernel || queued->is_tail != is_tail) continue;
            TRY(add_child(place, module, queued));
            queued->kernel = 0;
            place = &(*place)->next;
        }
    }
    return cudaSuccess;
}

static Status collect_children(Stream *stream, Family *family, const Grid *parent, bool has_ended) {
    LaunchQueue queue, *own = parent->memory.launch_queue;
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
    if (!status) status = function_resolve(parent->launch.function, &function);
    if (!status) status = adopt(family, function->module, records, queue.used, has_ended);
    if (!status && !has_ended) status = grid_send(stream, own + 1, records, queue.used);
    free(records);
    return status;
}

static Status run_children(Stream *stream, Status status, Family *family);

// They make a family of their own, since the parent still needs its queue.
static Status run_children_early(Stream *stream, const Grid *parent) {
    Family early = {0};
    Status status = run_children(stream, collect_children(stream, &early, parent, false), &early);
    Status freed = early.queue ? pool_free(stream->handle, early.queue) : cudaSuccess;
    return status ? status : freed;
}

static Status start_member(Stream *stream, Family *family, Grid *grid) {
    Function *function;
    TRY(function_resolve(grid->launch.function, &function));
    if (!(function->kernel->flags & KERNEL_LAUNCHES)) return grid_start(stream, grid);
    if (!family->queue) {
        size_t pending = stream->device->limits[cudaLimitDevRuntimePendingLaunchCount];
        family->capacity =
            (unsigned)smaller(pending * QUEUE_BYTES_FOR_EACH_PENDING, MOST_QUEUE_BYTES);
        TRY(pool_allocate(NULL, stream->handle, sizeof(LaunchQueue) + family->capacity,
                          &family->queue));
    }
    grid->memory.launch_queue = family->queue;
    grid->when_stalled = run_children_early;
    TRY(grid_send(stream, family->queue, &(LaunchQueue){.capacity = family->capacity},
                  sizeof(LaunchQueue)));
    return grid_start(stream, grid);
}

static Status finish_member(Stream *stream, Family *family, Grid *grid) {
    TRY(grid_finish(stream, grid));
    return grid->memory.launch_queue ? collect_children(stream, family, grid, true) : cudaSuccess;
}

static Status run_transfer(Stream *stream, const Child *child) {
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

static Status run_child(Stream *stream, Family *family, const Child *child) {
    if (is_transfer(child->kernel)) return run_transfer(stream, child);
    Grid grid = {.launch = child->launch};
    Status status = start_member(stream, family, &grid);
    if (!status) status = finish_member(stream, family, &grid);
    Status freed = grid_release(stream, &grid);
    return status ? status : freed;
}

// After a failure, this only frees them.
static Status run_children(Stream *stream, Status status, Family *family) {
    while (family->waiting) {
        Child *child = family->waiting;
        family->waiting = child->next;
        if (!status) status = run_child(stream, family, child);
        free(child);
    }
    return status;
}

// Frees the family.
static Status finish_family(Stream *stream, Status status, void *data) {
    Family *family = data;
    if (!status) status = finish_member(stream, family, &family->first);
    status = run_children(stream, status, family);
    free(family);
    return status;
}

static bool can_finish_later(const Stream *stream, uint32_t flags) {
    // The checker would see the grid's memory as it is by then, which is freed.
    if (flags & KERNEL_CHECKED && flags & (KERNEL_SYNCS_GRID | KERNEL_LAUNCHES)) return false;
    return !stream->device->inline_steps;
}

Status launch_in_rounds(Stream *stream, const Launch *launch) {
    Function *function;
    TRY(function_resolve(launch->function, &function));
    uint32_t flags = function->kernel->flags, bytes = function->kernel->parameter_bytes;
    Family *family = malloc(sizeof *family + bytes);
    if (!family) return cudaErrorMemoryAllocation;
    *family = (Family){.first.launch = *launch};
    family->first.launch.parameters = memcpy(family->parameters, launch->parameters, bytes);
    Status status = start_member(stream, family, &family->first);
    Grid first = family->first;
    void *queue = family->queue;
    bool is_later =
        !status && (queue || grid_has_rounds(&first)) && can_finish_later(stream, flags);
    // Later rounds can fail only if the first could.
    if (is_later)
        status =
            stream_queuing_step(stream, finish_family, family, queue || stream_may_stop(stream));
    if (!is_later || status) status = finish_family(stream, status, family);
    if (flags & KERNEL_WAITS || is_later) stream->polls_until = stream->position;
    Status freed = grid_release(stream, &first);
    if (queue && !freed) freed = pool_free(stream->handle, queue);
    return status ? status : freed;
}
