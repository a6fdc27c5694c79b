// Writes small cache entries in the background, since a launch should not wait for the disk.
#pragma once

#include "cache/cache.h"
#include "runtime/base/core.h"

// Copies the bytes, but not the name. Of two writes of one entry, the later one stands.
void cache_write_later(const char *name, Hash key, const void *bytes, size_t size);
