// Carves allocations from slabs. Free blocks wait in bins by size, four bins to each power of two,
// and merge with their neighbours. Blocks in use are in a search tree by address. An empty slab is
// released, except that one is kept so that a loop which allocates and frees makes no OpenCL call.
// Each arena (memory.h) has its own bins.
//
// For checked kernels, allocations lie further apart, and a freed one is not used again at once.
#include <search.h>

#include "runtime/memory/wide.h"
#include "runtime/queue/worker.h"

enum { BLOCKS_TRIED_IN_OWN_BIN = 16, SPARE_SHARE = 16 };
#define WIDEST_GAP (64 * KIB)
#define MOST_HELD_BACK (64 * MIB)

bool memory_is_checked;

static size_t bin_of(size_t span) {
    size_t top = 63 - (size_t)__builtin_clzl(span);
    return 4 * top + (span >> (top - 2) & 3);
}

static int compare(const void *left, const void *right) {
    const Allocation *a = left, *b = right;
    return range_compare(a->address, a->span, b->address, b->span);
}

bool memory_list(Allocation *allocation) {
    return tsearch(allocation, &allocation->device->memory->allocations, compare);
}

void memory_unlist(const Allocation *allocation) {
    tdelete(allocation, &allocation->device->memory->allocations, compare);
}

static Arena *arena_of(const Allocation *block) {
    return &block->device->memory->arenas[block->slab->arena];
}

// A wide block serves only the allocation that it was made for.
static void add_to_bin(Allocation *block) {
    if (block->slab->wide_size) return;
    list_append(&arena_of(block)->bins[bin_of(block->span)], &block->bin);
}

static Allocation *find_free(Arena *arena, size_t span) {
    size_t own = bin_of(span), tried = 0;
    FOR_EACH(Allocation, block, arena->bins[own], bin) {
        if (block->span >= span) return block;
        if (++tried == BLOCKS_TRIED_IN_OWN_BIN) break;
    }
    for (size_t bin = own + 1; bin < BIN_COUNT; bin++)
        if (arena->bins[bin].first) return FIRST(arena->bins[bin], Allocation, bin);
    return NULL;
}

static void destroy_slab(Device *device, Slab *slab) {
    if (slab->wide_size)
        wide_destroy(device, slab);
    else
        slab_destroy(device, slab);
}

void memory_release_empty(Device *device) {
    Memory *memory = device->memory;
    for (Slab *slab = memory->slabs; slab < slabs_end(memory); slab++) {
        if (!slab->empty || slab == memory->arenas[slab->arena].spare || slab_is_held(device, slab))
            continue;
        list_remove(&slab->empty->bin);
        free(slab->empty);
        destroy_slab(device, slab);
    }
}

void memory_release_spare(Device *device, ArenaKind arena) {
    device->memory->arenas[arena].spare = NULL;
    memory_release_empty(device);
}

bool memory_holds_room(const Device *device) {
    const Memory *memory = device->memory;
    for (const Slab *slab = memory->slabs + 1; slab < slabs_end(memory); slab++)
        if (slab->empty && slab_is_held(device, slab)) return true;
    return false;
}

static Status add_first_block(Device *device, Slab *slab, Allocation **block) {
    *block = slab->empty = malloc(sizeof **block);
    if (!*block) {
        destroy_slab(device, slab);
        return cudaErrorMemoryAllocation;
    }
    **block = (Allocation){.address = slab->address + slab->margin,
                           .span = larger(slab->size, slab->wide_size) - 2 * slab->margin,
                           .device = device,
                           .slab = slab};
    add_to_bin(*block);
    return cudaSuccess;
}

static Status add_slab(Device *device, ArenaKind arena, size_t size, bool is_wide,
                       Allocation **block) {
    Slab *slab = NULL;
    if (arena == ARENA_DEVICE) TRY(slab_create_anchor(device, &slab));
    if (slab) TRY(add_first_block(device, slab, block));
    if (slab && (*block)->span > size) return cudaSuccess;
    memory_release_spare(device, arena);
    TRY(is_wide ? wide_create(device, size, &slab) : slab_create(device, arena, size, &slab));
    return add_first_block(device, slab, block);
}

// If the host has no memory for the rest's record, the block just stays larger than it need be.
static void split(Allocation *block, size_t span) {
    Allocation *rest = block->span > span ? malloc(sizeof *rest) : NULL;
    if (!rest) return;
    *rest = (Allocation){.address = block->address + span,
                         .span = block->span - span,
                         .device = block->device,
                         .slab = block->slab,
                         .before = block,
                         .after = block->after};
    if (block->after) block->after->before = rest;
    block->after = rest;
    block->span = span;
    add_to_bin(rest);
}

static void absorb_next(Allocation *block) {
    Allocation *next = block->after;
    list_remove(&block->bin);
    list_remove(&next->bin);
    block->span += next->span;
    block->after = next->after;
    if (next->after) next->after->before = block;
    free(next);
}

static void recycle(Allocation *allocation) {
    Device *device = allocation->device;
    Memory *memory = device->memory;
    memory_unlist(allocation);
    allocation->kind = ALLOCATION_FREE;
    allocation->pool = NULL;
    Allocation *block = allocation;
    if (block->after && block->after->kind == ALLOCATION_FREE) absorb_next(block);
    if (block->before && block->before->kind == ALLOCATION_FREE) absorb_next(block = block->before);
    add_to_bin(block);
    if (block->before || block->after) return;
    Slab *slab = block->slab;
    slab->empty = block;
    if (slab == arena_of(block)->spare || (memory->addressing && slab == memory->slabs)) return;
    if (!memory->separate && !slab->wide_size &&
        block->span <= device->info.memory_bytes / SPARE_SHARE)
        arena_of(block)->spare = slab;
    memory_release_empty(device);
}

