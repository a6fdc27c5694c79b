// Puts into words what a checked kernel has reported: the access, and then where it lay.
#include <stdio.h>

#include "runtime/memory/memory.h"
#include "runtime/report/report.h"

// Further than this from an area, an access has nothing to do with it.
#define NEARBY MIB

static const char *const actions[] = {
    [ACCESS_READ] = "read", [ACCESS_WRITE] = "write", [ACCESS_UPDATE] = "atomically update"};

static const char *const areas[] = {
    [AREA_ANY_SHARED] = "the block's shared memory",
    [AREA_ANY_LOCAL] = "the thread's local memory",
    [AREA_SHARED] = "the shared variable",
    [AREA_DYNAMIC] = "the dynamic shared array",
    [AREA_LOCAL] = "the local variable",
    [AREA_VARIABLE] = "the variable",
    [AREA_STACK] = "the thread's stack",
    [AREA_DEVICE] = "a device allocation",
    [AREA_PINNED] = "a pinned allocation",
    [AREA_MANAGED] = "a managed allocation",
    [AREA_FREED] = "a freed allocation",
    [AREA_HEAP] = "the device heap",
    [AREA_INTERNAL] = "the runtime's own memory",
};

typedef struct {
    const char *text;
    int length;
} Name;

static Name name_on_line(const char *names, size_t line) {
    for (; names && line; line--)
        if ((names = strchr(names, '\n'))) names++;
    return names ? (Name){names, (int)strcspn(names, "\n")} : (Name){"", 0};
}

static bool is_freed_block(const Device *device, size_t offset) {
    const Allocation *shadow = device->heap_shadow;
    int left = 0;
    if (!shadow) return false;
    Place place = place_in(shadow->slab, shadow->address + offset / HEAP_GRANULE * sizeof left);
    return clEnqueueReadBuffer(device->utility, place.buffer, CL_TRUE, place.offset, sizeof left,
                               &left, 0, NULL, NULL) == CL_SUCCESS &&
           left == SHADOW_FREED;
}

static void explain_place(const Device *device, const BadAccess *bad, const char *names) {
    Area area = bad->near;
    long long offset = (long long)(bad->offset - area.address);
    bool has_address = area.kind >= AREA_NULL, is_inside = (size_t)offset < area.size;
    bool is_far = (size_t)offset + NEARBY > area.size + 2 * NEARBY;
    const char *what = area.kind < COUNT_OF(areas) ? areas[area.kind] : NULL;
    if (!what || (has_address && is_far)) {
        complain("the address %#llx is in no allocation that this device can use", bad->offset);
    } else if (area.kind == AREA_HEAP && is_inside && bad->offset % bad->site.alignment == 0) {
        complain("the address %#llx is in the device heap, %s", bad->offset,
                 is_freed_block(device, (size_t)offset) ? "in a block that has been freed"
                                                        : "outside the bounds of any block");
    } else if (has_address) {
        complain("the address %#llx is at offset %lld of %s of %llu bytes", bad->offset, offset,
                 what, area.size);
    } else {
        Name name = name_on_line(area.kind > AREA_ANY_CONSTANT ? names : NULL,
                                 bad->area >> AREA_NAME_SHIFT);
        complain("that is at offset %lld of %s%s%.*s%s, which has %llu bytes", offset, what,
                 name.length ? " '" : "", name.length, name.text, name.length ? "'" : "",
                 area.size);
    }
}

Status announce_bad_access(const Device *device, Place state, const char *kernel,
                           const char *thread) {
    BadAccess bad;
    if (clEnqueueReadBuffer(device->utility, state.buffer, CL_TRUE, state.offset, sizeof bad, &bad,
                            0, NULL, NULL) != CL_SUCCESS ||
        bad.site.action >= COUNT_OF(actions) || !bad.site.alignment) {
        complain("kernel %s made a bad access%s", kernel, thread);
        return cudaErrorIllegalAddress;
    }
    char *names = fetch_string(bad.names), line[16] = "";
    Name file = name_on_line(names, bad.site.file);
    if (bad.site.line) snprintf(line, sizeof line, ":%u: ", bad.site.line);
    bool is_misaligned = bad.offset % bad.site.alignment;
    char fault[48] = "at an illegal address";
    if (is_misaligned)
        snprintf(fault, sizeof fault, "at an address that is not a multiple of %u",
                 bad.site.alignment);
    complain("%.*s%skernel %s tried to %s %llu byte%s %s%s", file.length, file.text, line, kernel,
             actions[bad.site.action], bad.bytes, bad.bytes == 1 ? "" : "s", fault, thread);
    explain_place(device, &bad, names);
    free(names);
    return is_misaligned ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress;
}
