// Makes and releases slabs. Each new one is as large as all the others together, so a few slots
// cover all of a device's memory. Where the device works in host memory, a slab is made over its
// own reserved addresses, and the host can then use device pointers as they are.
#include <sys/mman.h>

#include "runtime/memory/memory.h"
#include "runtime/queue/release.h"

#define FIRST_SLAB_BYTES (32 * MIB)
// Programs read a little outside their arrays and get away with it under CUDA.
#define MARGIN_BYTES (64 * KIB)
// With a buffer for each allocation, slots are many and so they are kept small.
#define SEPARATE_SLAB_LIMIT (128 * MIB)
enum { SEPARATE_SLOTS = 2048, SMALLEST_SLOT_BITS = 22 };

static void *map_inaccessible(void *address, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0);
    void *mapped = mmap(address, size, PROT_NONE, flags, -1, 0);
    return mapped == MAP_FAILED ? NULL : mapped;
}

Status slabs_open(Device *device) {
    bool separate = device->info.separate_buffers;
    size_t slot_count = separate ? SEPARATE_SLOTS : SLAB_COUNT;
    size_t limit = smaller(device->info.buffer_bytes, separate ? SEPARATE_SLAB_LIMIT : SIZE_MAX);
    Memory *memory = calloc(1, sizeof *memory + slot_count * sizeof(Slab));
    if (!memory) return cudaErrorMemoryAllocation;
    // A slab fills at most half of its slot. Slots shrink if the host is short of address space.
    unsigned bits = SMALLEST_SLOT_BITS;
    while (((size_t)1 << (bits - 1)) < limit) bits++;
    while (!(memory->reservation = map_inaccessible(NULL, (slot_count + 1) << bits))) {
        if (bits-- > SMALLEST_SLOT_BITS) continue;
        free(memory);
        return cudaErrorMemoryAllocation;
    }
    memory->reserved_bytes = (slot_count + 1) << bits;
    memory->base = round_up((Address)memory->reservation, (size_t)1 << bits);
    memory->slot_bits = bits;
    memory->slot_count = slot_count;
    memory->slab_limit =
        smaller(limit, (size_t)1 << (bits - 1)) / ALLOCATION_ALIGNMENT * ALLOCATION_ALIGNMENT;
    memory->separate = separate;
    for (size_t i = 0; i < slot_count; i++)
        memory->slabs[i].address = memory->base + (i << bits) + SLAB_START(bits);
    device->memory = memory;
    return cudaSuccess;
}

void slabs_close(Device *device) {
    Memory *memory = device->memory;
    buffers_release_kept(device);
    for (size_t i = 0; i < memory->slot_count; i++)
        if (memory->slabs[i].buffer) clReleaseMemObject(memory->slabs[i].buffer);
    munmap(memory->reservation, memory->reserved_bytes);
    free(memory);
    device->memory = NULL;
}

Status slabs_share_host(Device *device, bool *shares) {
    TRY(probe_host_sharing(device));
    *shares = device->memory->shares_host = device->info.shares_host;
    return cudaSuccess;
}

static Status create_over_host(Device *device, Slab *slab, size_t size) {
    void *host = (void *)slab->address;
    if (mprotect(host, size, PROT_READ | PROT_WRITE) != 0) return cudaErrorMemoryAllocation;
    madvise(host, size, MADV_HUGEPAGE);
    Status status = device_create_buffer(device, CL_MEM_USE_HOST_PTR, size, host, &slab->buffer);
    if (status) map_inaccessible(host, size);
    return status;
}

// Drivers put off allocating until a buffer is used. A write makes any failure show now.
static Status create_on_device(Device *device, Slab *slab, size_t size) {
    TRY(device_create_buffer(device, 0, size, NULL, &slab->buffer));
    if (clEnqueueWriteBuffer(device->utility, slab->buffer, CL_TRUE, 0, 1, "", 0, NULL, NULL) ==
            CL_SUCCESS &&
        clFinish(device->utility) == CL_SUCCESS)
        return cudaSuccess;
    clReleaseMemObject(slab->buffer);
    slab->buffer = NULL;
    return cudaErrorMemoryAllocation;
}

static size_t preferred_size(const Device *device, size_t needed, size_t free_slots) {
    const Memory *memory = device->memory;
    size_t left = device->info.memory_bytes - memory->slab_bytes;
    size_t size =
        larger(memory->slab_bytes, smaller(FIRST_SLAB_BYTES, device->info.memory_bytes / 8));
    // The last slots must be able to hold all the memory that is left.
    if (left / memory->slab_limit + 2 >= free_slots) size = memory->slab_limit;
    size = smaller(larger(size, needed + ALLOCATION_ALIGNMENT + 2 * MARGIN_BYTES),
                   smaller(left, memory->slab_limit));
    return size / ALLOCATION_ALIGNMENT * ALLOCATION_ALIGNMENT;
}

Status slab_create(Device *device, size_t size, Slab **slab) {
    Memory *memory = device->memory;
    bool shares;
    TRY(slabs_share_host(device, &shares));
    size_t needed = round_up(size, ALLOCATION_ALIGNMENT), free_slots = 0;
    Slab *slot = NULL;
    for (size_t i = memory->slot_count; i-- > 0;) {
        if (memory->slabs[i].buffer) continue;
        slot = &memory->slabs[i];
        free_slots++;
    }
    if (!slot || needed > device->info.memory_bytes - memory->slab_bytes)
        return cudaErrorMemoryAllocation;
    if (needed > memory->slab_limit) {
        complain("can't allocate %zu bytes at once: %s limits a buffer to %zu", size,
                 device->info.name, memory->slab_limit);
        return cudaErrorMemoryAllocation;
    }
    size_t bytes = memory->separate ? size : preferred_size(device, needed, free_slots);
    while (shares ? create_over_host(device, slot, bytes) : create_on_device(device, slot, bytes)) {
        if (buffers_release_kept(device)) continue;
        if (bytes <= needed) return cudaErrorMemoryAllocation;
        bytes = larger(needed, round_up(bytes / 2, ALLOCATION_ALIGNMENT));
    }
    slot->size = round_up(bytes, ALLOCATION_ALIGNMENT);
    slot->margin = slot->size - needed >= 2 * MARGIN_BYTES ? MARGIN_BYTES : 0;
    memory->slab_bytes += slot->size;
    memory->high_slabs += slot - memory->slabs >= SLAB_COUNT;
    *slab = slot;
    return cudaSuccess;
}

void slab_destroy(Device *device, Slab *slab) {
    Memory *memory = device->memory;
    // The addresses under a shared slab may be given to a new one at once.
    if (memory->shares_host)
        clReleaseMemObject(slab->buffer);
    else
        buffer_release(device, slab->buffer);
    device->buffers_version++;
    if (memory->shares_host) map_inaccessible((void *)slab->address, slab->size);
    memory->slab_bytes -= slab->size;
    memory->high_slabs -= slab - memory->slabs >= SLAB_COUNT;
    slab->buffer = NULL;
    slab->size = 0;
}
