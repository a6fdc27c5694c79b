// Allocates and registers host memory, and finds it by address. On a device that works in host
// memory it comes from the slabs, so that kernels use it in place. Elsewhere it is a mapped OpenCL
// buffer, which is how drivers offer page-locked memory.
#include "runtime/memory/host.h"

#include <search.h>

#include "runtime/core/settings.h"
#include "runtime/memory/mirror.h"

// Locking pages takes longer than copying a small managed range through pageable memory.
#define SMALLEST_PINNED_MANAGED (256 * KIB)

List loose_ranges;
uint64_t ranges_version = 1;

static void *tree;
static size_t exposed_count, unexposed_count;
static Address lowest = UINTPTR_MAX, highest; // bounds of every range there has been

static int compare(const void *left, const void *right) {
    const HostRange *a = left, *b = right;
    return range_compare(a->address, a->size, b->address, b->size);
}

static HostRange *find_overlap(Address address, size_t size) {
    HostRange key;
    key.address = address;
    key.size = size;
    HostRange **found = (HostRange **)tfind(&key, &tree, compare);
    return found ? *found : NULL;
}

HostRange *host_find(Address address) {
    return address >= lowest && address < highest ? find_overlap(address, 1) : NULL;
}

void host_expose(HostRange *range) {
    if (range->exposed) return;
    range->exposed = true;
    exposed_count++;
    unexposed_count--;
    ranges_version++;
}

bool host_any_exposed(void) { return exposed_count > 0; }

void host_expose_pointers(const void *bytes, size_t size) {
    for (size_t at = 0; unexposed_count && at + sizeof(Address) <= size; at += sizeof(Address)) {
        Address word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        HostRange *range = host_find(word);
        if (range) host_expose(range);
    }
}

Status host_pin(Device *device, size_t size, cl_mem *buffer, Address *address) {
    // The extra byte keeps a pointer to the end from being the start of another range.
    TRY(device_create_buffer(device, CL_MEM_ALLOC_HOST_PTR, size + 1, NULL, buffer));
    *address =
        (Address)clEnqueueMapBuffer(device->utility, *buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                    0, size, 0, NULL, NULL, NULL);
    if (*address) return cudaSuccess;
    clReleaseMemObject(*buffer);
    *buffer = NULL;
    return cudaErrorMemoryAllocation;
}

void host_unpin(const Device *device, cl_mem buffer, Address address) {
    clEnqueueUnmapMemObject(device->utility, buffer, (void *)address, 0, NULL, NULL);
    clFinish(device->utility);
    clReleaseMemObject(buffer);
}

// Each way falls back on the next, which is slower but has no limit of OpenCL's.
static Status obtain(HostRange *range) {
    Device *device = range->owner;
    bool shares;
    TRY(slabs_share_host(device, &shares));
    if (shares && range->size <= device->memory->slab_limit &&
        !memory_allocate(device, range->size, ALLOCATION_INTERNAL, &range->home)) {
        range->address = range->home->address;
        return cudaSuccess;
    }
    bool worth_pinning = !device->info.has_unified_memory && !settings()->no_pinning &&
                         (range->kind == RANGE_PINNED || range->size >= SMALLEST_PINNED_MANAGED);
    if (worth_pinning && !host_pin(device, range->size, &range->mapped, &range->address))
        return cudaSuccess;
    void *memory;
    if (posix_memalign(&memory, ALLOCATION_ALIGNMENT, range->size) != 0)
        return cudaErrorMemoryAllocation;
    range->address = (Address)memory;
    return cudaSuccess;
}

static void give_back(const HostRange *range) {
    if (range->home) {
        memory_release(range->home);
    } else if (range->mapped) {
        host_unpin(range->owner, range->mapped, range->address);
    } else if (range->kind == RANGE_PINNED || range->kind == RANGE_MANAGED) {
        free((void *)range->address);
    }
}

static Status add(const HostRange *model) {
    if (find_overlap(model->address, model->size)) return cudaErrorHostMemoryAlreadyRegistered;
    HostRange *range = malloc(sizeof *range);
    if (range) *range = *model;
    if (!range || !tsearch(range, &tree, compare)) {
        free(range);
        return cudaErrorMemoryAllocation;
    }
    list_append(range->home ? &range->owner->homed_ranges : &loose_ranges, &range->link);
    lowest = smaller(lowest, range->address);
    highest = larger(highest, range->address + range->size);
    unexposed_count++;
    ranges_version++;
    // cudaHostRegisterMapped has the same value.
    if (range_is_managed(range) || range->flags & cudaHostAllocMapped || settings()->mirror_all)
        host_expose(range);
    return cudaSuccess;
}

Status host_allocate(RangeKind kind, size_t size, unsigned flags, void **pointer) {
    REQUIRE(pointer);
    HostRange range = {.size = size, .kind = kind, .flags = flags};
    *pointer = NULL;
    TRY(device_current(&range.owner));
    if (size == 0) return cudaSuccess;
    if (size > PTRDIFF_MAX) return cudaErrorMemoryAllocation;
    TRY(obtain(&range));
    Status status = add(&range);
    if (status)
        give_back(&range);
    else
        *pointer = (void *)range.address;
    return status;
}

Status host_register(RangeKind kind, void *pointer, size_t size, unsigned flags) {
    HostRange range = {.address = (Address)pointer, .size = size, .kind = kind, .flags = flags};
    REQUIRE(pointer && size && size <= UINTPTR_MAX - range.address);
    if (kind != RANGE_VARIABLE) TRY(device_current(&range.owner));
    REQUIRE(!memory_device_at(range.address) || host_find(range.address));
    return add(&range);
}

void host_release(HostRange *range) {
    for (int i = 0; i < device_count; i++) mirror_drop(range, &devices[i]);
    tdelete(range, &tree, compare);
    list_remove(&range->link);
    --*(range->exposed ? &exposed_count : &unexposed_count);
    ranges_version++;
    give_back(range);
    free(range->twins);
    free(range);
}

Status host_free(HostRange *range) {
    Address address = range->address;
    streams_drain_all();
    range = host_find(address);
    REQUIRE(range);
    // After a failed wait, work may still be using it.
    for (int i = 0; i < device_count; i++) TRY(devices[i].fault);
    host_release(range);
    return cudaSuccess;
}

static void close_ranges(List *ranges, Device *device) {
    for (Link *link = ranges->first, *next; link; link = next) {
        next = link->next;
        HostRange *range = ITEM(link, HostRange, link);
        if (range->owner == device)
            host_release(range);
        else
            mirror_drop(range, device);
    }
}

void host_ranges_close(Device *device) {
    close_ranges(&loose_ranges, device);
    for (int i = 0; i < device_count; i++) close_ranges(&devices[i].homed_ranges, device);
}
