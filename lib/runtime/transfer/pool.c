// Stream-ordered allocation. Memory comes from the slabs at once; a pool only keeps the accounts.
// A block freed in a stream returns to the slabs when the stream gets there, and until then the
// same stream may have it again. Memory of a graph's node keeps its address for as long as a graph
// holds it, and launches only change whether the program has it.
#include "runtime/transfer/pool.h"

#include "runtime/queue/capture_rules.h"
#include "runtime/queue/worker.h"
#include "runtime/sharing/claim.h"
#include "runtime/sharing/range.h"

enum { RECENT_FREES_TRIED = 32 };

typedef struct {
    Deferred deferred;
    Allocation *allocation; // NULL once it has been given out again
} PendingFree;

static struct { uint64_t now, highest; } graph_bytes[MAX_DEVICES];

// Frees that streams have yet to reach may make room, and so may the end of their use of mirrors.
static Status allocate_or_wait(Device *device, size_t size, Allocation **allocation) {
    streams_reap(device);
    Status status = memory_allocate(device, size, ALLOCATION_USER, allocation);
    if (status != cudaErrorMemoryAllocation ||
        !(device->deferring.first || claims_hold_room(device) || memory_holds_room(device)) ||
        !memory_may_hold(device, size, ALLOCATION_USER) || in_queuing_step())
        return status;
    streams_drain(device);
    TRY(device_use(device));
    return memory_allocate(device, size, ALLOCATION_USER, allocation);
}

Status user_allocate(size_t size, void **pointer) {
    REQUIRE(pointer);
    Device *device;
    Allocation *allocation;
    *pointer = NULL;
    TRY(device_current(&device));
    TRY(capture_forbid_unsafe_call());
    if (size == 0) return cudaSuccess;
    TRY(allocate_or_wait(device, size, &allocation));
    *pointer = (void *)allocation->address;
    return cudaSuccess;
}

static void set_used(Pool *pool, uint64_t used) {
    uint64_t *values = pool->attributes;
    values[cudaMemPoolAttrUsedMemCurrent] = values[cudaMemPoolAttrReservedMemCurrent] = used;
    values[cudaMemPoolAttrUsedMemHigh] = larger(values[cudaMemPoolAttrUsedMemHigh], used);
    values[cudaMemPoolAttrReservedMemHigh] = larger(values[cudaMemPoolAttrReservedMemHigh], used);
}

static Status find_users(void *pointer, Allocation **allocation) {
    *allocation = memory_find((Address)pointer);
    REQUIRE(*allocation && (*allocation)->address == (Address)pointer &&
            (*allocation)->kind == ALLOCATION_USER);
    return cudaSuccess;
}

static void take_from_user(Allocation *allocation) {
    Pool *pool = handle_object(HANDLE_POOL, allocation->pool);
    if (pool) set_used(pool, pool->attributes[cudaMemPoolAttrUsedMemCurrent] - allocation->size);
    allocation->pool = NULL;
    allocation->kind = ALLOCATION_RELEASED;
}

Status user_free(void *pointer) {
    Device *device;
    Allocation *allocation;
    TRY(device_current(&device));
    if (!pointer) return cudaSuccess;
    TRY(capture_forbid_unsafe_call());
    HostRange *range = host_find((Address)pointer);
    if (range) {
        REQUIRE(range->kind == RANGE_MANAGED && range->address == (Address)pointer);
        return host_free(range);
    }
    TRY(find_users(pointer, &allocation));
    // Copies from or to it may be queued on any device.
    streams_drain_all();
    TRY(find_users(pointer, &allocation));
    TRY(allocation->device->fault);
    take_from_user(allocation);
    if (!allocation->graph_holds) memory_release(allocation);
    return cudaSuccess;
}

