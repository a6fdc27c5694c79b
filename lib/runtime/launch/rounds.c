// Runs a grid in rounds, waiting for each to learn whether there is another. There are two reasons
// for one: the threads have stopped at grid.sync(), or some blocks have paused (image/pauses.h).
//
// Most kernels that wait, such as a scan, wait only for earlier blocks, and so blocks first run in
// order and seldom pause. After a round in which none has ended, they all take short turns.
#include "runtime/launch/rounds.h"

#include <unistd.h>

#include "runtime/base/settings.h"
#include "runtime/base/trace.h"
#include "runtime/build/program.h"
#include "runtime/plan/occupancy.h"
#include "runtime/queue/stuck.h"
#include "runtime/queue/worker.h"
#include "runtime/report/report.h"
#include "runtime/transfer/pool.h"
#include "runtime/transfer/transfer.h"

#define MOST_OPTIONAL_PAUSE_BYTES (64 * MIB)
// At exit: for a grid between two rounds, and for one that is running, or perhaps still being
// built.
#define EXIT_NANOSECONDS 2000000000
#define LAST_EXIT_NANOSECONDS 10000000000
enum { EXIT_POLL_MICROSECONDS = 500 };
enum { FIRST_BLIND_ROUNDS = 2, FEW_ROUNDS = 16, SLOW_GROWTH = 8, MOST_BLIND_ROUNDS = 256 };
// In turns: for blocks that are more than run at once, for those that are not, and for a grid that
// is too large to be resident under CUDA, where a block may wait for a long line of earlier ones.
enum { SHORT_PATIENCE = 64, USUAL_PATIENCE = 1 << 13, LONG_PATIENCE = 1 << 20 };
enum { MOST_PAUSING_BLOCKS = 1000000 }; // the caller would wait for the copy of more words
enum { SCHEDULER_BYTES = 64 };          // more than it keeps for each thread

static uint64_t deadline;

// Unlocks.
static void outwait_polling(Device *device, uint64_t end) {
    while (!device->is_abandoned && streams_may_be_polling(device)) {
        Stream *stream = FIRST(device->active, Stream, active);
        cl_event mark;
        if (stream_mark(stream, &mark)) return;
        Status status = command_status(device, mark);
        if (!status) {
            stream_reached(stream, stream->marked);
            continue;
        }
        if (status != cudaErrorNotReady) return;
        if (host_clock() > end) {
            device_fail(device, cudaErrorCudartUnloading);
            streams_abandon(device);
        }
        runtime_unlock();
        usleep(EXIT_POLL_MICROSECONDS);
        runtime_lock();
    }
}

void grids_drain_at_exit(void) {
    uint64_t now = host_clock();
    deadline = now + EXIT_NANOSECONDS;
    for (int i = 0; i < device_count; i++)
        outwait_polling(&devices[i], now + LAST_EXIT_NANOSECONDS);
    streams_drain_all();
    deadline = 0;
}

// Where the host can use device addresses, that saves a command for each transfer.
static bool is_shared(const Stream *stream) { return stream->device->memory->shares_host; }

Status grid_send(Stream *stream, void *to, const void *from, size_t size) {
    if (is_shared(stream) && stream->finished == stream->position) {
        memcpy(to, from, size);
        return cudaSuccess;
    }
    Copy copy = copy_of_bytes(to, from, size, cudaMemcpyHostToDevice);
    return copy_run(stream, &copy, TRANSFER_ASYNC);
}

Status grid_fetch(Stream *stream, void *to, const void *from, size_t size) {
    Copy copy = copy_of_bytes(to, from, size, cudaMemcpyDeviceToHost);
    if (!is_shared(stream)) TRY(copy_run(stream, &copy, TRANSFER_BLOCKING));
    TRY(stream_wait(stream));
    if (is_shared(stream)) memcpy(to, from, size);
    return deadline && host_clock() > deadline ? cudaErrorCudartUnloading : stream->device->fault;
}

static Status prepare_state(Stream *stream, Grid *grid, const ImageKernel *kernel) {
    const Launch *launch = &grid->launch;
    grid->state.shared_bytes = (unsigned)round_up(kernel->shared_bytes + launch->dynamic_bytes, 16);
    size_t size, block_bytes =
                     volume_of(launch->block) * kernel->grid_state_bytes + grid->state.shared_bytes;
    if (__builtin_mul_overflow(volume_of(launch->grid), block_bytes, &size))
        return cudaErrorCooperativeLaunchTooLarge;
    size += sizeof grid->state;
    TRY(pool_allocate(NULL, stream, size, &grid->memory.grid_state));
    Fill zeros = {.to = {(Address)grid->memory.grid_state, size, size},
                  .extent = {size, 1, 1},
                  .element_bytes = 1};
    return fill_run(stream, &zeros, TRANSFER_ASYNC);
}

