// cocl-info does the work, decides whether it is worth doing, and keeps to the time. It is another
// program because an OpenCL driver must never be loaded beside the compiler's LLVM.
#include "prebuild.h"

#include "files.h"
#include "installation.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

void prebuild_kernels(const char *linked) {
    posix_spawn_file_actions_t quiet;
    if (!is_regular_file(linked) || posix_spawn_file_actions_init(&quiet) != 0) return;
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        posix_spawn_file_actions_addopen(&quiet, file, "/dev/null", O_RDWR, 0);
    const char *command[] = {format("%s/cocl-info", installed("bin")), "--prebuild", "--after-link",
                             absolute_path(linked), NULL};
    pid_t child;
    if (posix_spawn(&child, command[0], &quiet, NULL, (char *const *)command, environ) == 0)
        waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&quiet);
}
