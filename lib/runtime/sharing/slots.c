// A program may make a managed allocation for each node of a tree, and a kernel that follows stored
// pointers pays for every region. So small allocations share regions. Each new region of a size is
// as large as the earlier ones together, which keeps the first small and their number low.
#include "runtime/sharing/slots.h"

#define LARGEST_REGION (16 * MIB)
enum { SIZE_COUNT = 9, FEWEST_BYTES = 4096 };
_Static_assert((size_t)ALLOCATION_ALIGNMENT << (SIZE_COUNT - 1) == LARGEST_SLOT, "sizes double");

typedef struct {
    List with_room;
    size_t bytes; // of all its regions
} SizeClass;

struct Slots {
    Link link;
    SizeClass *class;
    Region *region;
    size_t slot_bytes, count, free_count;
    uint32_t free[]; // numbers of slots; the last is taken next
};

static SizeClass classes[MAX_DEVICES][2][SIZE_COUNT];

static Status add_region(SizeClass *class, RangeKind kind, Device *owner, size_t slot_bytes) {
    Region *region;
    size_t size = smaller(larger(class->bytes, larger(slot_bytes, FEWEST_BYTES)), LARGEST_REGION);
    TRY(region_allocate(kind, owner, size, &region));
    size_t count = size / slot_bytes;
    Slots *slots = malloc(sizeof *slots + count * sizeof *slots->free);
    if (!slots) {
        region_free(region);
        return cudaErrorMemoryAllocation;
    }
    *slots = (Slots){.class = class, .region = region, .slot_bytes = slot_bytes, .count = count};
    while (count) slots->free[slots->free_count++] = (uint32_t)--count;
    class->bytes += size;
    list_append(&class->with_room, &slots->link);
    return cudaSuccess;
}

Status slot_take(RangeKind kind, Device *owner, size_t size, Slots **slots, Address *address) {
    // A spare byte keeps a pointer to the end from being the start of another allocation.
    size_t order = 0;
    while ((size_t)ALLOCATION_ALIGNMENT << order <= size) order++;
    SizeClass *class = &classes[owner->ordinal][kind == RANGE_MANAGED][order];
    if (!class->with_room.first)
        TRY(add_region(class, kind, owner, (size_t)ALLOCATION_ALIGNMENT << order));
    Slots *chosen = *slots = FIRST(class->with_room, Slots, link);
    *address = chosen->region->address + chosen->free[--chosen->free_count] * chosen->slot_bytes;
    if (!chosen->free_count) list_remove(&chosen->link);
    return cudaSuccess;
}

void slot_give_back(Slots *slots, Address address) {
    Region *region = slots->region;
    slots->free[slots->free_count++] = (uint32_t)((address - region->address) / slots->slot_bytes);
    list_append(&slots->class->with_room, &slots->link);
    if (slots->free_count < slots->count) return;
    list_remove(&slots->link);
    slots->class->bytes -= slots->count * slots->slot_bytes;
    region_free(region);
    free(slots);
}

Region *slots_region(const Slots *slots) { return slots->region; }
