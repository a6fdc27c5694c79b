// Starts a process that the calling program never sees as its child. A process that calls exec
// always sends its parent SIGCHLD when it ends, so there are two steps. The first child is cloned
// with no exit signal, which also hides it from wait. It starts the second and ends at once, and
// the system adopts the second. Until the exec both run in the caller's memory while the calling
// thread sleeps, as after vfork, so they make only system calls.
#include "util/os/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// The C library's other name for clone. ThreadSanitizer would take `clone` for a fork.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
int __clone(int (*run)(void *), void *stack, int flags, void *data, ...);

#define IN_CHILD __attribute__((no_sanitize("address", "thread", "undefined")))

enum { STACK_BYTES = 64 << 10, SIGNAL_SET_BYTES = NSIG / 8 };

typedef struct {
    const Spawn *spawn;
    char *second_stack;
    long file_limit;
    int error;
} Start;

IN_CHILD static long arrange_files(const Start *start) {
    long copies[MOST_SPAWN_FILES];
    // A file may have a number that another is about to take.
    for (int i = 0; i < MOST_SPAWN_FILES; i++) {
        long file = start->spawn->files[i];
        if (file < 0) file = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR);
        copies[i] = syscall(SYS_fcntl, file, F_DUPFD, MOST_SPAWN_FILES);
    }
    for (int i = 0; i < MOST_SPAWN_FILES; i++)
        if (syscall(SYS_dup3, copies[i], i, 0) < 0) return -1;
    if (syscall(SYS_close_range, MOST_SPAWN_FILES, ~0U, 0) != 0)
        for (long file = MOST_SPAWN_FILES; file < start->file_limit; file++)
            syscall(SYS_close, file);
    return 0;
}

IN_CHILD static int run_second(void *data) {
    Start *start = data;
    const Spawn *spawn = start->spawn;
    // To the kernel, zeros are both the default action and the empty set.
    static const unsigned long zeros[8];
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, zeros, NULL, SIGNAL_SET_BYTES);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, zeros, NULL, SIGNAL_SET_BYTES);
    if (arrange_files(start) == 0 && (!spawn->folder || syscall(SYS_chdir, spawn->folder) == 0))
        syscall(SYS_execve, spawn->path, spawn->arguments, spawn->environment);
    start->error = errno;
    return 1;
}

IN_CHILD static int run_first(void *data) {
    Start *start = data;
    if (__clone(run_second, start->second_stack, CLONE_VM | CLONE_VFORK | SIGCHLD, start) < 0)
        start->error = errno;
    return 0;
}

int spawn_detached(const Spawn *spawn) {
    char *stacks = malloc(2 * (size_t)STACK_BYTES);
    if (!stacks) return ENOMEM;
    Start start = {spawn, stacks + STACK_BYTES, sysconf(_SC_OPEN_MAX), 0};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int first =
        __clone(run_first, stacks + 2 * (size_t)STACK_BYTES, CLONE_VM | CLONE_VFORK, &start);
    if (first < 0)
        start.error = errno;
    else
        waitpid(first, NULL, (int)__WCLONE);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(stacks);
    return start.error;
}
