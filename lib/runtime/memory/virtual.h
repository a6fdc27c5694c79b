// CUDA's virtual memory, in which a program takes addresses and memory separately. A reservation is
// a range of addresses. A piece is memory with no address, which is known by its handle. To map a
// piece is to put it at a place in a reservation.
//
// Here a piece has no buffer of its own: its bytes lie in the backing (backing.h) of the
// reservation. A further mapping of it is a piece too, and has a copy of them (twins.h).
#pragma once

#include "runtime/memory/memory.h"

// Every address and size is a multiple of this.
#define GRANULE_BYTES (2 * MIB)

typedef struct Piece {
    void *handle;
    Device *device;
    size_t size;
    size_t references; // that the program holds; a mapping also keeps the piece alive
    // Where its bytes are, or NULL. They stay after it is unmapped, until that place is needed.
    struct Reservation *home;
    const Slab *slab;
    Address address;
    bool is_mapped;
    void *saved;            // its bytes, once it has lost that place
    unsigned access;        // of its own device, as cudaMemAccessFlags; it is not enforced
    struct Piece *original; // NULL unless it is a twin
    List twins;             // only while it is mapped
    Link link;
} Piece;

// An alignment of 0 means a granule.
Status reservation_create(Device *device, size_t size, size_t alignment, Address *address);
Status piece_create(Device *device, size_t size, void **handle);
Status piece_resolve(const void *handle, Piece **piece);
// The piece that is mapped at an address, or NULL.
Piece *piece_at(Address address);
// Checks that a range consists of whole pieces that are mapped, and gives the first.
Status pieces_cover(Address address, size_t size, Piece **first);

// These unlock.
Status reservation_destroy(Address address, size_t size);
Status piece_release(const void *handle);
Status piece_map(const void *handle, Address address, size_t size);
Status pieces_unmap(Address address, size_t size);

// Ends the device's reservations and pieces.
void virtual_close(const Device *device);
