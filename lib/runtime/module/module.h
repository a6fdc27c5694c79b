// A module is a loaded image. Its kernels are built, and its variables are given a segment of
// device memory, on each device when first needed there.
#pragma once

#include "image/image.h"
#include "runtime/memory/memory.h"

typedef struct Module Module;
typedef struct Variant Variant;
typedef struct PreparedLaunch PreparedLaunch;

// A kernel of a module.
typedef struct {
    Module *module;
    const ImageKernel *kernel;
    cudaFunction_t handle;
    const void *host_function; // the stub that it was registered under, or NULL
    size_t max_dynamic_bytes;
    int carveout;
    Variant *variants;      // of every device
    uint64_t plans_version; // changes whenever a plan that was made for it may no longer hold
    // The pointers that it follows, each as one of the arguments that stand for it.
    const ImageArgument **pointers;
    size_t pointer_count;
    PreparedLaunch *prepared;       // for launches from streams; one block of memory
    size_t rounds;                  // that its next launch is expected to outlast; see rounds.c
    unsigned replays;               // how many nodes of graphs have been given their own
    bool was_launched, is_prebuilt; // see launch/prebuild.c
    const Variant *preloaded;       // only to compare with; see preload.c
    bool is_scattered;              // some launch pointed into two slabs, or into host memory
    bool saw_slots, saw_foreign;    // some launch could reach several slots, or host memory
    bool saw_offsets;               // or had a pointer with no address on the device
    bool roams;                     // some launch did; see plan/reach.h
    bool is_stoppable;              // some launch followed a kernel that might have failed
} Function;

struct Module {
    Link link;
    const char *text; // of a registered image, which is read when first needed
    bool is_read, is_unloaded;
    Status status; // of reading it
    Image image;   // the code of `target`, or the image's own code until that is chosen
    ImageTargets targets;
    uint32_t portable_arch; // the target for devices that have no capability of their own
    ImageTarget target;     // see capability.h
    bool is_chosen;
    Function *functions; // one for each of the image's kernels
    void **managed;      // for each of the image's variables: where a managed one lives
    bool owns_managed;
    bool has_new_launches; // of kernels that were not preloaded
    Allocation *segments[MAX_DEVICES];
    unsigned references; // its loader's, and one for each build or preload under way
    unsigned registrations;
    List symbols;
};

extern List modules;

// Reads at most `limit` bytes of an image now, and keeps no pointer to it.
Status module_load(const char *text, size_t limit, Module **module);
// The module of an image that stays in memory until it is unloaded. NULL when memory runs out.
Module *module_adopt(const char *text);
// Reads an adopted image and chooses its target, the first time.
Status module_read(Module *module);
// The same with no device started and no target chosen, which is enough to place managed variables.
Status module_read_early(Module *module);
// Waits for the devices first. Unlocks.
void module_unload(Module *module);
// Frees an unloaded module, once nothing refers to it.
void module_release(Module *module);
void modules_close(Device *device);

// Gives a kernel its forms, the first time. Those that find a kernel by name or handle call this.
Status function_unpack(Function *function);
// These give cudaErrorSymbolNotFound for an unknown name.
Status module_function(Module *module, const char *name, Function **function);
Status module_variable(Module *module, const char *name, size_t *index);
// Whether an image has this variable.
bool find_variable(const Image *image, const char *name, size_t *index);

Status function_resolve(cudaFunction_t handle, Function **function);
// The mangled name of the kernel with this kernel_id(), or NULL.
const char *kernel_name_of_id(uint64_t id);

// The variables (variables.c).

// Gives managed variable number `index` a place in host memory, and its first value.
Status module_place_managed(Module *module, size_t index, void *host);
// Fills in the pointers from one managed variable to another, once all have places.
void module_link_managed(Module *module);
Status module_segment(Module *module, Device *device, Address *address);
Status module_variable_address(Module *module, Device *device, size_t index, Address *address);

// What a compiler's registration code says about host addresses (registry.c).

// `image` is NULL for a binary that nvcc built.
Status registry_add_module(const char *image, Module **module);
Status registry_add_symbol(Module *module, const void *host, const char *name, bool is_function);
Status registry_finish_module(Module *module);
// Unlocks.
Status registry_remove_module(Module *module);
// Also takes a cudaFunction_t, as CUDA does.
Status registry_function(const void *host, Function **function);
// On the calling thread's device.
Status registry_variable(const void *host, Address *address, size_t *size);
