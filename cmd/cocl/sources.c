// Keeps the edited copies of source files that cocl makes so that Clang accepts what nvcc does. The
// user's files are never written. Clang sees each copy under its original's name, through a virtual
// file system, so includes, __FILE__ and diagnostics are as they would have been.
#include "sources.h"

#include "files.h"

#include <stdlib.h>
#include <string.h>

Source *open_source(Sources *sources, const char *path) {
    path = absolute_path(path);
    EACH(source, *sources)
        if (same_file(source->path, path)) return source;
    Source *source = NEW(Source, 1);
    source->path = path;
    if (!try_read(path, &source->text)) return NULL;
    PUSH(*sources, source);
    return source;
}

const char *source_at(const Source *source, unsigned line, unsigned column) {
    const char *at = source->text.chars;
    for (; line > 1; line--) {
        at += strcspn(at, "\r\n");
        if (!*at) return NULL;
        at += starts_with(at, "\r\n") ? 2 : 1;
    }
    return column >= 1 && column <= strcspn(at, "\r\n") + 1 ? at + column - 1 : NULL;
}

void edit_source(Source *source, const char *at, size_t removed, const char *inserted) {
    PUSH(source->edits, (Edit){(size_t)(at - source->text.chars), removed, inserted});
}

static int by_offset(const void *a, const void *b) {
    size_t first = ((const Edit *)a)->offset, second = ((const Edit *)b)->offset;
    return (first > second) - (first < second);
}

// Of edits that touch, one is applied. Most are repeats, from a template's instances.
static void apply_to(Source *source) {
    qsort(source->edits.items, source->edits.count, sizeof(Edit), by_offset);
    Text text = {0};
    size_t copied = 0, previous = SIZE_MAX;
    EACH(edit, source->edits) {
        if (edit.offset < copied || edit.offset == previous) continue;
        append_bytes(&text, source->text.chars + copied, edit.offset - copied);
        append(&text, "%s", edit.inserted);
        previous = edit.offset;
        copied = edit.offset + edit.removed;
    }
    append_bytes(&text, source->text.chars + copied, source->text.length - copied);
    source->text = text;
    source->edits.count = 0;
    source->changed = true;
}

bool apply_edits(Sources sources) {
    bool any = false;
    EACH(source, sources) {
        if (!source->edits.count) continue;
        apply_to(source);
        any = true;
    }
    return any;
}

void add_overlay_flags(Words *command, Sources sources, const char *stem) {
    Text files = {0};
    size_t count = 0;
    EACH(source, sources) {
        if (!source->changed) continue;
        const char *copy =
            absolute_path(format("%s.%zu.%s", stem, count++, file_name(source->path)));
        write_whole(copy, source->text.chars, source->text.length);
        append(&files, "%s{\"type\": \"file\", \"name\": %s, \"external-contents\": %s}",
               files.length ? ",\n" : "", json_string(source->path), json_string(copy));
    }
    if (!count) return;
    const char *overlay = format("%s.overlay.json", stem);
    write_text(overlay,
               format("{\"version\": 0, \"use-external-names\": false, \"roots\": [\n%s]}\n",
                      files.chars));
    ADD(command, "-ivfsoverlay", overlay);
}
