// The client may have threads, signal handlers and preloaded libraries of its own, so the compiler
// is started with posix_spawn and given none of them.
#include "rtc/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const withheld_variables[] = {
    "LD_PRELOAD=", "NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS=", "PWD="};

const char *find_compiler(Pool *pool) {
    Dl_info library;
    char path[PATH_MAX];
    if (!dladdr((const void *)withheld_variables, &library) || !realpath(library.dli_fname, path))
        return NULL;
    const char *compiler =
        pool_format(pool, "%.*s/../bin/cocl", (int)(strrchr(path, '/') - path), path);
    return access(compiler, X_OK) == 0 ? compiler : NULL;
}

const char *make_work_folder(Pool *pool) {
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/' || access(parent, W_OK) != 0) parent = "/tmp";
    const char *folder = pool_format(pool, "%s/cocl-XXXXXX", parent);
    return pool->failed ? NULL : mkdtemp((char *)folder);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void remove_work_folder(const char *folder) { nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS); }

bool write_file(Pool *pool, const char *path, const void *bytes, size_t size) {
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));)
        mkdir(pool_format(pool, "%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wbe");
    if (!file) return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static List child_environment(Pool *pool) {
    List variables = {0};
    for (char **variable = environ; variable && *variable; variable++) {
        bool passed = true;
        for (size_t i = 0; i < sizeof withheld_variables / sizeof *withheld_variables; i++)
            passed &= strncmp(*variable, withheld_variables[i], strlen(withheld_variables[i])) != 0;
        if (passed) pool_add(pool, &variables, *variable);
    }
    return variables;
}

// Returns an errno value.
static int spawn(pid_t *child, const char *folder, const char *log_path, List command,
                 List environment) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_path,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int error = posix_spawn(child, command.items[0], &actions, &attributes,
                            (char *const *)command.items, (char *const *)environment.items);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

bool run_compiler(Pool *pool, const char *folder, List arguments, const char **log) {
    const char *compiler = find_compiler(pool), *log_path = pool_format(pool, "%s/.log", folder);
    *log =
        "error: the compiler bin/cocl is missing from the installation that holds this library\n";
    if (!compiler) return false;
    List command = {0}, environment = child_environment(pool);
    pool_add(pool, &command, compiler);
    for (size_t i = 0; i < arguments.count; i++) pool_add(pool, &command, arguments.items[i]);
    pid_t child = 0;
    int error = pool->failed ? ENOMEM : spawn(&child, folder, log_path, command, environment);
    if (error) {
        *log = pool_format(pool, "error: can't run %s: %s\n", compiler, strerror(error));
        return false;
    }
    int status = 0;
    pid_t ended = 0;
    do ended = waitpid(child, &status, 0);
    while (ended < 0 && errno == EINTR);
    *log = pool_read(pool, log_path, NULL);
    if (!*log) *log = "";
    // A client that reaps every child takes the status from us.
    if (ended != child) return !strstr(*log, "error: ") && !strstr(*log, "error while loading");
    return status == 0;
}
