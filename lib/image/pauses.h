// The memory in which a paused block is saved. A block that waits for another block, another stream
// or the host may be holding the very part of the device that the other needs. So in the lanes
// form, where one work-item runs a whole warp, a block can pause: it saves its threads and its
// shared memory and ends, and the next launch of the kernel goes on from there.
// lib/device/pausing.cl has the same layout.
#pragma once

#include <stdint.h>

// Followed by a word for each block, which starts as 0. At `records_offset` the first
// `record_count` blocks then have `record_bytes` each. The others can't pause, and so they don't
// start once a block has.
// A turn is a pass of the block's scheduler, as from one barrier to the next.
typedef struct {
    uint32_t unfinished;  // the blocks of this launch that paused, or did not get to run
    uint32_t patience;    // the turns after which a block pauses
    uint32_t takes_turns; // if 0, no more blocks run once one has paused
    uint32_t shared_bytes;
    uint32_t records_offset, record_bytes; // multiples of 16
    uint32_t record_count, unused;
} PausedGrid;
