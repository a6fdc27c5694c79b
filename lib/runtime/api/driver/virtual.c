// The driver API's functions for virtual memory, with which a program reserves addresses and then
// maps memory at them (memory/virtual.h). Addresses belong to the device that is current when they
// are reserved.
#include "runtime/memory/virtual.h"
#include "runtime/api/driver/face.h"

static void *piece_named(CUmemGenericAllocationHandle handle) { return pointer_of(handle); }

static Status device_of(const CUmemLocation *location, Device **device) {
    REQUIRE(location && location->type != CU_MEM_LOCATION_TYPE_INVALID);
    if (location->type != CU_MEM_LOCATION_TYPE_DEVICE) return cudaErrorNotSupported;
    return device_get(location->id, device);
}

// Compression and the like are requests that CUDA may ignore.
static Status check_properties(const CUmemAllocationProp *properties, Device **device) {
    REQUIRE(properties && properties->type == CU_MEM_ALLOCATION_TYPE_PINNED);
    return device_of(&properties->location, device);
}

static Status get_granularity(size_t *bytes, const CUmemAllocationProp *properties,
                              CUmemAllocationGranularity_flags which) {
    Device *device;
    REQUIRE(bytes && (unsigned)which <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    TRY(check_properties(properties, &device));
    *bytes = GRANULE_BYTES;
    return cudaSuccess;
}

// CUDA too may ignore the address that is wished for.
static Status reserve(CUdeviceptr *address, size_t bytes, size_t alignment, CUdeviceptr wished,
                      unsigned long long flags) {
    Device *device;
    Address start;
    REQUIRE(address && !flags && wished % GRANULE_BYTES == 0);
    TRY(device_current(&device));
    TRY(reservation_create(device, bytes, alignment, &start));
    *address = start;
    return cudaSuccess;
}

static Status create(CUmemGenericAllocationHandle *handle, size_t bytes,
                     const CUmemAllocationProp *properties, unsigned long long flags) {
    Device *device;
    void *made;
    REQUIRE(handle && !flags);
    TRY(check_properties(properties, &device));
    if (properties->requestedHandleTypes) return cudaErrorNotSupported;
    TRY(device_use(device));
    TRY(piece_create(device, bytes, &made));
    return give_address(handle, made);
}

static Status get_properties(CUmemAllocationProp *properties, CUmemGenericAllocationHandle handle) {
    Piece *piece;
    REQUIRE(properties);
    TRY(piece_resolve(piece_named(handle), &piece));
    *properties =
        (CUmemAllocationProp){.type = CU_MEM_ALLOCATION_TYPE_PINNED,
                              .location = {CU_MEM_LOCATION_TYPE_DEVICE, piece->device->ordinal}};
    return cudaSuccess;
}

static Status retain(CUmemGenericAllocationHandle *handle, const void *pointer) {
    Piece *piece = piece_at((Address)pointer);
    REQUIRE(handle && piece);
    if (piece->original) piece = piece->original;
    piece->references++;
    return give_address(handle, piece->handle);
}

// No device can use another's memory.
static Status set_access(Address address, size_t bytes, const CUmemAccessDesc *accesses,
                         size_t count) {
    Piece *first;
    const CUmemAccessDesc *own = NULL;
    REQUIRE(accesses && count);
    TRY(pieces_cover(address, bytes, &first));
    for (const CUmemAccessDesc *access = accesses; access < accesses + count; access++) {
        Device *device;
        REQUIRE(!access->flags || access->flags == CU_MEM_ACCESS_FLAGS_PROT_READ ||
                access->flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
        TRY(device_of(&access->location, &device));
        if (device == first->device)
            own = access;
        else if (access->flags)
            return cudaErrorInvalidDevice;
    }
    for (size_t done = 0; own && done < bytes;) {
        Piece *piece = piece_at(address + done);
        piece->access = own->flags;
        done += piece->size;
    }
    return cudaSuccess;
}

static Status get_access(unsigned long long *flags, const CUmemLocation *location,
                         Address address) {
    Device *device;
    const Piece *piece = piece_at(address);
    REQUIRE(flags && piece);
    TRY(device_of(location, &device));
    *flags = device == piece->device ? piece->access : CU_MEM_ACCESS_FLAGS_PROT_NONE;
    return cudaSuccess;
}

CUresult cuMemGetAllocationGranularity(size_t *bytes, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags which) {
    return STARTED(get_granularity(bytes, properties, which));
}
CUresult cuMemAddressReserve(CUdeviceptr *address, size_t bytes, size_t alignment,
                             CUdeviceptr wished, unsigned long long flags) {
    return STARTED(reserve(address, bytes, alignment, wished, flags));
}
CUresult cuMemAddressFree(CUdeviceptr address, size_t bytes) {
    return STARTED(reservation_destroy(address, bytes));
}
CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t bytes,
                     const CUmemAllocationProp *properties, unsigned long long flags) {
    return STARTED(create(handle, bytes, properties, flags));
}
CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
    return STARTED(piece_release(piece_named(handle)));
}
CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                CUmemGenericAllocationHandle handle) {
    return STARTED(get_properties(properties, handle));
}
CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *pointer) {
    return STARTED(retain(handle, pointer));
}
CUresult cuMemMap(CUdeviceptr address, size_t bytes, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags) {
    return STARTED(flags    ? cudaErrorInvalidValue
                   : offset ? cudaErrorNotSupported
                            : piece_map(piece_named(handle), address, bytes));
}
CUresult cuMemUnmap(CUdeviceptr address, size_t bytes) {
    return STARTED(pieces_unmap(address, bytes));
}
CUresult cuMemSetAccess(CUdeviceptr address, size_t bytes, const CUmemAccessDesc *accesses,
                        size_t count) {
    return STARTED(set_access(address, bytes, accesses, count));
}
CUresult cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                        CUdeviceptr address) {
    return STARTED(get_access(flags, location, address));
}
