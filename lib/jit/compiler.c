// Finds the cocl that was installed with this library, and runs it. The user's program may have
// threads, signal handlers and preloaded libraries of its own, so the compiler is given none of
// them. Nor must the program see it as a child, so its exit status comes through a pipe.
#include "jit/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/os/spawn.h"
#include "util/text.h"

static const char *const withheld_variables[] = {
    "LD_PRELOAD=", "NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", "PWD="};

const char *find_compiler(Arena *arena) {
    Dl_info library;
    char path[PATH_MAX];
    if (!dladdr((const void *)withheld_variables, &library) || !realpath(library.dli_fname, path))
        return NULL;
    const char *compiler =
        arena_format(arena, "%.*s/../bin/cocl", (int)(strrchr(path, '/') - path), path);
    return access(compiler, X_OK) == 0 ? compiler : NULL;
}

static Strings child_environment(Arena *arena) {
    Strings variables = {0};
    for (char **variable = environ; variable && *variable; variable++) {
        bool passed = true;
        for (size_t i = 0; i < COUNT_OF(withheld_variables); i++)
            passed &= !starts_with(*variable, withheld_variables[i]);
        if (passed) arena_add(arena, &variables, *variable);
    }
    return variables;
}

// Returns an errno value.
static int run(const char *folder, const char *log_path, Strings command, Strings environment,
               bool *has_succeeded) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return errno;
    int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int error = log < 0 ? errno
                        : spawn_detached(&(Spawn){command.items[0],
                                                  folder,
                                                  command.items,
                                                  environment.items,
                                                  {-1, log, log, ends[1]}});
    if (log >= 0) close(log);
    close(ends[1]);
    char status = 0;
    while (read(ends[0], &status, 1) < 0 && errno == EINTR) {
    }
    close(ends[0]);
    *has_succeeded = status == '0';
    return error;
}

bool run_compiler(Arena *arena, const char *folder, Strings arguments, const char **log) {
    const char *compiler = find_compiler(arena), *log_path = arena_format(arena, "%s/.log", folder);
    *log =
        "error: the compiler bin/cocl is missing from the installation that holds this library\n";
    if (!compiler) return false;
    Strings command = {0}, environment = child_environment(arena);
    const char *start[] = {"/bin/sh", "-c", "\"$0\" \"$@\" 3>&-; echo $? >&3", compiler};
    for (size_t i = 0; i < COUNT_OF(start); i++) arena_add(arena, &command, start[i]);
    for (size_t i = 0; i < arguments.count; i++) arena_add(arena, &command, arguments.items[i]);
    bool has_succeeded = false;
    int error =
        arena->failed ? ENOMEM : run(folder, log_path, command, environment, &has_succeeded);
    if (error) {
        *log = arena_format(arena, "error: can't run %s: %s\n", compiler, strerror(error));
        return false;
    }
    *log = arena_read(arena, log_path, NULL);
    if (!*log) *log = "";
    return has_succeeded;
}
