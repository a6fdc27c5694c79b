// A piece (virtual.h) that is mapped at several places at once. OpenCL can't give memory two
// addresses, so each further mapping is a copy of the piece, its twin. A third copy, the snapshot,
// has the bytes on which the two last agreed. Before each operation of any stream, cocl reconciles
// them: a byte that has changed in one is written to the other.
#pragma once

#include "runtime/memory/virtual.h"
#include "runtime/queue/stream.h"

typedef struct {
    Piece piece; // which has no handle
    Allocation *snapshot;
    cl_program program;
    Link all, sibling;
} Twin;

// Builds the program that reconciles, which the device keeps. Unlocks.
Status twins_prepare(Device *device, cl_program *program);
bool twins_exist(void);
// Makes the stream's next operation see what has been written through any mapping.
Status twins_reconcile(Stream *stream);

// No work may be queued during the rest.

// Makes all the mappings of a piece agree.
Status twins_reconcile_now(const Piece *piece);
// Gives its original's bytes to a twin that has its place and its program.
Status twin_attach(Twin *twin);
// Undoes as much of that as was done.
void twin_detach(Twin *twin);