// Enough for any of the kernel's lanes forms, whose arrays may be padded to twice their size.
static size_t record_bytes_of(const ImageKernel *kernel, const Device *device, size_t threads,
                              size_t shared_bytes) {
    size_t each = 0;
    for (size_t i = 0; i < kernel->form_count; i++)
        if (kernel->forms[i].kind == FORM_LANES) each = larger(each, kernel->forms[i].state_bytes);
    each = 2 * each + SCHEDULER_BYTES;
    if (kernel->flags & KERNEL_USES_STACK) each += STACK_SCALE * device->limits[cudaLimitStackSize];
    return round_up(shared_bytes, 16) + round_up(threads, WARP_SIZE) * round_up(each, 16);
}

static void take_turns(const Grid *grid, const Device *device, PausedGrid *paused) {
    paused->takes_turns = true;
    paused->patience = grid->blocks > device_sure_blocks(device) ? SHORT_PATIENCE : USUAL_PATIENCE;
}

// Pausing costs a host step, which is much to a small scan. So the legacy stream, beside which
// little runs, may have grids that never pause if they leave one of the device's threads free.
static bool may_keep_threads(const Stream *stream, size_t blocks) {
    return stream == stream->device->legacy && blocks < device_sure_blocks(stream->device);
}

// Whether the kernel may be waiting for another stream's command, which the driver would start only
// when the kernel has ended.
static bool may_hold_up_its_answer(const ImageKernel *kernel, const Device *device) {
    if (!device->info.queues_take_turns || device->streams.first == device->streams.last)
        return false;
    for (const ImageForm *form = kernel->forms; form < kernel->forms + kernel->form_count; form++)
        for (size_t i = 0; i < form->argument_count; i++)
            if (form->arguments[i].flags & ARGUMENT_AWAITED) return true;
    return false;
}

// Pausing takes the lanes form, which a CPU uses anyway. Elsewhere it is a last resort.
static Status prepare_pauses(Stream *stream, Grid *grid, const Function *function) {
    Device *device = stream->device;
    const ImageKernel *kernel = function->kernel;
    const Launch *launch = &grid->launch;
    size_t blocks = volume_of(launch->grid), threads = volume_of(launch->block);
    bool is_resident = launch_may_be_resident(function, device, launch);
    bool fills_units = device->info.units > 1 && blocks % device->info.units == 0;
    bool expects_it = is_resident && (launch->is_cooperative ||
                                      (fills_units && !(kernel->flags & KERNEL_LOOKS_BACK)));
    if (expects_it && device->info.has_multiprocessors)
        grid->memory.resident_threads = launch_resident_threads(device, launch);
    bool must = grid->has_company || (expects_it && blocks > device_sure_blocks(device)) ||
                may_hold_up_its_answer(kernel, device);
    size_t shared_bytes = kernel->shared_bytes;
    if (kernel->flags & KERNEL_DYNAMIC_SHARED) shared_bytes += launch->dynamic_bytes;
    size_t record_bytes = record_bytes_of(kernel, device, threads, shared_bytes);
    // Without a worker, the caller would be held up by a kernel that may be waiting for it.
    bool is_free = suits_lane_loops(device) && !device->info.inline_steps &&
                   (!settings()->form || strcmp(settings()->form, "lanes") == 0);
    if (!(is_free || must) || blocks > MOST_PAUSING_BLOCKS || record_bytes > UINT32_MAX)
        return cudaSuccess;
    // A block that has paused still has its %smid, which a block that starts would wait for.
    if (kernel->flags & KERNEL_READS_SMID && !launch->is_cooperative && blocks > device->info.units)
        return cudaSuccess;
    if (!must && may_keep_threads(stream, blocks)) return cudaSuccess;

    size_t records_offset = round_up(sizeof(PausedGrid) + blocks * sizeof(uint32_t), 16);
    size_t records =
        is_resident ? blocks : smaller(blocks, MOST_OPTIONAL_PAUSE_BYTES / record_bytes);
    grid->blocks = (uint32_t)blocks;
    grid->paused = (PausedGrid){.patience = is_resident ? USUAL_PATIENCE : LONG_PATIENCE,
                                .shared_bytes = (uint32_t)shared_bytes,
                                .records_offset = (uint32_t)records_offset,
                                .record_bytes = (uint32_t)record_bytes,
                                .record_count = (uint32_t)records};
    if (launch->is_cooperative || !is_free) take_turns(grid, device, &grid->paused);
    Status status =
        pool_allocate(NULL, stream, records_offset + records * record_bytes, &grid->memory.pauses);
    return status == cudaErrorMemoryAllocation && !must ? cudaSuccess : status;
}

