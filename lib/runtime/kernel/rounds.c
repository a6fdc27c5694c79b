// Runs the kernels that take more than one OpenCL launch, waiting for each round to learn whether
// there is another. One that has stopped at grid.sync() is launched again until all its threads
// have ended. One that launches kernels leaves them in a queue; they run one after another, depth
// first, and its tail launches last, which is an order that CUDA allows whatever their streams.
#include "runtime/kernel/launch.h"

#include "runtime/memory/pool.h"
#include "runtime/memory/transfer.h"

// CUDA starts children while their parent runs, so its limit on pending launches is seldom met.
#define QUEUE_BYTES_FOR_EACH_PENDING (8 * KIB)
#define MOST_QUEUE_BYTES (1024 * MIB)
enum { MOST_BLIND_ROUNDS = 16 };

typedef struct Child {
    struct Child *next;
    Launch launch;
    uint64_t kernel; // as it was queued
    _Alignas(LAUNCH_ALIGNMENT) unsigned char parameters[];
} Child;

typedef struct {
    Stream *stream;
    void *queue;
    unsigned capacity;
    Child *waiting;
} Family;

static Status send(Stream *stream, void *to, const void *from, size_t size) {
    Copy copy = copy_of_bytes(to, from, size, cudaMemcpyHostToDevice);
    return copy_run(stream, &copy, TRANSFER_ASYNC);
}

static Status fetch(Stream *stream, void *to, const void *from, size_t size) {
    Copy copy = copy_of_bytes(to, from, size, cudaMemcpyDeviceToHost);
    TRY(copy_run(stream, &copy, TRANSFER_BLOCKING));
    TRY(stream_wait(stream));
    return stream->device->fault;
}

// A round does nothing once the threads have ended, so more and more are queued between looks.
static Status repeat(Stream *stream, const Launch *launch, RoundMemory memory, GridState header,
                     size_t size) {
    Fill zeros = {
        .to = {(Address)memory.grid_state, size, size}, .extent = {size, 1, 1}, .element_bytes = 1};
    TRY(fill_run(stream, &zeros, TRANSFER_ASYNC));
    GridState seen = {.is_pending = true};
    for (size_t rounds = 2; seen.is_pending; rounds = smaller(2 * rounds, MOST_BLIND_ROUNDS)) {
        for (size_t i = 0; i < rounds; i++) {
            if (i == 0 || i == rounds - 1)
                TRY(send(stream, memory.grid_state, &header, sizeof header));
            TRY(launch_round(stream, launch, memory));
        }
        TRY(fetch(stream, &seen, memory.grid_state, sizeof seen));
    }
    return cudaSuccess;
}

static Status run_grid(Family *family, const Launch *launch, const ImageKernel *kernel) {
    Stream *stream = family->stream;
    RoundMemory memory = {.launch_queue = family->queue};
    if (!(kernel->flags & KERNEL_SYNCS_GRID)) return launch_round(stream, launch, memory);
    dim3 grid = launch->grid, block = launch->block;
    GridState header = {.shared_bytes =
                            (unsigned)round_up(kernel->shared_bytes + launch->dynamic_bytes, 16)};
    size_t size, block_bytes = (size_t)block.x * block.y * block.z * kernel->grid_state_bytes +
                               header.shared_bytes;
    if (__builtin_mul_overflow((size_t)grid.x * grid.y * grid.z, block_bytes, &size))
        return cudaErrorCooperativeLaunchTooLarge;
    size += sizeof header;
    TRY(pool_allocate(NULL, stream->handle, size, &memory.grid_state));
    Status status = repeat(stream, launch, memory, header, size);
    Status freed = pool_free(stream->handle, memory.grid_state);
    return status ? status : freed;
}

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

// The new children go ahead of all that were waiting.
static Status adopt(Family *family, const Module *module, const unsigned char *records,
                    size_t size) {
    Child **place = &family->waiting;
    for (unsigned is_tail = 0; is_tail < 2; is_tail++) {
        const QueuedLaunch *queued;
        for (size_t at = 0; at + sizeof *queued <= size; at += queued->size) {
            queued = (const QueuedLaunch *)(records + at);
            if (queued->size < sizeof *queued || queued->size > size - at ||
                queued->size % LAUNCH_ALIGNMENT)
                return cudaErrorLaunchFailure;
            if (!queued->kernel || queued->is_tail != is_tail) continue;
            TRY(add_child(place, module, queued));
            place = &(*place)->next;
        }
    }
    return cudaSuccess;
}

static Status collect_children(Family *family, const Launch *launch) {
    LaunchQueue queue;
    TRY(fetch(family->stream, &queue, family->queue, sizeof queue));
    if (queue.used == 0) return cudaSuccess;
    if (queue.used > family->capacity) {
        complain("a kernel made too many launches; raise cudaLimitDevRuntimePendingLaunchCount");
        return cudaErrorLaunchPendingCountExceeded;
    }
    unsigned char *records = malloc(queue.used);
    if (!records) return cudaErrorMemoryAllocation;
    Function *function;
    Status status = fetch(family->stream, records, (LaunchQueue *)family->queue + 1, queue.used);
    if (!status) status = function_resolve(launch->function, &function);
    if (!status) status = adopt(family, function->module, records, queue.used);
    free(records);
    return status;
}

static Status run_member(Family *family, const Launch *launch) {
    Function *function;
    TRY(launch_check(launch));
    TRY(function_resolve(launch->function, &function));
    ImageKernel kernel = *function->kernel;
    if (!(kernel.flags & KERNEL_LAUNCHES)) return run_grid(family, launch, &kernel);
    Stream *stream = family->stream;
    if (!family->queue) {
        size_t pending = stream->device->limits[cudaLimitDevRuntimePendingLaunchCount];
        family->capacity =
            (unsigned)smaller(pending * QUEUE_BYTES_FOR_EACH_PENDING, MOST_QUEUE_BYTES);
        TRY(pool_allocate(NULL, stream->handle, sizeof(LaunchQueue) + family->capacity,
                          &family->queue));
    }
    TRY(send(stream, family->queue, &(LaunchQueue){.capacity = family->capacity},
             sizeof(LaunchQueue)));
    TRY(run_grid(family, launch, &kernel));
    return collect_children(family, launch);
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

Status launch_in_rounds(Stream *stream, const Launch *launch) {
    Family family = {.stream = stream};
    Status status = run_member(&family, launch);
    while (family.waiting) {
        Child *child = family.waiting;
        family.waiting = child->next;
        if (!status)
            status = is_transfer(child->kernel) ? run_transfer(stream, child)
                                                : run_member(&family, &child->launch);
        free(child);
    }
    Status freed = family.queue ? pool_free(stream->handle, family.queue) : cudaSuccess;
    return status ? status : freed;
}
