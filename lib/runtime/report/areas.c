// Lists the memory that a kernel built with --check may use: a device's allocations, and the host
// memory that kernels can reach. Each walk is made twice: to count, and to fill in.
#include "runtime/report/areas.h"

#include <search.h>

#include "runtime/sharing/range.h"

static void add(Areas *areas, Address address, size_t size, AreaKind kind) {
    if (areas->items) areas->items[areas->count] = (Area){address, size, kind};
    areas->count++;
}

static AreaKind kind_of_range(const HostRange *range) {
    return range_is_managed(range) ? AREA_MANAGED : AREA_PINNED;
}

static AreaKind kind_of(const Allocation *allocation) {
    if (allocation->kind == ALLOCATION_USER || allocation->kind == ALLOCATION_MAPPED)
        return AREA_DEVICE;
    if (allocation->kind != ALLOCATION_INTERNAL) return AREA_FREED;
    if (allocation == allocation->device->heap) return AREA_HEAP;
    const HostRange *range = host_find(allocation->address);
    return range ? kind_of_range(range) : AREA_INTERNAL;
}

static void add_allocation(const void *node, VISIT when, void *areas) {
    const Allocation *allocation = *(Allocation *const *)node;
    if (when == postorder || when == leaf)
        add(areas, allocation->address, allocation->size, kind_of(allocation));
}

static void add_all(const Device *device, Areas *areas) {
    add(areas, 0, 0, AREA_NULL);
    twalk_r(device->memory->allocations, add_allocation, areas);
    FOR_EACH(HostRange, range, host_ranges, link)
        if (!range_lives_in(range, device))
            add(areas, range->address, range->size, kind_of_range(range));
}

static int by_address(const void *left, const void *right) {
    const Area *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

Status areas_list(const Device *device, Areas *areas) {
    *areas = (Areas){0};
    add_all(device, areas);
    *areas = (Areas){calloc(areas->count, sizeof(Area)), 0};
    if (!areas->items) return cudaErrorMemoryAllocation;
    add_all(device, areas);
    qsort(areas->items, areas->count, sizeof(Area), by_address);
    return cudaSuccess;
}
