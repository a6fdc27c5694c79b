// A grid that may take several OpenCL launches, which are called its rounds.
#pragma once

#include "image/pauses.h"
#include "runtime/launch/launch.h"

typedef struct {
    Launch launch;
    RoundMemory memory;
    GridState state;     // as a round starts
    PausedGrid paused;   // likewise
    size_t rounds;       // that have been queued, not counting those after a pause
    uint32_t blocks;     // if they can pause
    uint32_t unfinished; // those of them that had not ended at the last look
    bool has_company;    // whether it may be waiting for a kernel that the same thread has to run
} Grid;

// The two halves of running a grid that has its launch and its launch queue. The first queues what
// it can without waiting, and the second waits for that and runs the rest. If the grid has company,
// that stops when it stalls, after a round in which no block has ended. They unlock.
Status grid_start(Stream *stream, Grid *grid);
Status grid_advance(Stream *stream, Grid *grid, bool *has_ended);
// Frees in stream order what grid_start took, even if that failed.
Status grid_release(Stream *stream, const Grid *grid);
static inline bool grid_has_rounds(const Grid *grid) {
    return grid->memory.grid_state || grid->memory.pauses;
}

// Transfers between the runtime and its kernels. The second waits. They unlock.
Status grid_send(Stream *stream, void *to, const void *from, size_t size);
Status grid_fetch(Stream *stream, void *to, const void *from, size_t size);

// Waits for every stream, but soon gives up on a grid that polls or has rounds to run: under CUDA,
// exit ends a kernel that nobody has told to stop. Unlocks.
void grids_drain_at_exit(void);
