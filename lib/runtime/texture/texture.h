// Textures and surfaces. To a kernel each is the address of a description in device memory
// (detail/texture_layout.h), which the CUDA headers sample through.
#pragma once

#include "detail/texture_layout.h"
#include "runtime/texture/array.h"

// What the program asked for.
typedef struct {
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
    struct cudaResourceViewDesc view;
    bool has_view, is_surface;
} TextureSpec;

// Descriptions (describe.c).

enum { MAX_LEVELS = 32, COLOUR_COUNT = 256 };

typedef struct {
    struct __cocl_texture levels[MAX_LEVELS];
    size_t level_count;
    bool needs_colours; // each level's `colours` is still to be set
} Description;

Status describe_texture(const TextureSpec *spec, Description *description);

// Objects (object.c). Creating and destroying unlock.

Status texture_create(const TextureSpec *spec, unsigned long long *handle);
Status texture_destroy(unsigned long long handle, bool is_surface);
Status texture_spec(unsigned long long handle, bool is_surface, TextureSpec *spec);
// Writes to memory that no queued work is using.
Status write_now(Address to, const void *bytes, size_t size);
void textures_close(Device *device);

// References (reference.c). `reference` is the host's variable. Binding, unbinding and refreshing
// unlock.

Status reference_query(const void *reference, bool *is_bound);
// The sampling comes from the reference itself.
Status reference_bind(const void *reference, const TextureSpec *spec);
Status reference_unbind(const void *reference);
// For the driver API's references, which have a handle in place of a host variable. The next launch
// on the device binds it. Forgetting unlocks.
Status reference_bind_later(const void *handle, Device *device, Address variable,
                            const TextureSpec *spec);
void reference_forget(const void *handle, const Device *device);
// Applies the settings that have changed in bound references, as a launch must.
Status references_refresh(void);
void references_close(Device *device);
