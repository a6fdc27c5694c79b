// Rewrites a kernel's source for running in slices (slice_source.h).
#include "runtime/module/slice_source.h"

#include <stdio.h>

#include "runtime/module/stop_source.h"

// A CPU's driver may tell its compiler that a small launch has small offsets.
static const char positions[] =
    "static inline uint cocl_slice_word(uint index) {\n"
    "#ifdef COCL_CPU\n"
    "    volatile\n"
    "#endif\n"
    "    size_t word = get_global_offset(index);\n"
    "    return (uint)word;\n"
    "}\n"
    "static inline size_t cocl_sliced_groups(uint axis) {\n"
    "    if (axis == 0) return cocl_slice_word(1);\n"
    "    return (axis == 1 ? cocl_slice_word(2) & 0xffff : cocl_slice_word(2) >> 16) + 1;\n"
    "}\n"
    "static inline size_t cocl_sliced_group(uint axis) {\n"
    "    uint group = cocl_slice_word(0) + (uint)get_group_id(0);\n"
    "    uint width = (uint)cocl_sliced_groups(0), height = (uint)cocl_sliced_groups(1);\n"
    "    if (axis == 0) return group % width;\n"
    "    return axis == 1 ? group / width % height : group / width / height;\n"
    "}\n"
    "#define get_num_groups(axis) cocl_sliced_groups(axis)\n"
    "#define get_group_id(axis) cocl_sliced_group(axis)\n"
    "#define get_global_size(axis) (get_num_groups(axis) * get_local_size(axis))\n"
    "#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + "
    "get_local_id(axis))\n";

// The kernel finds its block's part by the block's number, and the buffer holds only one slice's.
static const char spill_start[] =
    "    cocl_spill -= (size_t)cocl_slice_word(0) * COCL_SHARED_IN_GLOBAL;\n";

char *slices_rewrite(char *source, const Recipe *recipe) {
    if (!source || !recipe->sliced) return source;
    const char *body = kernel_body(source);
    char *result;
    if (!body || asprintf(&result, "%s%.*s%s%s", positions, (int)(body - source), source,
                          recipe->spill_bytes ? spill_start : "", body) < 0)
        result = NULL;
    free(source);
    return result;
}
