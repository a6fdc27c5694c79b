// Even from the cache, a driver that builds_ahead takes some milliseconds over a process's first
// kernel, and it loads no kernel until the device is idle. So a warm run would stall at each first
// launch. The cache keeps a list for each module and device, of the kernels that were launched and
// their shapes.
#include "runtime/launch/preload.h"

#include "runtime/base/trace.h"
#include "runtime/build/cache_writer.h"
#include "runtime/launch/prepared.h"
#include "runtime/tune/specialise.h"

// It changes with Note's layout or meaning.
#define ENTRY_NAME "launched-3"
#define OPENED_NAME "opened"

enum {
    MOST_NOTES = 64,
    MOST_NANOSECONDS = 20000000, // a run may not need what the last one did
};

typedef struct {
    uint32_t kernel;
    dim3 block;
    uint32_t dynamic_bytes, small_grid, guarded, packed, stoppable, far, one_slot;
} Note;

unsigned preloads_due;

// Only an image that the program registered is there before the device is opened.
static bool find_key(const Module *module, const Device *device, Hash *key) {
    ImageHeader header;
    if (!module->text || image_read_header(module->text, SIZE_MAX, &header) != IMAGE_OK)
        return false;
    *key = hash_bytes(HASH_START, &header.checksum, sizeof header.checksum);
    *key = hash_text(hash_text(*key, device->info.name), device->info.driver);
    return header.checksum != 0;
}

bool preload_is_first_run(const Device *device) {
    const Module *module = ITEM(modules.last, Module, link);
    Hash key;
    size_t size;
    if (!module || !find_key(module, device, &key)) return false;
    unsigned char *entry = cache_load(OPENED_NAME, key, &size);
    bool is_first = !entry;
    free(entry);
    if (is_first) cache_write_later(OPENED_NAME, key, "", 1);
    return is_first;
}

void preload_note(Function *function, Device *device) {
    Module *module = function->module;
    Hash key;
    module->has_new_launches |= function->preloaded != function->prepared->plan.variant;
    if (!device->info.builds_ahead || !module->has_new_launches || !find_key(module, device, &key))
        return;
    Note notes[MOST_NOTES];
    size_t count = 0;
    for (uint32_t i = 0; i < module->image.kernel_count && count < MOST_NOTES; i++) {
        if (!module->functions[i].was_launched) continue;
        const Plan *plan = &module->functions[i].prepared->plan;
        if (plan->device == device)
            notes[count++] = (Note){i,
                                    plan->block,
                                    (uint32_t)plan->dynamic_bytes,
                                    plan->small_grid,
                                    plan->guarded,
                                    plan->packed,
                                    plan->stoppable,
                                    plan->far,
                                    plan->one_slot};
    }
    if (count) cache_write_later(ENTRY_NAME, key, notes, count * sizeof *notes);
}

// Unlocks.
static void load(Function *function, Device *device, const Note *note) {
    Plan plan = {.block = note->block,
                 .dynamic_bytes = note->dynamic_bytes,
                 .small_grid = note->small_grid,
                 .guarded = note->guarded,
                 .packed = note->packed,
                 .stoppable = note->stoppable,
                 .far = note->far,
                 .one_slot = note->one_slot};
    if (function_unpack(function) || plan_launch(function, device, &plan)) return;
    function->preloaded = plan.variant;
    specialise_from_cache(function, &plan);
}

// Unlocks.
static void preload_module(Module *module, Device *device, uint64_t deadline) {
    Hash key;
    size_t size = 0;
    Note *notes =
        find_key(module, device, &key) ? (Note *)cache_load(ENTRY_NAME, key, &size) : NULL;
    size_t count = notes && !module_read(module) ? size / sizeof *notes : 0;
    for (size_t i = 0;
         i < count && !module->is_unloaded && device->context && host_clock() < deadline; i++)
        if (notes[i].kernel < module->image.kernel_count)
            load(&module->functions[notes[i].kernel], device, &notes[i]);
    free(notes);
}

// Unlocks.
static void preload_device(Device *device) {
    uint64_t deadline = host_clock() + MOST_NANOSECONDS;
    for (Link *link = modules.first; link && host_clock() < deadline;) {
        Module *module = ITEM(link, Module, link);
        module->references++;
        preload_module(module, device, deadline);
        link = link->next;
        module_release(module);
    }
}

void preload_kernels(void) {
    this_thread.only_loads = true;
    while (preloads_due) {
        Device *device = &devices[__builtin_ctz(preloads_due)];
        preloads_due &= preloads_due - 1;
        preload_device(device);
    }
    this_thread.only_loads = false;
}