Status pool_create(Device *device, size_t max_bytes, cudaMemPool_t *handle) {
    Pool *pool = malloc(sizeof *pool);
    if (!pool || !(*handle = handle_create(HANDLE_POOL, pool))) {
        free(pool);
        return cudaErrorMemoryAllocation;
    }
    *pool = (Pool){device,
                   max_bytes,
                   {[cudaMemPoolReuseFollowEventDependencies] = 1,
                    [cudaMemPoolReuseAllowOpportunistic] = 1,
                    [cudaMemPoolReuseAllowInternalDependencies] = 1}};
    return cudaSuccess;
}

Status pool_resolve(cudaMemPool_t handle, Pool **pool) {
    *pool = handle_object(HANDLE_POOL, handle);
    return *pool ? cudaSuccess : cudaErrorInvalidValue;
}

Status pool_destroy(cudaMemPool_t handle) {
    Pool *pool;
    TRY(pool_resolve(handle, &pool));
    Device *device = pool->device;
    REQUIRE(handle != device->default_pool);
    if (handle == device->pool) device->pool = device->default_pool;
    handle_destroy(handle);
    free(pool);
    return cudaSuccess;
}

Status pools_start(Device *device) {
    if (!device->default_pool) TRY(pool_create(device, 0, &device->default_pool));
    if (!device->pool) device->pool = device->default_pool;
    return cudaSuccess;
}

void pools_close(Device *device) {
    Pool *pool = handle_object(HANDLE_POOL, device->default_pool);
    if (pool) set_used(pool, 0);
    device->pool = device->default_pool;
    graph_bytes[device->ordinal].now = 0;
}

static bool is_switch(enum cudaMemPoolAttr attribute) {
    return attribute < cudaMemPoolAttrReleaseThreshold;
}

Status pool_get_attribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute, void *value) {
    Pool *pool;
    TRY(pool_resolve(handle, &pool));
    REQUIRE(value && attribute > 0 && attribute < COUNT_OF(pool->attributes));
    if (is_switch(attribute))
        *(int *)value = (int)pool->attributes[attribute];
    else
        *(uint64_t *)value = pool->attributes[attribute];
    return cudaSuccess;
}

Status pool_set_attribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute, const void *value) {
    Pool *pool;
    TRY(pool_resolve(handle, &pool));
    REQUIRE(value && attribute > 0 && attribute < COUNT_OF(pool->attributes));
    uint64_t number = is_switch(attribute) ? *(const int *)value != 0 : *(const uint64_t *)value;
    // A high-water mark can only be cleared, and a current figure can't be set at all.
    bool is_high =
        attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    REQUIRE(attribute <= cudaMemPoolAttrReleaseThreshold || (is_high && number == 0));
    pool->attributes[attribute] = number;
    return cudaSuccess;
}

static void finish_free(Stream *stream, Deferred *deferred) {
    (void)stream;
    PendingFree *pending = (PendingFree *)deferred;
    if (pending->allocation) memory_release(pending->allocation);
    free(pending);
}

static Status release_in_order(Stream *stream, Allocation *allocation) {
    TRY(stream_begin(stream));
    PendingFree *pending = malloc(sizeof *pending);
    if (!pending) return cudaErrorMemoryAllocation;
    pending->allocation = allocation;
    take_from_user(allocation);
    stream_defer(stream, &pending->deferred, finish_free, NULL);
    return stream_end(stream);
}

static Allocation *reuse_recent(Stream *stream, size_t size) {
    if (stream->device->memory->separate || memory_is_checked) return NULL;
    Link *link = stream->deferred.last;
    for (int tried = 0; link && tried < RECENT_FREES_TRIED; tried++, link = link->previous) {
        Deferred *deferred = ITEM(link, Deferred, link);
        Allocation *allocation =
            deferred->finish == finish_free ? ((PendingFree *)deferred)->allocation : NULL;
        if (!allocation || allocation->device != stream->device || allocation->span <= size ||
            allocation->span / 2 > round_up(size + 1, ALLOCATION_ALIGNMENT))
            continue;
        // An earlier step may yet queue a transfer of the whole block, which is checked only then.
        if (size < allocation->size && streams_are_queuing(stream->device)) continue;
        ((PendingFree *)deferred)->allocation = NULL;
        allocation->size = size;
        allocation->kind = ALLOCATION_USER;
        allocation->id = memory_next_id();
        return allocation;
    }
    return NULL;
}

