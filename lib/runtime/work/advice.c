// Managed memory moves when it is needed, so of a program's hints only a prefetch does anything.
// The others are checked, and remembered for each page so that the program can ask for them back.
#include "runtime/work/advice.h"

#include "runtime/transfer/transfer.h"

enum { ADVICE_PAGE_BYTES = 4096 };

// A location in one byte. A device is FIRST_DEVICE plus its ordinal.
enum { NOWHERE, THE_HOST, FIRST_DEVICE };

typedef struct Advice {
    uint32_t accessed_by; // a bit for each location
    bool is_read_mostly;
    uint8_t preferred, prefetched;
} Advice;

typedef struct {
    Advice *first, *end;
} Pages;

struct cudaMemLocation location_of(int device) {
    return (struct cudaMemLocation){
        device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

static Status pack_location(struct cudaMemLocation location, uint8_t *packed) {
    Device *device;
    REQUIRE(location.type >= cudaMemLocationTypeDevice &&
            location.type <= cudaMemLocationTypeHostNumaCurrent);
    *packed = THE_HOST;
    if (location.type != cudaMemLocationTypeDevice) return cudaSuccess;
    TRY(device_get(location.id, &device));
    *packed = (uint8_t)(FIRST_DEVICE + location.id);
    return cudaSuccess;
}

static struct cudaMemLocation unpack_location(int packed) {
    if (packed == NOWHERE)
        return (struct cudaMemLocation){cudaMemLocationTypeInvalid, cudaInvalidDeviceId};
    return location_of(packed == THE_HOST ? cudaCpuDeviceId : packed - FIRST_DEVICE);
}

static Status find_managed(const void *pointer, size_t size, HostRange **found) {
    HostRange *range = *found = host_find((Address)pointer);
    REQUIRE(range && range_is_managed(range) &&
            range_contains(range->address, range->size, (Address)pointer, size));
    return cudaSuccess;
}

static size_t pages_for(size_t bytes) {
    return round_up(bytes, ADVICE_PAGE_BYTES) / ADVICE_PAGE_BYTES;
}

static Status find_pages(const void *pointer, size_t size, Pages *pages) {
    HostRange *range;
    TRY(find_managed(pointer, size, &range));
    if (!range->advice) range->advice = calloc(pages_for(range->size), sizeof(Advice));
    if (!range->advice) return cudaErrorMemoryAllocation;
    size_t start = (Address)pointer - range->address;
    *pages =
        (Pages){range->advice + start / ADVICE_PAGE_BYTES, range->advice + pages_for(start + size)};
    return cudaSuccess;
}

Status managed_advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                      struct cudaMemLocation location) {
    Device *device;
    Pages pages;
    uint8_t where = NOWHERE;
    REQUIRE(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    TRY(device_current(&device));
    TRY(find_pages(pointer, size, &pages));
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
        TRY(pack_location(location, &where));
    for (Advice *page = pages.first; page < pages.end; page++) {
        switch (advice) {
        case cudaMemAdviseSetReadMostly: page->is_read_mostly = true; break;
        case cudaMemAdviseUnsetReadMostly: page->is_read_mostly = false; break;
        case cudaMemAdviseSetAccessedBy: page->accessed_by |= 1u << where; break;
        case cudaMemAdviseUnsetAccessedBy: page->accessed_by &= ~(1u << where); break;
        default: page->preferred = where; break;
        }
    }
    return cudaSuccess;
}

Status managed_prefetch(const void *pointer, size_t size, struct cudaMemLocation location,
                        cudaStream_t handle) {
    Stream *stream;
    Pages pages;
    uint8_t where;
    TRY(stream_resolve(handle, &stream));
    TRY(find_pages(pointer, size, &pages));
    TRY(pack_location(location, &where));
    for (Advice *page = pages.first; page < pages.end; page++) page->prefetched = where;
    bool is_own = where == FIRST_DEVICE + stream->device->ordinal;
    return is_own && !stream->capture ? side_prefetch(stream, (Address)pointer, size) : cudaSuccess;
}

// The host and every stream may use managed memory at any time, however it is attached.
Status managed_attach(cudaStream_t handle, void *pointer, size_t size, unsigned flags) {
    Stream *stream;
    HostRange *range;
    REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
            flags == cudaMemAttachSingle);
    TRY(stream_resolve(handle, &stream));
    return find_managed(pointer, size, &range);
}

static Advice common_advice(Pages pages) {
    Advice common = *pages.first;
    for (const Advice *page = pages.first; page < pages.end; page++) {
        common.accessed_by &= page->accessed_by;
        common.is_read_mostly &= page->is_read_mostly;
        if (page->preferred != common.preferred) common.preferred = NOWHERE;
        if (page->prefetched != common.prefetched) common.prefetched = NOWHERE;
    }
    return common;
}

static void list_locations(uint32_t bits, int *ids, size_t capacity) {
    for (size_t i = 0; i < capacity; i++, bits &= bits - 1)
        ids[i] = unpack_location(bits ? __builtin_ctz(bits) : NOWHERE).id;
}

static Status describe(Advice advice, enum cudaMemRangeAttribute attribute, int *value,
                       size_t size) {
    struct cudaMemLocation preferred = unpack_location(advice.preferred),
                           prefetched = unpack_location(advice.prefetched);
    REQUIRE(value && size && size % sizeof *value == 0);
    REQUIRE(size == sizeof *value || attribute == cudaMemRangeAttributeAccessedBy);
    switch (attribute) {
    case cudaMemRangeAttributeReadMostly: *value = advice.is_read_mostly; break;
    case cudaMemRangeAttributeAccessedBy:
        list_locations(advice.accessed_by, value, size / sizeof *value);
        break;
    case cudaMemRangeAttributePreferredLocation:
    case cudaMemRangeAttributePreferredLocationId: *value = preferred.id; break;
    case cudaMemRangeAttributePreferredLocationType: *value = (int)preferred.type; break;
    case cudaMemRangeAttributeLastPrefetchLocation:
    case cudaMemRangeAttributeLastPrefetchLocationId: *value = prefetched.id; break;
    case cudaMemRangeAttributeLastPrefetchLocationType: *value = (int)prefetched.type; break;
    default: return cudaErrorInvalidValue;
    }
    return cudaSuccess;
}

Status managed_describe(void *const *values, const size_t *value_sizes,
                        const enum cudaMemRangeAttribute *attributes, size_t count,
                        const void *pointer, size_t size) {
    Pages pages;
    REQUIRE(values && value_sizes && attributes && count && size);
    TRY(find_pages(pointer, size, &pages));
    Advice advice = common_advice(pages);
    for (size_t i = 0; i < count; i++)
        TRY(describe(advice, attributes[i], values[i], value_sizes[i]));
    return cudaSuccess;
}
