// Works out what a launch may reach (reach.h). One launch that needs a more general build settles
// it for the kernel, so that a kernel doesn't go back and forth.
#include "runtime/plan/reach.h"

#include "runtime/plan/strides.h"
#include "runtime/sharing/region.h"

static bool follows_pointers(const Function *function) {
    return !(function->kernel->flags & KERNEL_MAY_RESTRICT);
}

static OneSlot one_slot_of(Function *function, const Device *device) {
    size_t slot;
    if (!(function->kernel->flags & KERNEL_KNOWS_ONE_SLOT)) return ONE_SLOT_NO;
    function->saw_slots |= !slabs_find_only_slot(device->memory, &slot);
    function->saw_foreign |= regions_are_foreign(device);
    if (function->saw_slots) return ONE_SLOT_NO;
    return function->saw_foreign ? ONE_SLOT_AND_HOST : ONE_SLOT_ALONE;
}

static OneSlot near_one_slot(Function *function, const Device *device) {
    return follows_pointers(function) ? one_slot_of(function, device) : ONE_SLOT_NO;
}

// Joined slabs may touch. So a pointer such as `array - first` can lie in one, and lead to another.
static bool may_cross(const Function *function, const Launch *launch, const Device *device) {
    for (size_t i = 0; i < function->pointer_count; i++) {
        const ImageArgument *pointer = function->pointers[i];
        Address address = launch_pointer(function, launch, device, pointer->source, pointer->index);
        if (slot_of(device->memory, address) != 0) continue;
        const Allocation *own = memory_find(address);
        if (!own || own->address != address || own->slab->wide_size ||
            strides_leave_slab(function, launch, pointer, address, own->slab))
            return true;
    }
    return false;
}

// Among several slots, a kernel tells a pointer's slab by looking for the nearest one below it,
// which a joined slab need not have.
static bool would_mistake_slabs(const Memory *memory, const Plan *plan) {
    return plan->far == FAR_IF_HUGE && !plan->one_slot && memory->joined_count;
}

static bool has_device_addresses(const Function *function, const Launch *launch,
                                 const Device *device) {
    for (size_t i = 0; i < function->pointer_count; i++) {
        const ImageArgument *pointer = function->pointers[i];
        Address address = launch_pointer(function, launch, device, pointer->source, pointer->index);
        const Slab *slab = slab_at(device->memory, address);
        if (address && !(slab && slab->device_address && address - slab->address < slab->size))
            return false;
    }
    return true;
}

// A device that bounds its buffers may do so from the address that it is given, and not from below.
// One that forgets declared buffers also forgets those that it is given by address.
static bool passes_addresses(const Device *device) {
    return device->memory->addressing && !device->info.bounds_buffers &&
           !device->info.forgets_declared && !device->info.packs_arguments;
}

void reach_foresee(Function *function, const Device *device, Plan *plan) {
    plan->one_slot = near_one_slot(function, device);
    plan->no_offsets = passes_addresses(device) && !function->saw_offsets;
}

void reach_settle(Function *function, const Launch *launch, const Device *device, Plan *plan) {
    plan->far = strides_need(function, launch, device, NULL);
    plan->one_slot = plan->far ? one_slot_of(function, device) : near_one_slot(function, device);
    if (would_mistake_slabs(device->memory, plan)) plan->far = FAR_ALWAYS;
    if (passes_addresses(device) && !function->saw_offsets) {
        plan->no_offsets = !plan->far && has_device_addresses(function, launch, device);
        function->saw_offsets = !plan->no_offsets;
    }
    if (device->memory->joined_count)
        plan->roams = function->roams = function->roams || may_cross(function, launch, device);
}

bool reach_holds(const Memory *memory, const Plan *plan) {
    size_t slot;
    return plan->one_slot ? slabs_find_only_slot(memory, &slot)
                          : !would_mistake_slabs(memory, plan);
}
