// An OpenCL command stays within one buffer. So a transfer that runs from one part of a wide
// allocation (memory/wide.h) into the next is cut in two, again and again, until no piece does.
#include "runtime/memory/wide.h"
#include "runtime/transfer/transfer.h"

// A row is cut at the seam, and a box between its middle slices or rows.
bool cut_find(Layout layout, Extent extent, Cut *cut) {
    size_t room = wide_bytes_to_seam(layout.address);
    if (room == SIZE_MAX || layout_span(&layout, extent) <= room) return false;
    *cut = (Cut){.first = extent, .second = extent};
    if (extent.depth > 1)
        cut->second.depth -= cut->start.depth = cut->first.depth = extent.depth / 2;
    else if (extent.height > 1)
        cut->second.height -= cut->start.height = cut->first.height = extent.height / 2;
    else
        cut->second.width -= cut->start.width = cut->first.width = room;
    return true;
}

static Layout second_layout(Layout layout, const Cut *cut) {
    layout.address +=
        cut->start.depth * layout.slice + cut->start.height * layout.pitch + cut->start.width;
    return layout;
}

Status cut_copy(Stream *stream, const Copy *copy, const Cut *cut, TransferMode mode) {
    Copy first = {copy->to, copy->from, cut->first, copy->kind};
    Copy second = {second_layout(copy->to, cut), second_layout(copy->from, cut), cut->second,
                   copy->kind};
    TRY(copy_run(stream, &first, mode));
    return copy_run(stream, &second, mode);
}

Status cut_fill(Stream *stream, const Fill *fill, const Cut *cut, TransferMode mode) {
    Fill first = {fill->to, cut->first, fill->value, fill->element_bytes};
    Fill second = {second_layout(fill->to, cut), cut->second, fill->value, fill->element_bytes};
    TRY(fill_run(stream, &first, mode));
    return fill_run(stream, &second, mode);
}
