// Makes and releases slabs, and gives each its addresses. A slab of host memory is made over its
// own reserved addresses, so that the host can use pointers into it as they are. So is every slab
// of a CPU that works in host memory.
#include <sys/mman.h>
#include <sys/resource.h>

#include "runtime/memory/growth.h"
#include "runtime/memory/trials.h"
#include "runtime/queue/release.h"

// With a buffer for each allocation, slots are many and so they are kept small.
#define SEPARATE_SLAB_LIMIT (128 * MIB)
enum { SEPARATE_SLOTS = 2048, SMALLEST_SLOT_BITS = 22 };
// Programs that use virtual memory reserve 32 GiB, however small the device. One such slot holds
// that. Reservations leave a fraction of the slots to allocations, and each takes no more than it.
enum { ROOMY_SLOT_BITS = 36, SLOT_SHARE = 4 };

// Some drivers take their buffers' addresses from mmap. A reservation in its usual place would come
// between the anchor and the later ones, and put them out of the slot's reach.
#define JOINING_RESERVATIONS ((Address)0x24 << 40)
#define JOINING_ROOM ((size_t)0x20 << 40)

static void *map_inaccessible(Address address, size_t size, int flags) {
    void *mapped = mmap((void *)address, size, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
    return mapped == MAP_FAILED ? NULL : mapped;
}

// A CPU's slabs lie as far apart as the program thinks already, if they are made over host memory.
static Status find_may_join(Device *device, bool *may_join) {
    const DeviceInfo *info = &device->info;
    *may_join = false;
    for (Addressing way = ADDRESSING_BUFFERS; way < ADDRESSING_COUNT; way++)
        *may_join |= (info->real_pointers == UNPROBED || info->real_pointers == way) &&
                     !info->separate_buffers && addressing_is_offered(device, way);
    if (!*may_join || !info->is_cpu) return cudaSuccess;
    TRY(probe_host_sharing(device));
    *may_join = !info->shares_host;
    return cudaSuccess;
}

// A slab fills at most half of its slot. Joined ones lie wherever the driver likes, so their slot
// is as large as the room for all the devices' reservations allows.
static unsigned wanted_slot_bits(const Memory *memory, size_t limit) {
    struct rlimit addresses;
    bool is_roomy = !memory->separate && getrlimit(RLIMIT_AS, &addresses) == 0 &&
                    addresses.rlim_cur == RLIM_INFINITY;
    unsigned bits = is_roomy ? ROOMY_SLOT_BITS : SMALLEST_SLOT_BITS;
    while (((size_t)1 << (bits - 1)) < limit) bits++;
    while (memory->may_join &&
           (size_t)device_count * (SLAB_COUNT + 2) << (bits + 1) <= JOINING_ROOM)
        bits++;
    return bits;
}

// Slots shrink if the host is short of address space. Joined slabs come near their slot's ends, so
// another slot keeps host memory away from them.
static bool reserve(Memory *memory, int ordinal) {
    for (; memory->slot_bits >= SMALLEST_SLOT_BITS; memory->slot_bits--) {
        size_t slot = (size_t)1 << memory->slot_bits, guard = memory->may_join ? slot : 0;
        size_t size = memory->reserved_bytes = (memory->slot_count + 1) * slot + guard;
        Address hint = memory->may_join ? JOINING_RESERVATIONS + (size_t)ordinal * size : 0;
        memory->reservation = map_inaccessible(hint, size, 0);
        memory->base = round_up((Address)memory->reservation, slot) + guard;
        if (memory->reservation) return true;
    }
    return false;
}

static Address start_of_slot(const Memory *memory, size_t slot) {
    return memory->base + (slot << memory->slot_bits) + SLAB_START(memory->slot_bits);
}

Status slabs_open(Device *device) {
    bool separate = device->info.separate_buffers, may_join;
    TRY(find_may_join(device, &may_join));
    size_t slot_count = separate ? SEPARATE_SLOTS : SLAB_COUNT;
    size_t limit = smaller(device->info.buffer_bytes, separate ? SEPARATE_SLAB_LIMIT : SIZE_MAX);
    Memory *memory =
        calloc(1, sizeof *memory + (slot_count + (may_join ? MOST_JOINED : 0)) * sizeof(Slab));
    if (!memory) return cudaErrorMemoryAllocation;
    memory->slot_count = slot_count;
    memory->separate = separate;
    memory->may_join = may_join;
    memory->slot_bits = wanted_slot_bits(memory, limit);
    if (!reserve(memory, device->ordinal)) {
        free(memory);
        return cudaErrorMemoryAllocation;
    }
    limit = smaller(limit, (size_t)1 << (memory->slot_bits - 1));
    memory->slab_limit = larger(limit / SLAB_UNIT, 1) * SLAB_UNIT;
    for (size_t i = 0; i < slot_count; i++) memory->slabs[i].address = start_of_slot(memory, i);
    device->memory = memory;
    return cudaSuccess;
}

Status slabs_start_joining(Device *device) {
    if (!device->memory->may_join) return cudaSuccess;
    TRY(trial_real_pointers(device));
    device->memory->addressing = (Addressing)device->info.real_pointers;
    device->memory->may_join = device->memory->addressing != ADDRESSING_NONE;
    return cudaSuccess;
}

static void release_now(const Device *device, const Slab *slab) {
    Addressing way = slab->device_address ? device->memory->addressing : ADDRESSING_NONE;
    addressed_release(device, way, (AddressedBuffer){slab->buffer, slab->device_address});
}

void slabs_close(Device *device) {
    Memory *memory = device->memory;
    buffers_release_kept(device);
    if (memory->trial) clReleaseKernel(memory->trial);
    if (memory->mention) clReleaseKernel(memory->mention);
    for (const Slab *slab = memory->slabs; slab < slabs_end(memory); slab++)
        release_now(device, slab);
    munmap(memory->reservation, memory->reserved_bytes);
    free(memory);
    device->memory = NULL;
}

Status slabs_share_host(Device *device, bool is_pinned, bool *shares) {
    const DeviceInfo *info = &device->info;
    TRY(probe_host_sharing(device));
    *shares = info->shares_host || (is_pinned && info->imports_pinned && info->pins);
    if (!*shares || (info->is_cpu && info->shares_host) || device->memory->trial)
        return cudaSuccess;
    cl_kernel kernel;
    TRY(trial_kernel(device, &kernel));
    // Another thread may have made one meanwhile.
    if (device->memory->trial) clReleaseKernel(device->memory->trial);
    device->memory->trial = kernel;
    return cudaSuccess;
}

static bool is_over_host(const Memory *memory, const Slab *slab) {
    return slab->arena == ARENA_HOST || memory->shares_host;
}

static void discard_host(const Slab *slab, size_t kept) {
    if (kept < slab->size) map_inaccessible(slab->address + kept, slab->size - kept, MAP_FIXED);
}

// The first `kept` bytes are another buffer's too, and must outlive a failure.
static Status create_over_host(Device *device, Slab *slab, size_t kept) {
    void *host = (void *)slab->address;
    cl_kernel trial = device->memory->trial;
    if (mprotect(host, slab->size, PROT_READ | PROT_WRITE) != 0) return cudaErrorMemoryAllocation;
    madvise(host, slab->size, MADV_HUGEPAGE);
    if (!device_create_buffer(device, CL_MEM_USE_HOST_PTR, slab->size, host, &slab->buffer) &&
        (!trial || trial_sharing(device, trial, slab->buffer, host, slab->size)))
        return cudaSuccess;
    release_now(device, slab);
    discard_host(slab, kept);
    return cudaErrorMemoryAllocation;
}

// Drivers put off allocating until a buffer is used. A write makes any failure show now.
static Status create_on_device(Device *device, Slab *slab) {
    Addressing way = device->memory->addressing;
    AddressedBuffer made = {0};
    TRY(way ? addressed_create(device, way, slab->size, &made)
            : device_create_buffer(device, 0, slab->size, NULL, &made.buffer));
    slab->buffer = made.buffer;
    slab->device_address = made.address;
    if (clEnqueueWriteBuffer(device->utility, slab->buffer, CL_TRUE, 0, 1, "", 0, NULL, NULL) ==
            CL_SUCCESS &&
        clFinish(device->utility) == CL_SUCCESS)
        return cudaSuccess;
    release_now(device, slab);
    return cudaErrorMemoryAllocation;
}

// Gives the slab its buffer, and makes it smaller until that succeeds.
static Status create_buffer(Device *device, Slab *slab) {
    bool over_host = is_over_host(device->memory, slab);
    size_t least = slab->first_need;
    while (over_host ? create_over_host(device, slab, 0) : create_on_device(device, slab)) {
        if (buffers_release_kept(device)) continue;
        if (slab->size <= round_up(least, SLAB_UNIT)) return cudaErrorMemoryAllocation;
        slab->size = round_up(larger(least, slab->size / 2), SLAB_UNIT);
    }
    slab->size = round_up(slab->size, ALLOCATION_ALIGNMENT);
    slab->margin = slab->size - least >= 2 * MARGIN_BYTES ? MARGIN_BYTES : 0;
    return cudaSuccess;
}

static Slab *first_empty(Memory *memory, size_t first, const Slab *end) {
    for (Slab *slab = &memory->slabs[first]; slab < end; slab++)
        if (slab_is_vacant(slab)) return slab;
    return NULL;
}

// Where a new slab is to be recorded if it can be joined, which changes its address. A pointer a
// little outside it must still lie in the slot.
static Slab *join(Memory *memory, Slab *made) {
    const Slab *anchor = memory->slabs;
    Address address = anchor->address + (made->device_address - anchor->device_address);
    size_t edge = SLAB_START(memory->slot_bits) / 4;
    Slab *place = first_empty(memory, memory->slot_count, slabs_end(memory));
    if (!place || address % ALLOCATION_ALIGNMENT ||
        !range_contains(memory->base + edge, ((size_t)1 << memory->slot_bits) - 2 * edge, address,
                        made->size))
        return NULL;
    made->address = address;
    return place;
}

// It lasts as long as the device is open. So it is small, and is not counted as memory in use.
Status slab_create_anchor(Device *device, Slab **slab) {
    Memory *memory = device->memory;
    *slab = NULL;
    if (!memory->addressing || memory->slabs->buffer) return cudaSuccess;
    size_t size = smaller(FIRST_SLAB_BYTES, memory->slab_limit / 8);
    Slab made = {.address = memory->slabs->address, .size = round_up(size, SLAB_UNIT)};
    TRY(create_buffer(device, &made));
    *(*slab = memory->slabs) = made;
    return cudaSuccess;
}

static bool is_anchor(const Memory *memory, const Slab *slab) {
    return memory->addressing && slab == memory->slabs;
}

static bool is_joined(const Memory *memory, const Slab *slab) {
    return slab >= memory->slabs + memory->slot_count;
}

static bool is_high(const Memory *memory, const Slab *slab) {
    return slab >= memory->slabs + SLAB_COUNT && !is_joined(memory, slab);
}

static void record(Memory *memory, Slab *place, const Slab *made) {
    *place = *made;
    memory->arenas[made->arena].slab_bytes += made->size;
    memory->high_slabs += is_high(memory, place);
    memory->joined_count += is_joined(memory, place);
}

static Status note_sharing(Device *device) {
    if (device->info.is_cpu) TRY(probe_host_sharing(device));
    device->memory->shares_host = device->info.is_cpu && device->info.shares_host;
    return cudaSuccess;
}

Status slab_create(Device *device, ArenaKind arena, size_t size, Slab **slab) {
    Memory *memory = device->memory;
    TRY(note_sharing(device));
    Slab *slot = first_empty(memory, memory->may_join, memory->slabs + memory->slot_count);
    Slab made = {.address = slot ? slot->address : 0,
                 .first_need = round_up(size, ALLOCATION_ALIGNMENT),
                 .arena = arena};
    made.size = growth_next_size(device, arena, made.first_need);
    if (!made.size) return cudaErrorMemoryAllocation;
    if (memory->separate) made.size = size;
    Status status = create_buffer(device, &made);
    // If not even a small buffer is shared, none will be.
    if (status && arena == ARENA_HOST && memory->trial && size < FIRST_SLAB_BYTES &&
        !memory->arenas[arena].slab_bytes)
        device->info.shares_host = device->info.imports_pinned = false;
    TRY(status);
    Slab *joined = made.device_address ? join(memory, &made) : NULL;
    if (!(*slab = joined ? joined : slot)) {
        release_now(device, &made);
        growth_complain_of_slots(device);
        return cudaErrorMemoryAllocation;
    }
    record(memory, *slab, &made);
    return cudaSuccess;
}

Status slab_create_joined(Device *device, size_t size, Slab **slab) {
    Slab made = {.size = size, .first_need = size};
    if (size > profile_free_bytes(&device->info)) return cudaErrorMemoryAllocation;
    TRY(create_buffer(device, &made));
    if (!(*slab = join(device->memory, &made))) {
        release_now(device, &made);
        return cudaErrorMemoryAllocation;
    }
    record(device->memory, *slab, &made);
    return cudaSuccess;
}

// A queued kernel may have been given any slab, and OpenCL keeps only the buffer alive for it. A
// GPU may refuse such a kernel if the memory under that buffer has gone.
bool slab_is_held(const Device *device, const Slab *slab) {
    bool has_own_memory =
        slab->device_address || (slab->arena == ARENA_HOST && device->info.is_gpu);
    return is_anchor(device->memory, slab) || (has_own_memory && device->active.first);
}

static void destroy_but_keep(Device *device, Slab *slab, size_t kept) {
    Memory *memory = device->memory;
    Arena *arena = &memory->arenas[slab->arena];
    // The addresses under a slab of host memory may be given to a new one at once.
    if (is_over_host(memory, slab) || slab->device_address)
        release_now(device, slab);
    else
        buffer_release(device, slab->buffer);
    device->buffers_version++;
    if (is_over_host(memory, slab)) discard_host(slab, kept);
    if (!is_anchor(memory, slab)) arena->slab_bytes -= slab->size;
    memory->high_slabs -= is_high(memory, slab);
    memory->joined_count -= is_joined(memory, slab);
    *slab = (Slab){.address = slab->address, .is_set_aside = slab->is_set_aside};
}

void slab_destroy(Device *device, Slab *slab) { destroy_but_keep(device, slab, 0); }

static Status create_copy(Device *device, const Slab *slab, size_t kept, Slab *made) {
    TRY(note_sharing(device));
    if (device->memory->shares_host) return create_over_host(device, made, kept);
    TRY(create_on_device(device, made));
    if (!kept) return cudaSuccess;
    cl_int error =
        clEnqueueCopyBuffer(device->utility, slab->buffer, made->buffer, 0, 0, kept, 0, NULL, NULL);
    if (!error) error = clFinish(device->utility);
    if (error) release_now(device, made);
    return status_of(error);
}

Status slab_resize(Device *device, Slab *slab, size_t size) {
    Slab made = {.address = slab->address, .size = size, .first_need = size, .is_set_aside = true};
    size_t kept = smaller(size, slab->size);
    if (size) TRY(create_copy(device, slab, kept, &made));
    if (slab->buffer) destroy_but_keep(device, slab, kept);
    if (size) record(device->memory, slab, &made);
    return cudaSuccess;
}

static size_t slots_for(const Memory *memory, size_t size) {
    return ((SLAB_START(memory->slot_bits) + smaller(size, memory->reserved_bytes)) >>
            memory->slot_bits) +
           1;
}

Slab *slots_set_aside(Memory *memory, size_t size, size_t alignment) {
    size_t wanted = slots_for(memory, size), share = memory->slot_count / SLOT_SHARE;
    size_t vacant = 0, length = 0;
    Slab *first = NULL;
    for (size_t i = memory->may_join; i < memory->slot_count; i++) {
        vacant += slab_is_vacant(&memory->slabs[i]);
        length = slab_is_vacant(&memory->slabs[i]) ? length + 1 : 0;
        if (!first && length == wanted) first = &memory->slabs[i + 1 - wanted];
    }
    if (!first || first->address % alignment || wanted > share || vacant < wanted + share)
        return NULL;
    for (size_t i = 0; i < wanted; i++) first[i].is_set_aside = true;
    return first;
}

void slots_give_back(const Memory *memory, Slab *first, size_t size) {
    for (size_t i = 0; i < slots_for(memory, size); i++) first[i].is_set_aside = false;
}

Slab *slab_nearest(Memory *memory, Address address) {
    Slab *nearest = NULL, *slab = memory->slabs;
    size_t least = SIZE_MAX;
    for (size_t left = memory->joined_count + 1; left && least;) {
        if (slab->buffer) {
            size_t gap = address < slab->address
                             ? slab->address - address
                             : address - smaller(address, slab->address + slab->size - 1);
            if (gap < least) nearest = slab;
            least = smaller(least, gap);
            left--;
        }
        slab += slab == memory->slabs ? memory->slot_count : 1;
    }
    return nearest;
}

size_t slabs_list_joined(const Memory *memory, AddressedBuffer *list) {
    size_t count = 0;
    for (const Slab *slab = memory->slabs; slab < slabs_end(memory); slab++)
        if (slab->buffer && (is_anchor(memory, slab) || is_joined(memory, slab)))
            list[count++] = (AddressedBuffer){slab->buffer, slab->device_address};
    return count;
}

bool slabs_find_only_slot(const Memory *memory, size_t *slot) {
    size_t count = 0;
    *slot = 0;
    for (size_t i = 0; i < SLAB_COUNT; i++) {
        if (!memory->slabs[i].buffer) continue;
        *slot = i;
        count++;
    }
    return count <= 1 && !memory->high_slabs;
}
