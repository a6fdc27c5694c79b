// Synchronisation points, or points for short: the calls at which threads wait for each other, such
// as barriers, shuffles and votes. They stay abstract calls until forms/ decides how each is
// carried out.
#pragma once

#include "ir2cl/ir/ir.h"

// Thread and block indices, until lower_indices.
#define REGISTER_PREFIX "llvm.nvvm.read.ptx.sreg."
// PTX's bar, until place_block_state. It takes the barrier's number, a count of threads or 0 for
// the whole block, whether to wait, whether to count votes, and a vote. It gives the votes.
#define NAMED_BARRIER_CALL "__cocl_named_barrier"
// Points that a form adds for its own scheduling: at the top of a loop, and anywhere else.
#define TURN_CALL "__cocl_turn"
#define STEP_CALL "__cocl_step"
// The matrix instructions of lib/device/matrix.cl. One takes the whole warp's mask and then some
// words, and gives a vector of MATRIX_RESULTS words, of which it may use fewer.
#define MATRIX_PREFIX "__cocl_matrix_"
#define MATRIX_LOAD_PREFIX MATRIX_PREFIX "load_"
enum { MATRIX_RESULTS = 8 };

typedef enum {
    SYNC_BLOCK,    // for the block's threads
    SYNC_WARP,     // for the lanes of a mask, its first argument
    SYNC_CONVERGE, // for the lanes that are on their way here
    SYNC_YIELD,    // for no one in particular
    SYNC_STEP,     // for speed alone
} SyncScope;

// What happens at a point, for the forms that carry it out themselves.
typedef enum {
    SYNC_KIND_NONE,
    SYNC_KIND_BARRIER,
    SYNC_KIND_COUNT, // a barrier that counts votes
    SYNC_KIND_YIELD,
    SYNC_KIND_CONVERGE,
    SYNC_KIND_WARP, // __syncwarp
    SYNC_KIND_SHUFFLE,
    SYNC_KIND_BALLOT,
    SYNC_KIND_MATCH,
    SYNC_KIND_ADD,
    SYNC_KIND_MIN,
    SYNC_KIND_MAX,
    SYNC_KIND_AND,
    SYNC_KIND_OR,
    SYNC_KIND_XOR,
} SyncKind;

typedef struct {
    const char *function;
    SyncScope scope;
    SyncKind kind;
    const char *with_ptx; // the device function that does it with PTX, if it needs one
    const char *source;   // for a shuffle, the device function that finds the lane to read
    bool orders_memory;
} Sync;

// NULL for any other instruction.
const Sync *sync_of(Value instruction);
Values syncs_in(Value function);
bool is_matrix(const Sync *sync);
Value build_matrix_call(const char *name, Values words);
// Whether a thread can see another's writes after calling this function.
bool orders_memory(const char *name);
bool is_fence(Value instruction);
bool is_own_fence(Value instruction); // the program's, and not lib/device/support's
// Whether a thread meets others here, and then sees their writes.
bool is_ordering_point(Value instruction);
// A load, or an atomic that changes nothing, such as atomicAdd(p, 0).
bool only_reads(Value access);
// Makes lanes that took the same path meet.
Value build_converge(Builder builder);
// Metadata on lib/device/support's accesses and fences, none of which waits for another thread.
unsigned never_waits_mark(void);
// The same for a load that no fence of the whole device precedes; see note_sharing.c.
unsigned unfenced_mark(void);
