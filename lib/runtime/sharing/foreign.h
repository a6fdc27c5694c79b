// Host memory that lies outside a device's slabs is foreign to that device. A kernel that follows a
// stored pointer to such memory finds it in a table, which each launch fills in.
#pragma once

#include "image/abi.h"
#include "runtime/base/core.h"

// The regions that a stored pointer may lead to, sorted by address. `version` changes with them.
typedef struct {
    ForeignRange *items;
    size_t count;
    uint64_t version;
} ForeignTable;
extern ForeignTable foreign_table;
