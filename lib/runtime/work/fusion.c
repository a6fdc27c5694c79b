// Finds runs of nodes that can be fused, and writes their tables of steps. A table is written
// afresh at each launch, from the nodes' prepared launches, and is sent to the device only if it
// has changed. So nothing has to be told when a node or memory changes. The launches of one
// executable never overlap, so a table can be replaced in stream order.
#include "runtime/work/fusion.h"

#include "runtime/launch/prepared.h"
#include "runtime/memory/twins.h"
#include "runtime/queue/stop.h"
#include "runtime/tune/fused.h"
#include "runtime/tune/specialise.h"
#include "util/vector.h"

// The most steps keep a fused kernel well under a watchdog's patience.
enum { FEWEST_STEPS = 3, MOST_STEPS = 1024, MOST_SHARED_BYTES = 16 << 10 };
enum { LONE_GROUP_BLOCKS = 2 };     // in an average step
enum { LAUNCH_NANOSECONDS = 3000 }; // the least that the host takes over one

// What the first node of a run keeps.
struct FusedRun {
    const Function *function;
    Replay replay;
    GraphMemory table;
    size_t table_bytes;
    uint64_t *words; // that the table holds
    size_t count;
};

typedef struct {
    Candidate candidate;
    const Function *first;
    const Slab *slab;
    Address common;
    size_t blocks, widest; // in all its steps, and in one
    size_t shared_bytes;
    VECTOR(uint64_t) words;
} Run;

// A node has a prepared launch of its own once it has been replayed.
static bool is_small_launch(const Node *node, const Device *device) {
    const Operation *operation = &node->operation;
    return operation->kind == OPERATION_LAUNCH && !node->is_disabled &&
           operation->device == device && operation->launch.replay->prepared &&
           volume_of(operation->launch.grid) <= smaller(device->info.fused_blocks, UINT16_MAX);
}

// A pointer that is null is passed as one that leads nowhere.
static bool shares_slab(Run *run, const Function *function, const PreparedLaunch *prepared) {
    for (size_t i = 0; i < function->pointer_count; i++) {
        const ResolvedPointer *pointer = &prepared->pointers[i];
        if (!pointer->address) continue;
        if (!pointer->slab || !pointer->slab->buffer || (run->slab && run->slab != pointer->slab))
            return false;
        if (!run->slab) run->common = pointer->address;
        run->slab = pointer->slab;
    }
    return true;
}

// Gives the kernel's number among the members, or MOST_MEMBERS if it can't be one.
static size_t admit(Run *run, const Function *function, const Variant *variant) {
    Members *members = &run->candidate.members;
    if (run->first && (function->module != run->first->module ||
                       (function->kernel->flags ^ run->first->kernel->flags) & KERNEL_FLUSHES))
        return MOST_MEMBERS;
    size_t number = 0;
    while (number < members->count && members->items[number].form != variant->recipe.form) number++;
    if (number == members->count && number < MOST_MEMBERS) {
        members->items[members->count].function = function->handle;
        members->items[members->count++].form = variant->recipe.form;
    }
    if (!run->first) run->first = function;
    return number;
}

static Status add_zeros(Run *run, size_t bytes) {
    for (; bytes; bytes -= sizeof(uint64_t))
        if (!TRY_PUSH(run->words, 0)) return cudaErrorMemoryAllocation;
    return cudaSuccess;
}

static Status write_step(Run *run, size_t member, const Function *function, Device *device,
                         const Launch *launch) {
    const Variant *variant = launch->replay->prepared->plan.variant;
    size_t start = run->words.count;
    TRY(add_zeros(run, sizeof(StepHead)));
    for (size_t i = 0; i < variant->parameter_bindings; i++) {
        const ImageArgument *argument = variant->bindings[i].argument;
        Address word = 0;
        if (argument->kind == ARGUMENT_BUFFER) continue;
        if (argument->kind == ARGUMENT_VALUE)
            copy_parameter(&word, launch->parameters + argument->index, argument->size);
        else
            TRY(argument_address(function, device, launch, argument, &word));
        if (argument->kind == ARGUMENT_OFFSET) word = word ? word - run->common : FAR_OFFSET;
        if (!TRY_PUSH(run->words, word)) return cudaErrorMemoryAllocation;
    }
    dim3 grid = launch->grid;
    run->blocks += volume_of(grid);
    StepHead head = {(uint32_t)run->blocks,
                     (uint16_t)member,
                     (uint16_t)(run->words.count - start),
                     {(uint16_t)grid.x, (uint16_t)grid.y, (uint16_t)grid.z}};
    memcpy(&run->words.items[start], &head, sizeof head);
    return cudaSuccess;
}

