// A grid that is too large for one OpenCL launch runs in slices: launches, one after another, of
// some of its work-groups each. The work-groups are numbered with x fastest, and a slice is a row
// of consecutive ones. Its kernel must still see the whole grid, so the runtime redefines OpenCL's
// functions of position in the source. That serves the kernels of older images too.
//
// Those functions have no way to reach a kernel's arguments. So what they need comes as the slice's
// global offset, which is otherwise unused.
#pragma once

#include "runtime/module/variant.h"

// The offset for the slice that starts at work-group `first` of a grid of so many. Some drivers
// keep only 32 bits of each number.
static inline void slice_offset(const size_t groups[3], size_t first, size_t offset[3]) {
    offset[0] = first;
    offset[1] = groups[0];
    offset[2] = (groups[1] - 1) | (groups[2] - 1) << 16;
}

static inline bool slices_can_cover(const size_t groups[3]) {
    return groups[1] <= MAX_GRID_HEIGHT && groups[2] <= MAX_GRID_HEIGHT &&
           groups[0] * groups[1] * groups[2] <= INT32_MAX;
}

// Takes a form's source, and returns it as the recipe needs it; NULL if there is no memory.
char *slices_rewrite(char *source, const Recipe *recipe);
