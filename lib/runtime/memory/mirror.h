// Copies of host ranges in device memory, for kernels that can't reach the ranges themselves.
#pragma once

#include "runtime/memory/host.h"
#include "runtime/stream/stream.h"

// Where the stream's next command finds `address`, which is in or at the end of a range that is
// foreign to its device.
Status mirror_acquire(Stream *stream, HostRange *range, Address address, bool written,
                      Place *place);
// Acquires every foreign range that a stored pointer may lead to, and gives their number.
Status mirrors_acquire_reachable(Stream *stream, size_t *count);
// Those same ranges, sorted by address.
void mirrors_list_reachable(const Stream *stream, ForeignRange *table);

// These bracket a command that uses the host's side of a managed range.
Status mirror_enter_host(Stream *stream, HostRange *range);
Status mirror_leave_host(Stream *stream, HostRange *range);

// What cudaStreamAttachMemAsync does. The stream waits for any other that has the managed range.
Status mirror_attach(Stream *stream, HostRange *range, unsigned flags);

// Queues the return of the stream's ranges to the host: all of them, or only the pinned ones.
Status mirrors_publish(Stream *stream);
Status mirrors_publish_pinned(Stream *stream);
// Lets go of them with no copying.
void mirrors_abandon(Stream *stream);

// Forgets what ties the range to the device, which is idle.
void mirror_drop(HostRange *range, Device *device);