// Adds a step to the run, if the launch can be one. Unlocks.
static Status try_step(Run *run, Device *device, const Launch *launch) {
    Candidate *candidate = &run->candidate;
    PreparedLaunch *prepared = launch->replay->prepared;
    Function *function;
    if (candidate->steps && memcmp(&candidate->block, &launch->block, sizeof(dim3)) != 0)
        return cudaSuccess;
    TRY(launch_check(launch));
    TRY(function_resolve(launch->function, &function));
    TRY(prepared_update(prepared, function, device, launch, false, 0));
    const Plan *plan = &prepared->plan;
    if (!plan->variant->can_fuse || !fused_may_gain(plan->variant) || plan->roams ||
        plan->shared_bytes > MOST_SHARED_BYTES || !shares_slab(run, function, prepared))
        return cudaSuccess;
    size_t member = admit(run, function, plan->variant);
    if (member == MOST_MEMBERS) return cudaSuccess;
    TRY(write_step(run, member, function, device, launch));
    run->shared_bytes = larger(run->shared_bytes, plan->shared_bytes);
    candidate->block = launch->block;
    run->widest = larger(run->widest, volume_of(launch->grid));
    candidate->has_wide_steps = run->widest > 1;
    candidate->time += larger(specialise_expected_time(plan->variant), LAUNCH_NANOSECONDS);
    candidate->steps++;
    return cudaSuccess;
}

static void drop_table(FusedRun *kept) {
    if (kept->table_bytes) graph_memory_drop(&kept->table);
    kept->table_bytes = kept->count = 0;
}

// Takes over the run's words. Unlocks.
static Status send_table(Stream *stream, FusedRun *kept, Run *run) {
    size_t bytes = run->words.count * sizeof(uint64_t);
    const Allocation *table = kept->table_bytes ? graph_memory_find(&kept->table) : NULL;
    if (!table || table->device != stream->device || bytes > kept->table_bytes) {
        drop_table(kept);
        TRY(graph_memory_create(stream->device, bytes, &kept->table));
        graph_memory_find(&kept->table)->kind = ALLOCATION_INTERNAL;
        kept->table_bytes = bytes;
    }
    if (kept->count == run->words.count && !memcmp(kept->words, run->words.items, bytes))
        return cudaSuccess;
    kept->count = 0;
    Copy copy =
        copy_of_bytes((void *)kept->table.address, run->words.items, bytes, cudaMemcpyHostToDevice);
    TRY(copy_run(stream, &copy, TRANSFER_ASYNC));
    free(kept->words);
    kept->words = run->words.items;
    kept->count = run->words.count;
    run->words.items = NULL;
    return cudaSuccess;
}

// On an H100, a step costs 1.5 µs if groups wait for each other, and otherwise about a third of
// that for each block. With twice the groups, those of the next step are already waiting.
static uint32_t count_groups(const Run *run, const DeviceInfo *info) {
    if (run->blocks <= LONE_GROUP_BLOCKS * run->candidate.steps || !fuses_across_groups(info))
        return 1;
    return (uint32_t)(2 * smaller(run->widest, info->units));
}

// False if there is no room for it, and the nodes must run apart. Unlocks.
static bool provide_table(Stream *stream, Node *first, Run *run) {
    if (!first->fused) first->fused = calloc(1, sizeof(FusedRun));
    return first->fused && !send_table(stream, first->fused, run);
}

// Unlocks.
static Status launch_fused(Stream *stream, FusedRun *kept, const Run *run,
                           const Function *function) {
    if (kept->function != function) {
        free(kept->replay.prepared);
        kept->replay = (Replay){0};
        kept->function = function;
    }
    FusedParameters parameters = {run->slab ? run->common : kept->table.address,
                                  kept->table.address, (uint32_t)run->blocks,
                                  count_groups(run, &stream->device->info)};
    return launch_run(stream, &(Launch){.function = function->handle,
                                        .grid = {parameters.groups, 1, 1},
                                        .block = run->candidate.block,
                                        .dynamic_bytes = run->shared_bytes,
                                        .parameters = (const unsigned char *)&parameters,
                                        .replay = &kept->replay});
}

// Unlocks.
static Status gather(Run *run, Device *device, Node *const *nodes, size_t count) {
    TRY(add_zeros(run, sizeof(BlockCounts)));
    for (size_t i = 0; i < count && run->candidate.steps == i && is_small_launch(nodes[i], device);
         i++)
        TRY(try_step(run, device, &nodes[i]->operation.launch));
    return cudaSuccess;
}

// The mappings of one piece of memory are made to agree only between launches.
static bool may_start_run(const Stream *stream, Node *const *nodes, size_t count) {
    for (size_t i = 0; i < FEWEST_STEPS; i++)
        if (i == count || !is_small_launch(nodes[i], stream->device)) return false;
    return !twins_exist() && !stream_may_stop_next(stream);
}

Status fusion_run(Stream *stream, Node *const *nodes, size_t count, size_t *queued) {
    *queued = 1;
    if (!may_start_run(stream, nodes, count)) return node_run(stream, nodes[0]);
    Run run = {0};
    Status status = gather(&run, stream->device, nodes, smaller(count, MOST_STEPS));
    *queued = larger(run.candidate.steps, 1);
    const Function *function =
        !status && *queued >= FEWEST_STEPS ? fused_choose(stream->device, &run.candidate) : NULL;
    bool fuses = function && provide_table(stream, nodes[0], &run);
    if (fuses) status = launch_fused(stream, nodes[0]->fused, &run, function);
    for (size_t i = 0; !fuses && !status && i < *queued; i++) status = node_run(stream, nodes[i]);
    free(run.words.items);
    return status;
}

void fusion_release(FusedRun *run) {
    if (!run) return;
    drop_table(run);
    free(run->replay.prepared);
    free(run->words);
    free(run);
}
