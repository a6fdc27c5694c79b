// Carves allocations from slabs. Free blocks wait in bins by size, four bins to each power of two,
// and merge with their neighbours. Blocks in use are in a search tree by address. An empty slab is
// released, except that one is kept so that a loop which allocates and frees makes no OpenCL call.
//
// For checked kernels, allocations lie further apart, and a freed one is not used again at once.
#include <search.h>

#include "runtime/memory/memory.h"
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

static Allocation *find_free(Memory *memory, size_t span) {
    size_t own = bin_of(span), tried = 0;
    FOR_EACH(Allocation, block, memory->bins[own], bin) {
        if (block->span >= span) return block;
        if (++tried == BLOCKS_TRIED_IN_OWN_BIN) break;
    }
    for (size_t bin = own + 1; bin < BIN_COUNT; bin++)
        if (memory->bins[bin].first) return FIRST(memory->bins[bin], Allocation, bin);
    return NULL;
}

static void release_slab(Allocation *block) {
    list_remove(&block->bin);
    slab_destroy(block->device, block->slab);
    free(block);
}

static void release_spare(Memory *memory) {
    if (memory->spare) release_slab(memory->spare);
    memory->spare = NULL;
}

static Status add_slab(Device *device, size_t size, Allocation **block) {
    release_spare(device->memory);
    Slab *slab;
    TRY(slab_create(device, size, &slab));
    *block = malloc(sizeof **block);
    if (!*block) {
        slab_destroy(device, slab);
        return cudaErrorMemoryAllocation;
    }
    **block = (Allocation){.address = slab->address + slab->margin,
                           .span = slab->size - 2 * slab->margin,
                           .device = device,
                           .slab = slab};
    return cudaSuccess;
}

// If the host has no memory for the rest's record, the block just stays larger than it need be.
static void split(Memory *memory, Allocation *block, size_t span) {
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
    list_append(&memory->bins[bin_of(rest->span)], &rest->bin);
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
    tdelete(allocation, &memory->allocations, compare);
    allocation->kind = ALLOCATION_FREE;
    allocation->pool = NULL;
    Allocation *block = allocation;
    if (block->after && block->after->kind == ALLOCATION_FREE) absorb_next(block);
    if (block->before && block->before->kind == ALLOCATION_FREE) absorb_next(block = block->before);
    list_append(&memory->bins[bin_of(block->span)], &block->bin);
    if (block->before || block->after) return;
    if (memory->separate || block->span > device->info.memory_bytes / SPARE_SHARE) {
        release_slab(block);
    } else {
        release_spare(memory);
        memory->spare = block;
    }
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
    memory->used_bytes -= allocation->span;
    if (!memory_is_checked || memory->separate) {
        recycle(allocation);
        return;
    }
    while (memory->held_back_bytes > MOST_HELD_BACK) recycle_oldest(memory);
    allocation->kind = ALLOCATION_HELD_BACK;
    memory->held_back_bytes += weight_of(allocation);
    list_append(&memory->held_back, &allocation->bin);
}

static Status find_room(Device *device, size_t size, size_t span, Allocation **block) {
    Memory *memory = device->memory;
    if ((*block = find_free(memory, span))) return cudaSuccess;
    Status status = add_slab(device, size, block);
    while (status && size <= memory->slab_limit && lifecycle->trim_mirrors(device, size))
        status = (*block = find_free(memory, span)) ? cudaSuccess : add_slab(device, size, block);
    if (!status || !memory->held_back.first || size > memory->slab_limit) return status;
    while (memory->held_back.first) recycle_oldest(memory);
    return find_room(device, size, span, block);
}

Status memory_allocate(Device *device, size_t size, AllocationKind kind, Allocation **allocation) {
    Memory *memory = device->memory;
    if (size > device->info.memory_bytes) return cudaErrorMemoryAllocation;
    size = larger(size, 1);
    // The gap tells a pointer to the end of one allocation from a pointer to the next.
    size_t gap = memory_is_checked ? ALLOCATION_ALIGNMENT + smaller(size, WIDEST_GAP) : 1;
    size_t span = round_up(size + gap, ALLOCATION_ALIGNMENT);
    Allocation *block;
    TRY(find_room(device, size, span, &block));
    if (block == memory->spare) memory->spare = NULL;
    list_remove(&block->bin);
    split(memory, block, span);
    block->size = size;
    block->kind = kind;
    block->context = NULL;
    if (!tsearch(block, &memory->allocations, compare)) {
        recycle(block);
        return cudaErrorMemoryAllocation;
    }
    memory->used_bytes += block->span;
    *allocation = block;
    return cudaSuccess;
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
    for (size_t bin = 0; bin < BIN_COUNT; bin++)
        for (Allocation *block; (block = POP(memory->bins[bin], Allocation, bin));) free(block);
    slabs_close(device);
}
