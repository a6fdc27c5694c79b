// What memory a launch may reach decides how its kernel is built. A kernel that follows a stored
// pointer, or has a far stride (strides.h), looks addresses up, and does less for each if there are
// fewer places to look. A launch "roams" if a pointer that it takes may lead from one joined slab
// (memory.h) into another. That needs no look-up, but the driver must be told of all those slabs.
#pragma once

#include "runtime/memory/memory.h"
#include "runtime/plan/plan.h"

// The values of COCL_ONE_SLOT.
typedef enum {
    ONE_SLOT_NO,       // the kernel takes every slot's slab, and chooses among them
    ONE_SLOT_AND_HOST, // it takes one, and searches a table for an address outside that slot
    ONE_SLOT_ALONE,    // it takes one, and only adds
} OneSlot;

// Fills in the plan's far, one_slot, no_offsets and roams.
void reach_settle(Function *function, const Launch *launch, const Device *device, Plan *plan);
// The same for a launch that came now, with pointers to device memory and no far stride.
void reach_foresee(Function *function, const Device *device, Plan *plan);
// Whether a plan's way of looking addresses up still suits the device's slabs.
bool reach_holds(const Memory *memory, const Plan *plan);
