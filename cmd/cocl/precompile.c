// Keeps precompiled copies of the prelude, the header that every CUDA file starts with, since
// parsing it is most of the work for a small file. The cache holds KEY.d, the list of the headers
// that it includes under some flags, and KEY-STATE.pch, where STATE is a hash of those files' sizes
// and times. Both are written by rename. If anything goes wrong with the cache, or if another user
// could have written it, the prelude is parsed as text.
#include "precompile.h"

#include "dependencies.h"
#include "files.h"
#include "cache/folder.h"
#include "installation.h"
#include "util/hash.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILES = 64 }; // half of them take about 5 MB each

static const char *state_of(Words files) {
    Text state = {0};
    EACH(file, files) {
        struct stat status = {0};
        stat(file, &status);
        append(&state, "%jd %jd %ld\n", (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
               status.st_mtim.tv_nsec);
    }
    return format("%016" PRIx64, short_hash(text_of(&state)));
}

static const char *path_in_cache(const Precompiled *header) {
    return format("%s-%s.pch", header->stem, state_of(header->headers));
}

static const char *unfinished(const Precompiled *header, const char *extension) {
    return format("%s.%s.%s", header->stem, file_name(scratch_folder()), extension);
}

static bool open_private_folder(const char *folder) {
    struct stat status;
    return make_folders(folder, S_IRWXU) && stat(folder, &status) == 0 && is_private(&status);
}

Precompiled find_precompiled(Words common_flags) {
    static const char *const search_variables[] = {"CPATH", "CPLUS_INCLUDE_PATH"};
    Precompiled header = {0};
    char folder[PATH_MAX];
    if (!cache_folder("headers", folder, sizeof folder) || !open_private_folder(folder))
        return header;
    Words key = {0}, clang = {0};
    ADD(&clang, common_flags.items[0]);
    ADD(&key, state_of(clang));
    add_all(&key, common_flags);
    for (size_t i = 0; i < COUNT_OF(search_variables); i++) ADD(&key, getenv(search_variables[i]));
    header.stem = format("%s/%016" PRIx64, folder, short_hash(quote_words(key)));

    const char *list = format("%s.d", header.stem);
    read_dependencies(list, &header.headers);
    header.path = path_in_cache(&header);
    if (exists(header.path)) {
        utimensat(AT_FDCWD, list, NULL, 0);
        utimensat(AT_FDCWD, header.path, NULL, 0);
        return header;
    }
    header = (Precompiled){.stem = header.stem};
    if (access(folder, W_OK) != 0) return header;
    evict_oldest(folder, "*.@(d|pch)", SIZE_MAX, MAX_FILES);
    Words command = {0};
    add_all(&command, common_flags);
    add_dependency_flags(&command, unfinished(&header, "d"));
    ADD(&command, "-w", "-S", "-Xclang", "-emit-pch", "-fpch-instantiate-templates", "-include",
        prelude_path(), "/dev/null", "-o", unfinished(&header, "pch"));
    header.builder = start_process(command, CAPTURE_ERRORS);
    return header;
}

void await_precompiled(Precompiled *header) {
    if (!header->builder.id) return;
    const char *list = unfinished(header, "d"), *built = unfinished(header, "pch");
    if (finish_process(&header->builder, NULL)) {
        read_dependencies(list, &header->headers);
        const char *path = path_in_cache(header);
        if (rename(built, path) == 0 && rename(list, format("%s.d", header->stem)) == 0)
            header->path = path;
    }
    header->builder.id = 0;
    unlink(list);
    unlink(built);
}

void discard_precompiled(Precompiled *header) {
    if (header->path) unlink(header->path);
    *header = (Precompiled){0};
}
