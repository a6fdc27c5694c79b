// Keeps the edited copies of source files that cocl makes so that Clang accepts what nvcc does. The
// user's files are never written. Clang sees each copy under its original's name, through a virtual
// file system, so includes, __FILE__ and diagnostics are as they would have been.
#include "sources.h"

#include "files.h"
#include "tokens.h"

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
    PUSH(source->edits,
         (Edit){(size_t)(at - source->text.chars), removed, inserted, source->edits.count});
}

// Comments, so that both passes see the same columns.
static const char device_start[] = "/*<device*/", device_end[] = "/*device>*/";

void keep_for_device(Source *source, const char *start, const char *end, const char *before) {
    edit_source(source, start, 0, format("%s%s", before, device_start));
    edit_source(source, end, 0, device_end);
}

static const char stand_in_start[] = "/*<instead*/", aside_start[] = "/*<aside*/",
                  aside_end[] = "/*aside>*/";

bool is_aside(const char *at) { return starts_with(at, stand_in_start); }

void set_aside(Source *source, const char *start, const char *end, const char *instead) {
    if (is_aside(start)) return;
    edit_source(source, start, 0, format("%s%s%s", stand_in_start, instead, aside_start));
    edit_source(source, end, 0, aside_end);
}

void bring_back(Sources sources) {
    EACH(source, sources) {
        for (const char *at = source->text.chars; (at = strstr(at, stand_in_start));) {
            const char *start = strstr(at, aside_start), *end = strstr(at, aside_end);
            if (!start || !end) break;
            edit_source(source, at, (size_t)(start - at) + strlen(aside_start), "");
            edit_source(source, end, strlen(aside_end), "");
            at = end;
        }
    }
    apply_edits(sources);
}

// Blanks what is between two marks. Directives stay, since they may define macros or close an #if.
static Text without_parts(Text text, const char *opening, const char *closing) {
    char *copy = copy_text(text.chars, text.length), *end = NULL;
    for (char *at = copy; (at = strstr(at, opening)) && (end = strstr(at, closing));) {
        while (at < end) {
            const char *token = skip_blanks(at);
            if (token >= end) break;
            bool starts_line =
                memchr(at, '\n', (size_t)(token - at)) && !memchr(at, '\\', (size_t)(token - at));
            bool stays = starts_line && *token == '#' && !is_word(skip_blanks(token + 1), "pragma");
            const char *next = stays ? end_of_line(token) : skip_token(token);
            for (at += token - at; at < next; at++)
                if (!stays && *at != '\n') *at = ' ';
        }
        at = end;
    }
    return (Text){.chars = copy, .length = text.length};
}

static int by_offset(const void *a, const void *b) {
    const Edit *first = a, *second = b;
    if (first->offset != second->offset) return first->offset > second->offset ? 1 : -1;
    return (first->number > second->number) - (first->number < second->number);
}

static bool is_repeat(const Source *source, size_t index) {
    const Edit *edit = &source->edits.items[index];
    while (index-- && source->edits.items[index].offset == edit->offset)
        if (equal(source->edits.items[index].inserted, edit->inserted)) return true;
    return false;
}

// Of edits that overlap or are the same, one is applied. A template's instances repeat them.
static void apply_to(Source *source) {
    qsort(source->edits.items, source->edits.count, sizeof(Edit), by_offset);
    Text text = {0};
    size_t copied = 0;
    EACH(edit, source->edits) {
        if (edit.offset < copied || is_repeat(source, edit_index)) continue;
        append_bytes(&text, source->text.chars + copied, edit.offset - copied);
        append(&text, "%s", edit.inserted);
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

void add_overlay_flags(Words *command, Sources sources, const char *stem, bool for_host) {
    if (for_host) stem = format("%s.host", stem);
    Text files = {0};
    size_t count = 0;
    EACH(source, sources) {
        if (!source->changed) continue;
        const char *copy =
            absolute_path(format("%s.%zu.%s", stem, count++, file_name(source->path)));
        Text text = without_parts(source->text, aside_start, aside_end);
        if (for_host) text = without_parts(text, device_start, device_end);
        write_whole(copy, text.chars, text.length);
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
