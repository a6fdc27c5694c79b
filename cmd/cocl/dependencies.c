// A CUDA file may include different headers in its two passes, so its rule is the union of theirs.
#include "dependencies.h"

#include "files.h"

#include <ctype.h>
#include <string.h>

static const char placeholder[] = "target";

void add_dependency_flags(Words *command, bool only_user_headers, const char *path) {
    // Clang's driver drops -MD from a device pass, so these go straight to the compiler.
    ADD(command, "-Xclang", "-dependency-file", "-Xclang", path, "-Xclang", "-MT", "-Xclang",
        placeholder);
    if (!only_user_headers) ADD(command, "-Xclang", "-sys-header-deps");
}

void read_dependencies(const char *path, Words *files) {
    const char *at = read_whole(path).chars;
    at += strcspn(at, " ");
    for (Text file = {0}; *at; at++) {
        bool continues = at[0] == '\\' && at[1] == '\n';
        if (continues || isspace((unsigned char)*at)) {
            if (file.length && !has_word(*files, file.chars)) ADD(files, file.chars);
            file = (Text){0};
            continue;
        }
        if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || starts_with(at, "$$")) at++;
        append_bytes(&file, at, 1);
    }
}

static const char *escape_for_make(const char *path) {
    Text text = {0};
    for (const char *at = path; *at; at++)
        append(&text, "%s%c", *at == '$' ? "$" : *at == ' ' || *at == '#' ? "\\" : "", *at);
    return text_of(&text);
}

void write_dependencies(const Options *options, const Step *step, Words files) {
    Text rule = {0};
    const char *target = step->dependency_target;
    // FindCUDA's parser wants the space before the colon.
    append(&rule, "%s : %s", options->dependency_target ? target : escape_for_make(target),
           escape_for_make(step->input));
    Words headers = {0};
    EACH(file, files)
        if (!same_file(file, step->input)) ADD(&headers, escape_for_make(file));
    EACH(header, headers) append(&rule, " \\\n    %s", header);
    append(&rule, "\n");
    if (options->phony_dependencies)
        EACH(header, headers) append(&rule, "\n%s:\n", header);
    write_text(step->dependency_file, rule.chars);
}