Status pool_choose(cudaMemPool_t *handle, const Stream *stream, Pool **pool) {
    TRY(pools_start(stream->device));
    if (!*handle) *handle = stream->device->pool;
    TRY(pool_resolve(*handle, pool));
    return device_use((*pool)->device);
}

Status pool_allocate(cudaMemPool_t handle, Stream *stream, size_t size, void **pointer) {
    Pool *pool;
    *pointer = NULL;
    TRY(stream->device->fault);
    TRY(pool_choose(&handle, stream, &pool));
    if (size == 0) return cudaSuccess;
    if (pool->max_bytes && size > pool->max_bytes - pool->attributes[cudaMemPoolAttrUsedMemCurrent])
        return cudaErrorMemoryAllocation;
    Allocation *allocation = pool->device == stream->device ? reuse_recent(stream, size) : NULL;
    if (!allocation) TRY(allocate_or_wait(pool->device, size, &allocation));
    allocation->pool = handle;
    if (!pool_resolve(handle, &pool))
        set_used(pool, pool->attributes[cudaMemPoolAttrUsedMemCurrent] + size);
    *pointer = (void *)allocation->address;
    return cudaSuccess;
}

Status pool_free(Stream *stream, void *pointer) {
    Allocation *allocation;
    TRY(stream->device->fault);
    if (!pointer) return cudaSuccess;
    TRY(find_users(pointer, &allocation));
    if (!allocation->graph_holds) return release_in_order(stream, allocation);
    take_from_user(allocation);
    return cudaSuccess;
}

Status graph_memory_create(Device *device, size_t size, GraphMemory *memory) {
    Allocation *allocation;
    TRY(memory_allocate(device, size, ALLOCATION_RELEASED, &allocation));
    allocation->graph_holds = 1;
    *memory = (GraphMemory){allocation->address, device->context_id};
    uint64_t now = graph_bytes[device->ordinal].now += allocation->span;
    graph_bytes[device->ordinal].highest = larger(graph_bytes[device->ordinal].highest, now);
    return cudaSuccess;
}

Status graph_memory_at(void *pointer, GraphMemory *memory) {
    const Allocation *allocation = memory_find((Address)pointer);
    REQUIRE(allocation && allocation->graph_holds && allocation->address == (Address)pointer);
    *memory = (GraphMemory){allocation->address, allocation->device->context_id};
    return cudaSuccess;
}

Allocation *graph_memory_find(const GraphMemory *memory) {
    Allocation *allocation = memory_find(memory->address);
    return allocation && allocation->device->context_id == memory->context_id ? allocation : NULL;
}

void graph_memory_hold(const GraphMemory *memory) {
    Allocation *allocation = graph_memory_find(memory);
    if (allocation) allocation->graph_holds++;
}

// A launch may still be running in any stream, so the release follows them all.
void graph_memory_drop(const GraphMemory *memory) {
    Allocation *allocation = graph_memory_find(memory);
    if (!allocation || --allocation->graph_holds) return;
    Device *device = allocation->device;
    graph_bytes[device->ordinal].now -= allocation->span;
    if (allocation->kind == ALLOCATION_USER) return;
    if (!device->active.first) {
        memory_release(allocation);
        return;
    }
    Stream *janitor;
    Status status = stream_create(device, cudaStreamNonBlocking, &janitor);
    if (status) return; // the memory then stays until a reset
    FOR_EACH(Stream, stream, device->active, active)
        if (!status) status = stream_follow(janitor, stream);
    if (!status) release_in_order(janitor, allocation);
    stream_destroy(janitor->handle);
}

uint64_t graph_memory_bytes(const Device *device, bool highest) {
    return highest ? graph_bytes[device->ordinal].highest : graph_bytes[device->ordinal].now;
}

void graph_memory_forget_highest(const Device *device) {
    graph_bytes[device->ordinal].highest = graph_bytes[device->ordinal].now;
}
