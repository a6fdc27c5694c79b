// The points at which threads wait for each other.
#pragma once

#include "ir2cl/ir/ir.h"

// Thread and block indices, until lower_indices.
#define REGISTER_PREFIX "llvm.nvvm.read.ptx.sreg."
// blockIdx * blockDim + threadIdx, given those three.
#define GLOBAL_INDEX_CALL "__cocl_global_index"
// PTX's bar, until place_block_state. It takes the barrier's number, a count of threads or 0 for
// the whole block, whether to wait, whether to count votes, and a vote. It gives the votes.
#define NAMED_BARRIER_CALL "__cocl_named_barrier"
// The lanes form's own points: at the top of a loop, and anywhere else.
#define TURN_CALL "__cocl_turn"
#define STEP_CALL "__cocl_step"

typedef enum {
    SYNC_BLOCK,    // for the block's threads
    SYNC_WARP,     // for the lanes of a mask, its first argument
    SYNC_CONVERGE, // for the lanes that are on their way here
    SYNC_YIELD,    // for no one in particular
    SYNC_STEP,     // for speed alone
} SyncScope;

typedef struct {
    const char *primitive;
    SyncScope scope;
    const char *kind;   // its COCL_SYNC_ name in lib/device
    const char *source; // for a shuffle, the function that finds the lane to read
    bool orders_memory;
} Sync;

// NULL for any other instruction.
const Sync *sync_of(Value instruction);
Values syncs_in(Value function);
// Whether a thread can see another's writes after calling this function.
bool orders_memory(const char *name);
bool is_fence(Value instruction);
bool is_own_fence(Value instruction); // the program's, and not lib/support's
// Whether a thread meets others here, and then sees their writes.
bool is_ordering_point(Value instruction);
// A load, or an atomic that changes nothing, such as atomicAdd(p, 0).
bool only_reads(Value access);
// Makes lanes that took the same path meet.
Value build_converge(Builder builder);
// Metadata on lib/support's accesses and fences, none of which waits for another thread.
unsigned never_waits_mark(void);
