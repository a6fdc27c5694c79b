// The memory checker's tests and its report. lib/image/abi.h defines what they read and write.

#define cocl_dynamic_bytes() ((ulong)COCL_CONTEXT_WORD(cocl_context, COCL_CONTEXT_DYNAMIC_BYTES))

// The BadAccess, which the Areas follow.
#define cocl_check_state(context)                                                                  \
    ((global ulong *)((context) + COCL_CONTEXT_WORD(context, COCL_CONTEXT_CHECK_OFFSET)))

// A copy of the search at each access would make a CPU's compiler slow.
#if COCL_NATIVE_CPU
#define COCL_ONCE static __attribute__((noinline, pure))
#else
#define COCL_ONCE static
#endif

// The Area that holds an address, or else the nearest one. The table is never empty.
COCL_ONCE ulong3 cocl_nearest_area(global char *context, ulong address) {
    global ulong *areas = cocl_check_state(context) + 8;
    uint count = COCL_CONTEXT_WORD(context, COCL_CONTEXT_AREA_COUNT);
    uint below = cocl_ranges_up_to(areas, count, address);
    ulong3 low = vload3(max(below, 1u) - 1, areas), high = vload3(min(below, count - 1), areas);
    return address - low.x < low.y || address - low.x - low.y <= high.x - address ? low : high;
}

// The Area that an access must lie in. Shared and private addresses have 32 bits, as on a GPU.
COCL_INLINE ulong3 cocl_area_of(global char *context, uint area, ulong *offset, ulong size) {
    uint kind = (uchar)area;
    if (kind == COCL_AREA_ANY_GLOBAL || kind == COCL_AREA_ANY_CONSTANT)
        return cocl_nearest_area(context, *offset);
    if (kind == COCL_AREA_ANY_SHARED) size = COCL_CONTEXT_WORD(context, COCL_CONTEXT_SHARED_BYTES);
    if (kind == COCL_AREA_ANY_LOCAL) size = COCL_CONTEXT_WORD(context, COCL_CONTEXT_LOCAL_BYTES);
    if (kind <= COCL_AREA_DYNAMIC) *offset = (ulong)(long)(int)*offset;
    return (ulong3)(0, size, kind);
}

COCL_INLINE bool cocl_fits_in(global char *context, uint area, ulong offset, ulong size,
                              ulong bytes) {
    ulong3 found = cocl_area_of(context, area, &offset, size);
    return found.z != COCL_AREA_FREED && bytes <= found.y && offset - found.x <= found.y - bytes;
}
#define cocl_fits(area, offset, size, bytes) cocl_fits_in(cocl_context, area, offset, size, bytes)

// A search that the device has cut short proves nothing.
static void cocl_report_access(global char *context, ulong site, ulong names, uint area,
                               ulong offset, ulong size, ulong bytes, ulong id, uint3 block,
                               uint3 thread) {
    ulong3 found = cocl_area_of(context, area, &offset, size);
    uint fault = cocl_turns_are_spent(context) ? COCL_FAULT_LOOP_LIMIT : COCL_FAULT_BAD_ACCESS;
    if (cocl_report(context, fault, 0, id, block, thread))
        vstore8((ulong8)(site, names, (ulong)area, offset, bytes, found), 0,
                cocl_check_state(context));
}
#define cocl_bad_access(site, names, area, offset, size, bytes, id, bx, by, bz, tx, ty, tz)        \
    cocl_report_access(cocl_context, site, names, area, offset, size, bytes, id,                   \
                       (uint3)(bx, by, bz), (uint3)(tx, ty, tz))
