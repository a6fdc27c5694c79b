// Texture and surface objects. Each owns the device memory that holds its description, whose
// address is its handle. The host keeps what was asked for, to answer queries.
#include "runtime/texture/texture.h"
#include "runtime/transfer/pool.h"

#include <math.h>

typedef struct {
    Link link;
    Device *device;
    Address address;
    TextureSpec spec;
} Texture;

static List textures;

Status write_now(Address to, const void *bytes, size_t size) {
    Side side;
    Extent extent = make_cudaExtent(size, 1, 1);
    TRY(side_locate((Layout){.address = to}, extent, &side));
    REQUIRE(side.device);
    cl_command_queue queue = side.device->utility;
    Layout from = {(Address)bytes, size, size};
    TRY(status_of(side_transfer(queue, true, &side, from, extent, true, NULL)));
    return status_of(clFinish(queue));
}

// The linear intensity of each sRGB byte.
static Status write_colours(Address to) {
    float colours[COLOUR_COUNT];
    for (int i = 0; i < COLOUR_COUNT; i++) {
        double x = i / (COLOUR_COUNT - 1.0);
        colours[i] = (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
    }
    return write_now(to, colours, sizeof colours);
}

static Status upload(Description *description, Address *address) {
    size_t bytes = description->level_count * sizeof description->levels[0];
    void *memory;
    TRY(user_allocate(bytes + (description->needs_colours ? COLOUR_COUNT * sizeof(float) : 0),
                      &memory));
    *address = (Address)memory;
    Status status = cudaSuccess;
    if (description->needs_colours) {
        for (size_t i = 0; i < description->level_count; i++)
            description->levels[i].colours = (unsigned)(bytes - i * sizeof description->levels[0]);
        status = write_colours(*address + bytes);
    }
    if (status == cudaSuccess) status = write_now(*address, description->levels, bytes);
    if (status != cudaSuccess) user_free(memory);
    return status;
}

Status texture_create(const TextureSpec *spec, unsigned long long *handle) {
    REQUIRE(handle);
    Description description;
    Device *device;
    TRY(device_current(&device));
    TRY(describe_texture(spec, &description));
    Texture *texture = malloc(sizeof *texture);
    if (!texture) return cudaErrorMemoryAllocation;
    *texture = (Texture){.device = device, .spec = *spec};
    Status status = upload(&description, &texture->address);
    if (status != cudaSuccess) {
        free(texture);
        return status;
    }
    list_append(&textures, &texture->link);
    *handle = texture->address;
    return cudaSuccess;
}

static Texture *find(unsigned long long handle, bool is_surface) {
    FOR_EACH(Texture, texture, textures, link) {
        if (texture->address == handle && texture->spec.is_surface == is_surface) return texture;
    }
    return NULL;
}

Status texture_destroy(unsigned long long handle, bool is_surface) {
    if (!handle) return cudaSuccess;
    Texture *texture = find(handle, is_surface);
    REQUIRE(texture);
    list_remove(&texture->link);
    free(texture);
    return user_free((void *)(Address)handle);
}

Status texture_spec(unsigned long long handle, bool is_surface, TextureSpec *spec) {
    const Texture *texture = find(handle, is_surface);
    REQUIRE(texture);
    *spec = texture->spec;
    return cudaSuccess;
}

void textures_close(Device *device) {
    references_close(device);
    arrays_close(device);
    for (Texture *texture = FIRST(textures, Texture, link), *next; texture; texture = next) {
        next = ITEM(texture->link.next, Texture, link);
        if (texture->device != device) continue;
        list_remove(&texture->link);
        free(texture);
    }
}
