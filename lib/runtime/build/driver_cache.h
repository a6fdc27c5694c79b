// A driver that has_own_cache works on files in a folder, even to load a binary. It does not expect
// other processes there: it deletes a file before it replaces it, and a reader that comes between
// fails or aborts. And its compiler ends the process if a write fails. Nothing here needs the
// runtime's lock.
#pragma once

#include "cache/cache.h"

// More than the driver writes for a build of its own: its headers, once preprocessed, take about 1
// MiB.
#define DRIVER_WORKING_BYTES ((size_t)4 << 20)
#define DRIVER_NO_ROOM "there is no room for files in the driver's cache"

// The same for any two programs that the driver keeps in one place.
uint32_t driver_cache_lock_number(const char *name, const char *source);
// Waits until no other thread or process has that lock. Returns what driver_cache_unlock takes.
int driver_cache_lock(uint32_t number);
void driver_cache_unlock(int lock);
// Whether the driver could write a file of that size.
bool driver_cache_has_room(size_t size);
// Takes in all that decides where the driver keeps a program.
Hash hash_driver_settings(Hash hash);
