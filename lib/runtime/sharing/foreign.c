// Holds the table of foreign memory (foreign.h).
#include "runtime/sharing/foreign.h"

ForeignTable foreign_table = {.version = 1};