// Small blocks count for more than their size, which keeps the list short.
static size_t weight_of(const Allocation *allocation) {
    return larger(allocation->span, WIDEST_GAP);
}

static void recycle_oldest(Memory *memory) {
    Allocation *oldest = POP(memory->held_back, Allocation, bin);
    memory->held_back_bytes -= weight_of(oldest);
    recycle(oldest);
}

void memory_release(Allocation *allocation) {
    Memory *memory = allocation->device->memory;
    if (allocation->slab->arena == ARENA_DEVICE) memory->used_bytes -= allocation->span;
    if (!memory_is_checked || memory->separate) {
        recycle(allocation);
        return;
    }
    while (memory->held_back_bytes > MOST_HELD_BACK) recycle_oldest(memory);
    allocation->kind = ALLOCATION_HELD_BACK;
    memory->held_back_bytes += weight_of(allocation);
    list_append(&memory->held_back, &allocation->bin);
}

// The runtime's own memory is used through single buffers.
bool memory_may_hold(const Device *device, size_t size, AllocationKind kind) {
    const Memory *memory = device->memory;
    return size <= memory->slab_limit || (memory->addressing && kind != ALLOCATION_INTERNAL);
}

// A request for a block.
typedef struct {
    ArenaKind arena;
    AllocationKind kind;
    size_t size, span;
} Wanted;

static Status find_block(Device *device, const Wanted *wanted, Allocation **block) {
    Memory *memory = device->memory;
    size_t size = wanted->size;
    if (wanted->arena == ARENA_DEVICE && memory->used_bytes + size > device->info.memory_bytes)
        return cudaErrorMemoryAllocation;
    if ((*block = find_free(&memory->arenas[wanted->arena], wanted->span))) return cudaSuccess;
    bool is_wide = size > memory->slab_limit && memory_may_hold(device, size, wanted->kind);
    return add_slab(device, wanted->arena, size, is_wide, block);
}

static Status find_room(Device *device, const Wanted *wanted, Allocation **block) {
    Memory *memory = device->memory;
    Status status = find_block(device, wanted, block);
    if (wanted->arena == ARENA_HOST || !memory_may_hold(device, wanted->size, wanted->kind))
        return status;
    while (status && lifecycle->trim_mirrors(device, wanted->size))
        status = find_block(device, wanted, block);
    if (!status || !memory->held_back.first) return status;
    while (memory->held_back.first) recycle_oldest(memory);
    return find_room(device, wanted, block);
}

static Status allocate(Device *device, ArenaKind arena, size_t size, AllocationKind kind,
                       Allocation **allocation) {
    Memory *memory = device->memory;
    size = larger(size, 1);
    // The gap tells a pointer to the end of one allocation from a pointer to the next.
    size_t gap = memory_is_checked ? ALLOCATION_ALIGNMENT + smaller(size, WIDEST_GAP) : 1;
    size_t span = round_up(size + gap, ALLOCATION_ALIGNMENT);
    Allocation *block;
    TRY(find_room(device, &(Wanted){arena, kind, size, span}, &block));
    block->slab->empty = NULL;
    list_remove(&block->bin);
    if (!block->slab->wide_size) split(block, span);
    block->size = size;
    block->kind = kind;
    block->id = memory_next_id();
    block->context = NULL;
    if (!memory_list(block)) {
        recycle(block);
        return cudaErrorMemoryAllocation;
    }
    if (arena == ARENA_DEVICE) memory->used_bytes += block->span;
    *allocation = block;
    return cudaSuccess;
}

Status memory_allocate(Device *device, size_t size, AllocationKind kind, Allocation **allocation) {
    if (size > device->info.memory_bytes) return cudaErrorMemoryAllocation;
    return allocate(device, ARENA_DEVICE, size, kind, allocation);
}

Status memory_allocate_host(Device *device, size_t size, Allocation **allocation) {
    if (size > device->memory->slab_limit) return cudaErrorMemoryAllocation;
    return allocate(device, ARENA_HOST, size, ALLOCATION_INTERNAL, allocation);
}

uint64_t memory_next_id(void) {
    static uint64_t last;
    return ++last;
}

Device *memory_device_at(Address address) {
    for (int i = 0; i < device_count; i++)
        if (devices[i].memory && slab_at(devices[i].memory, address)) return &devices[i];
    return NULL;
}

Allocation *memory_find(Address address) {
    const Device *device = memory_device_at(address);
    if (!device) return NULL;
    Allocation key = {.address = address, .span = 1};
    Allocation **found = (Allocation **)tfind(&key, &device->memory->allocations, compare);
    if (!found || (*found)->kind == ALLOCATION_HELD_BACK) return NULL;
    bool is_released = (*found)->kind == ALLOCATION_RELEASED && !(*found)->graph_holds;
    return !is_released || in_queuing_step() ? *found : NULL;
}

void memory_close(Device *device) {
    Memory *memory = device->memory;
    if (!memory) return;
    tdestroy(memory->allocations, free);
    for (const Slab *slab = memory->slabs; slab < slabs_end(memory); slab++)
        if (slab->wide_size) free(slab->empty);
    for (Arena *arena = memory->arenas; arena < memory->arenas + ARENA_COUNT; arena++)
        for (size_t bin = 0; bin < BIN_COUNT; bin++)
            for (Allocation *block; (block = POP(arena->bins[bin], Allocation, bin));) free(block);
    slabs_close(device);
}
