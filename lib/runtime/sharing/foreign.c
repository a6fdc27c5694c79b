// Holds the table by which a kernel finds pinned or managed memory from a pointer that was stored
// in memory. launch/host_memory.c fills it in.
#include "runtime/sharing/foreign.h"

ForeignTable foreign_table = {.version = 1};
