// What one multiprocessor holds at each compute capability. Devices report these figures, and
// cuda_occupancy.h calculates with them.
#pragma once

#include "../host_defines.h"

struct __cocl_multiprocessor {
    int capability, threads, blocks, shared_kib;
};

static __COCL_HD_INLINE struct __cocl_multiprocessor __cocl_multiprocessor_of(int capability) {
    // Each row holds from its capability up to the next row's.
    const struct __cocl_multiprocessor rows[] = {
        {0, 2048, 16, 48},   {50, 2048, 32, 64},  {70, 2048, 32, 96},
        {75, 1024, 16, 64},  {80, 2048, 32, 164}, {86, 1536, 16, 100},
        {89, 1536, 24, 100}, {90, 2048, 32, 228}, {110, 1536, 24, 100},
    };
    unsigned row = sizeof rows / sizeof *rows - 1;
    while (row && rows[row].capability > capability) row--;
    return rows[row];
}
