// Small pinned and managed allocations, which are slots of one size in a common region.
#pragma once

#include "runtime/sharing/region.h"

#define LARGEST_SLOT (64 * KIB)

typedef struct Slots Slots;

// For a `size` below LARGEST_SLOT.
Status slot_take(RangeKind kind, Device *owner, size_t size, Slots **slots, Address *address);
void slot_give_back(Slots *slots, Address address);
Region *slots_region(const Slots *slots);
