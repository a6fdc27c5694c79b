// Finds races within a warp: accesses by different lanes to one place, one of them a write, with no
// synchronisation between. A program that has one relies on the lanes running in lockstep.
#pragma once

#include "ir2cl/analysis/flow.h"

// The two accesses, and their addresses, since a copy has two.
typedef struct {
    Value instructions[2], addresses[2];
    // The second is not to the same place: with it, one lane tells other warps of the first.
    bool is_signal;
} Race;
typedef VECTOR(Race) Races;

// Examples from a simulation, which may miss some and invent others. Needs an inlined kernel.
Races find_races(const Flow *flow);
// Whether an access is in a loop that reads one place again and again, after `write`.
bool is_polling_for(const Flow *flow, Value access, Value address, Value write);
