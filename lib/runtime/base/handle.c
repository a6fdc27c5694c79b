// A handle is a slot's index with the slot's generation above it. Destroying a handle moves the
// generation on, so the slot can be used again while the old handle stays invalid. Generations
// start at 1, which keeps handles clear of 0, cudaStreamLegacy and cudaStreamPerThread.
#include "runtime/base/core.h"

typedef struct {
    void *object;
    HandleKind kind; // 0 while the slot is free
    uint32_t generation, next_free;
} Slot;

static Slot *slots;
static uint32_t slot_count, first_free;

static bool add_slots(void) {
    uint32_t count = slot_count ? 2 * slot_count : 64;
    Slot *grown = count > slot_count ? realloc(slots, count * sizeof *grown) : NULL;
    if (!grown) return false;
    for (uint32_t i = slot_count; i < count; i++)
        grown[i] = (Slot){.generation = 1, .next_free = i + 1};
    slots = grown;
    slot_count = count;
    return true;
}

void *handle_create(HandleKind kind, void *object) {
    if (first_free == slot_count && !add_slots()) return NULL;
    uint32_t index = first_free;
    Slot *slot = &slots[index];
    first_free = slot->next_free;
    slot->object = object;
    slot->kind = kind;
    return (void *)((uintptr_t)slot->generation << 32 | index);
}

static Slot *slot_of(const void *handle) {
    uint32_t index = (uint32_t)(uintptr_t)handle;
    if (index >= slot_count || slots[index].generation != (uintptr_t)handle >> 32) return NULL;
    return &slots[index];
}

void *handle_object(HandleKind kind, const void *handle) {
    const Slot *slot = slot_of(handle);
    return slot && slot->kind == kind ? slot->object : NULL;
}

void handle_destroy(const void *handle) {
    Slot *slot = slot_of(handle);
    if (!slot) return;
    uint32_t generation = slot->generation + 1;
    *slot = (Slot){.generation = generation ? generation : 1, .next_free = first_free};
    first_free = (uint32_t)(slot - slots);
}
