// Makes and releases the parts of wide allocations (wide.h). No driver promises to put buffers end
// to end, but they do once their holes are full. So this makes parts until enough of them touch,
// and releases the others.
#include "runtime/memory/wide.h"

#include "runtime/memory/growth.h"

// Drivers align large buffers to a huge page.
#define PART_UNIT (2 * MIB)
// A driver may first hand out larger buffers that were released, which leave gaps.
enum { SPARE_PARTS = 12 };

static size_t wide_count; // on all devices

// The slab that holds an address, if it is one of these.
static Slab *part_at(Slab *const *parts, size_t count, Address address) {
    for (size_t i = 0; i < count; i++)
        if (address - parts[i]->address < parts[i]->size) return parts[i];
    return NULL;
}

// The first of `wanted` parts that touch, among which is the newest, or NULL.
static Slab *find_run(Slab *const *parts, size_t count, size_t wanted) {
    Slab *first = parts[count - 1];
    for (Slab *before; (before = part_at(parts, count, first->address - 1));) first = before;
    size_t length = 1;
    while (part_at(parts, count, first->address + length * first->size)) length++;
    return length >= wanted ? first : NULL;
}

Status wide_create(Device *device, size_t size, Slab **first) {
    size_t most = device->memory->slab_limit / PART_UNIT * PART_UNIT;
    size_t padded = size + ALLOCATION_ALIGNMENT + 2 * MARGIN_BYTES;
    size_t wanted = most ? (padded - 1) / most + 1 : 1, count = 0;
    size_t each = round_up((padded - 1) / wanted + 1, PART_UNIT);
    if (size > growth_bytes_left(device)) return cudaErrorMemoryAllocation;
    Slab *parts[MOST_JOINED];
    *first = NULL;
    while (most && !*first && count < smaller(wanted + SPARE_PARTS, MOST_JOINED) &&
           !slab_create_joined(device, each, &parts[count]))
        *first = find_run(parts, ++count, wanted);
    for (size_t i = 0; i < count; i++)
        if (!*first || parts[i]->address - (*first)->address >= wanted * each)
            slab_destroy(device, parts[i]);
    if (!*first) {
        complain("can't allocate %zu bytes at once: %s limits a buffer to %zu, and gave no %zu "
                 "buffers end to end",
                 size, device->info.name, device->memory->slab_limit, wanted);
        return cudaErrorMemoryAllocation;
    }
    (*first)->wide_size = wanted * each;
    (*first)->margin = MARGIN_BYTES;
    wide_count++;
    return cudaSuccess;
}

void wide_destroy(Device *device, Slab *first) {
    size_t each = first->size;
    Address start = first->address, end = start + first->wide_size;
    for (Address part = start; part < end; part += each)
        slab_destroy(device, slab_at(device->memory, part));
    wide_count--;
}

size_t wide_bytes_to_seam(Address address) {
    const Allocation *allocation = wide_count ? memory_find(address) : NULL;
    if (!allocation || !allocation->slab->wide_size) return SIZE_MAX;
    const Slab *first = allocation->slab;
    size_t next = round_up(address - first->address + 1, first->size);
    return next < first->wide_size ? first->address + next - address : SIZE_MAX;
}
