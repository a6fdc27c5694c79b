// Hands out small pieces of pinned host memory, in which a read from the device can land quickly.
// They are slots of one size in one mapped buffer.
#include "runtime/memory/bounce.h"

#include "runtime/memory/pinned.h"

enum { SLOT_COUNT = 32, SLOT_BYTES = 4096, BOUNCE_BYTES = SLOT_COUNT * SLOT_BYTES };

typedef struct Bounce {
    cl_mem buffer;
    Address address;
    uint32_t free_slots; // a bit for each
} Bounce;

void bounce_open(Device *device) {
    if (!device->info.has_quick_transfers || !device->info.pins) return;
    Bounce *bounce = malloc(sizeof *bounce);
    if (bounce && !host_pin(device, BOUNCE_BYTES, &bounce->buffer, &bounce->address)) {
        bounce->free_slots = UINT32_MAX;
        device->bounce = bounce;
    } else {
        free(bounce);
    }
}

void bounce_close(Device *device) {
    if (device->bounce) host_unpin(device, device->bounce->buffer, device->bounce->address);
    free(device->bounce);
    device->bounce = NULL;
}

void *bounce_take(Device *device, size_t size) {
    Bounce *bounce = device->bounce;
    if (!bounce || !bounce->free_slots || size > SLOT_BYTES) return NULL;
    size_t slot = (size_t)__builtin_ctz(bounce->free_slots);
    bounce->free_slots &= bounce->free_slots - 1;
    return (void *)(bounce->address + slot * SLOT_BYTES);
}

void bounce_give_back(Device *device, const void *memory) {
    Bounce *bounce = device->bounce;
    size_t slot = bounce ? ((Address)memory - bounce->address) / SLOT_BYTES : SLOT_COUNT;
    if (slot < SLOT_COUNT) bounce->free_slots |= (uint32_t)1 << slot;
}
