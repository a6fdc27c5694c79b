// Reads and writes the make rules that list the headers a source includes, for flags such as -MD. A
// CUDA file may include different headers for the host and for the device, so its rule is the union
// of the two.
#include "dependencies.h"

#include "files.h"
#include "host.h"
#include "installation.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static const char placeholder[] = "target";

void add_dependency_flags(Words *command, const char *path) {
    // Clang's driver drops -MD from a device pass, so these go straight to the compiler.
    ADD(command, "-Xclang", "-dependency-file", "-Xclang", path, "-Xclang", "-MT", "-Xclang",
        placeholder);
    ADD(command, "-Xclang", "-sys-header-deps");
}

void read_dependencies(const char *path, Words *files) {
    Text rule = {0};
    if (!try_read(path, &rule)) return;
    Map known = {0};
    map_put_text(&known, "/dev/null", &known); // the main file of a precompiled header
    EACH(file, *files) map_put_text(&known, file, file);
    const char *at = rule.chars + strcspn(rule.chars, " ");
    for (Text file = {0}; *at; at++) {
        bool continues = at[0] == '\\' && at[1] == '\n';
        if (continues || isspace((unsigned char)*at)) {
            if (file.length && !map_get_text(&known, file.chars)) ADD(files, file.chars);
            file = (Text){0};
            continue;
        }
        if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || starts_with(at, "$$")) at++;
        append_bytes(&file, at, 1);
    }
}

void add_inclusion_flags(Words *command, const char *path) {
    unlink(path); // Clang adds to it
    ADD(command, "-Xclang", "-header-include-file", "-Xclang", path);
}

void refuse_nvidia_headers(const BuildStep *step, const char *inclusions) {
    Text list = {0};
    if (!try_read(inclusions, &list)) return;
    Words files = split_lines(list.chars);
    // A header that our CCCL lacks may be found in the system's older release, and they don't mix.
    EACH(file, files)
        if (starts_with(file, "/usr/include/thrust/") || starts_with(file, "/usr/include/cub/"))
            die("%s needs %s, which CCCL 3 no longer has; docs/cccl.md says how to build code for "
                "older releases",
                step->input, file + strlen("/usr/include/"));
    EACH(file, files)
        if (is_nvidia_folder(folder_of(file)) && strstr(read_whole(file).chars, "NVIDIA C"))
            die("%s needs %s, which cocl does not provide; NVIDIA's copy in %s can't be used with "
                "it",
                step->input, file_name(file), folder_of(file));
}

static bool is_listed(const Options *options, const BuildStep *step, const char *file) {
    if (same_file(file, step->input)) return false;
    if (!options->only_user_dependencies) return true;
    const char *const *pairs = options->preprocessor.items;
    for (size_t i = 0; i < options->preprocessor.count; i += 2)
        if (equal(pairs[i], "-isystem") && starts_with(file, format("%s/", pairs[i + 1])))
            return false;
    return !is_system_header(file);
}

static const char *escape_for_make(const char *path) {
    Text text = {0};
    for (const char *at = path; *at; at++)
        append(&text, "%s%c", *at == '$' ? "$" : *at == ' ' || *at == '#' ? "\\" : "", *at);
    return text_of(&text);
}

void write_dependencies(const Options *options, const BuildStep *step, Words files) {
    Text rule = {0};
    const char *target = step->dependency_target;
    // FindCUDA's parser wants the space before the colon.
    append(&rule, "%s : %s", options->dependency_target ? target : escape_for_make(target),
           escape_for_make(step->input));
    Words headers = {0};
    EACH(file, files)
        if (is_listed(options, step, file)) ADD(&headers, escape_for_make(file));
    EACH(header, headers) append(&rule, " \\\n    %s", header);
    append(&rule, "\n");
    if (options->phony_dependencies)
        EACH(header, headers) append(&rule, "\n%s:\n", header);
    write_text(step->dependency_file, rule.chars);
}
