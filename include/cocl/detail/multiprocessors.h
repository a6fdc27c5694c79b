// What one multiprocessor holds at each compute capability, and the arithmetic of occupancy, which
// is how many blocks that makes. The runtime and cuda_occupancy.h both calculate with these.
#pragma once

#include <limits.h>
#include <stddef.h>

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

static __COCL_HD_INLINE size_t __cocl_occ_least(size_t a, size_t b) { return a < b ? a : b; }

// How many blocks that each need `each` of something fit in `all` of it, if one may have `most`.
static __COCL_HD_INLINE int __cocl_occ_fit(size_t each, size_t most, size_t all) {
    return each > most ? 0 : each ? (int)__cocl_occ_least(all / each, INT_MAX) : INT_MAX;
}

// The same for threads, which a block takes in whole warps.
static __COCL_HD_INLINE int __cocl_occ_fit_threads(size_t each, size_t most, size_t all,
                                                   size_t lanes) {
    return each > most ? 0 : __cocl_occ_fit((each + lanes - 1) / lanes * lanes, all, all);
}

// The dynamic shared memory, up to `most`, that is left for each of several blocks.
static __COCL_HD_INLINE size_t __cocl_occ_spare(size_t fixed, size_t most, size_t all, int blocks) {
    size_t share = all / (size_t)blocks;
    return __cocl_occ_least(share - __cocl_occ_least(share, fixed), most);
}

// A search for the largest block size among those that keep the most threads resident. It starts
// with `size` at the limit and the rest at 0, and is over when `size` is 0.
struct __cocl_occ_search {
    int size, best_size, best_blocks;
};

// Takes the occupancy at the present size, and goes on to the next smaller number of warps.
static __COCL_HD_INLINE void __cocl_occ_advance(struct __cocl_occ_search *search, int blocks,
                                                int lanes) {
    if (blocks * search->size > search->best_blocks * search->best_size) {
        search->best_size = search->size;
        search->best_blocks = blocks;
    }
    search->size = (search->size - 1) / lanes * lanes;
}
