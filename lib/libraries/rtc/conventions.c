// Some of NVRTC's clients read its log and its PTX as text. Jitify learns from the log which header
// to supply next, and from the PTX which variables there are. This file writes those two things in
// the form that such clients look for.
#include "image/image.h"
#include "libraries/rtc/program.h"

#include <regex.h>
#include <stdint.h>
#include <string.h>

// The compiler puts a dot before the files that we wrote for it.
static const char *name_as_given(const RtcProgram *program, const char *path) {
    if (strncmp(path, "./", 2) != 0) return path;
    bool is_absolute = !strcmp(program->name, path + 1);
    for (size_t i = 0; i < program->header_names.count; i++)
        is_absolute |= !strcmp(program->header_names.items[i], path + 1);
    return path + (is_absolute ? 1 : 2);
}

static const char *text_of(Arena *arena, const char *text, regmatch_t match) {
    return arena_format(arena, "%.*s", (int)(match.rm_eo - match.rm_so), text + match.rm_so);
}

// A missing header ends the compile, so there is at most one.
const char *reword_missing_header(Arena *arena, const RtcProgram *program, const char *log) {
    enum { WHOLE, PATH, LINE, HEADER, PART_COUNT };
    regmatch_t parts[PART_COUNT];
    regex_t pattern;
    if (!log || regcomp(&pattern, "^(.+):([0-9]+):[0-9]+: fatal error: '(.+)' file not found$",
                        REG_EXTENDED | REG_NEWLINE))
        return log;
    bool is_missing = regexec(&pattern, log, PART_COUNT, parts, 0) == 0;
    regfree(&pattern);
    if (!is_missing) return log;
    return arena_format(arena, "%.*s%s(%s): fatal error: cannot open source file \"%s\"%s",
                        (int)parts[WHOLE].rm_so, log,
                        name_as_given(program, text_of(arena, log, parts[PATH])),
                        text_of(arena, log, parts[LINE]), text_of(arena, log, parts[HEADER]),
                        log + parts[WHOLE].rm_eo);
}

// An image states its own length, so its readers ignore what follows it.
const char *declare_variables(Arena *arena, const char *text) {
    Image image;
    Strings lines = {0};
    if (image_read(text, SIZE_MAX, &image) != IMAGE_OK) return NULL;
    for (size_t i = 0; i < image.variable_count; i++) {
        const ImageVariable *variable = &image.variables[i];
        arena_add(arena, &lines,
                  arena_format(arena, "// %s .align 1 .b8 %s[%zu];",
                               variable->flags & VARIABLE_CONSTANT ? ".const" : ".global",
                               variable->name, (size_t)variable->size));
    }
    image_release(&image);
    return lines.count ? arena_format(arena, "%s%s", text, arena_join(arena, lines, '\n')) : text;
}