static Status clear_pauses(Stream *stream, const Grid *grid) {
    PausedGrid *start = calloc(1, grid->paused.records_offset);
    if (!start) return cudaErrorMemoryAllocation;
    *start = grid->paused;
    Status status = grid_send(stream, grid->memory.pauses, start, start->records_offset);
    free(start);
    return status;
}

// A round does nothing once the threads have ended, so several are queued between two looks. That
// can't be done if a round may end with some blocks paused, short of the barrier.
static Status queue_rounds(Stream *stream, Grid *grid, size_t count) {
    grid->unfinished = grid->blocks;
    RoundMemory memory = grid->memory;
    if (memory.pauses) TRY(clear_pauses(stream, grid));
    if (memory.pauses || !memory.grid_state) count = 1;
    grid->rounds += count;
    for (size_t i = 0; i < count; i++) {
        if (memory.grid_state && (i == 0 || i == count - 1))
            TRY(grid_send(stream, memory.grid_state, &grid->state, sizeof grid->state));
        TRY(launch_round(stream, &grid->launch, memory));
    }
    return cudaSuccess;
}

// A GPU's driver may load no kernel while this one runs, and another stream
// may have to stop it with a fill or a copy that is a kernel of ours. Unlocks.
static Status prepare_other_streams(Device *device) {
    if (!device->info.is_gpu || device->streams.first == device->streams.last) return cudaSuccess;
    TRY(helper_prepare(device, HELPER_FILL));
    return helper_prepare(device, HELPER_COPY);
}

Status grid_start(Stream *stream, Grid *grid) {
    Function *function;
    TRY(probe_loop_limit(stream->device));
    probe_units(stream->device);
    TRY(launch_check(&grid->launch));
    TRY(function_resolve(grid->launch.function, &function));
    if (function->kernel->flags & KERNEL_WAITS &&
        launch_may_be_resident(function, stream->device, &grid->launch))
        TRY(prepare_other_streams(stream->device));
    TRY(function_resolve(grid->launch.function, &function));
    ImageKernel kernel = *function->kernel;
    if (kernel.flags & KERNEL_WAITS) TRY(prepare_pauses(stream, grid, function));
    if (kernel.flags & KERNEL_SYNCS_GRID) TRY(prepare_state(stream, grid, &kernel));
    return queue_rounds(stream, grid, FIRST_BLIND_ROUNDS);
}

static Status resume_paused(Stream *stream, Grid *grid) {
    for (;;) {
        PausedGrid seen, next = grid->paused;
        TRY(grid_fetch(stream, &seen, grid->memory.pauses, sizeof seen));
        bool is_stalled = seen.unfinished == grid->unfinished;
        grid->unfinished = seen.unfinished;
        if (!seen.unfinished) return cudaSuccess;
        if (is_stalled) {
            // Under CUDA a failure ends every kernel, and this grid may be waiting for that one.
            TRY(streams_report_failures(stream->device));
            take_turns(grid, stream->device, &next);
        }
        TRY(grid_send(stream, grid->memory.pauses, &next, sizeof next));
        TRY(launch_round(stream, &grid->launch, grid->memory));
        if (is_stalled && grid->has_company) return cudaSuccess;
    }
}

// A look costs as much as ten rounds, and a round after the end as much as one. So a kernel first
// gets the rounds that its last launch was seen to outlast, and then batches that grow slowly.
static size_t next_batch(const Grid *grid, size_t expected) {
    size_t beyond = grid->rounds - smaller(grid->rounds, expected);
    size_t count = grid->rounds < expected
                       ? expected - grid->rounds
                       : larger(smaller(beyond, FEW_ROUNDS), beyond / SLOW_GROWTH);
    return smaller(larger(count, FIRST_BLIND_ROUNDS), MOST_BLIND_ROUNDS);
}

Status grid_advance(Stream *stream, Grid *grid, bool *has_ended) {
    Function *function;
    for (size_t outlasted = 0;;) {
        GridState seen = {0};
        if (grid->memory.pauses) {
            TRY(resume_paused(stream, grid));
            if (grid->unfinished) return cudaSuccess;
        }
        if (grid->memory.grid_state)
            TRY(grid_fetch(stream, &seen, grid->memory.grid_state, sizeof seen));
        TRY(function_resolve(grid->launch.function, &function));
        *has_ended = !seen.is_pending;
        if (*has_ended) {
            function->rounds = outlasted;
            return cudaSuccess;
        }
        outlasted = grid->rounds;
        TRY(queue_rounds(stream, grid, next_batch(grid, function->rounds)));
    }
}

Status grid_release(Stream *stream, const Grid *grid) {
    if (!grid_has_rounds(grid)) return cudaSuccess;
    Status status = pool_free(stream, grid->memory.grid_state);
    Status freed = pool_free(stream, grid->memory.pauses);
    return status ? status : freed;
}
