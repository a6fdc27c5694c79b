// A child that is stuck in a GPU's driver may outlast even SIGKILL, so nothing here waits without a
// deadline.
#include "child.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Child child_call(void (*work)(void *context), void *context, int errors) {
    int ends[2];
    pid_t id = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (id < 0) die("can't start a process: %m");
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(ends[1], STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        work(context);
        exit(0);
    }
    close(ends[1]);
    return (Child){.id = id, .output = ends[0]};
}

static void execute(void *context) {
    char *const *command = (char *const *)context;
    execv(command[0], command);
    _exit(127);
}

Child child_start(const char *const *command, int errors) {
    return child_call(execute, (void *)command, errors);
}

const char *child_line(Child *child, double deadline) {
    const char *start = text_of(&child->pending), *end;
    while (!(end = strchr(start, '\n'))) {
        char bytes[4096];
        double left = deadline - seconds_now();
        child->is_late =
            left <= 0 || !poll(&(struct pollfd){child->output, POLLIN, 0}, 1, (int)(left * 1000));
        ssize_t count = child->is_late ? 0 : read(child->output, bytes, sizeof bytes);
        if (count <= 0) return NULL;
        append(&child->pending, "%.*s", (int)count, bytes);
        start = text_of(&child->pending);
    }
    child->pending = (Text){0};
    append(&child->pending, "%s", end + 1);
    return copy_text(start, (size_t)(end - start));
}

static bool has_ended(const Child *child, double deadline, int *status) {
    while (waitpid(child->id, status, WNOHANG) == 0) {
        if (seconds_now() > deadline) return false;
        usleep(10000);
    }
    return true;
}

const char *child_finish(Child *child, double deadline) {
    int status = 0;
    bool hangs = child->is_late || !has_ended(child, deadline, &status);
    if (hangs) {
        kill(child->id, SIGKILL);
        has_ended(child, seconds_now() + 2, &status);
    }
    close(child->output);
    if (hangs) return "it did not finish in time";
    if (WIFSIGNALED(status)) return format("it crashed (%s)", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? format("it ended with status %d", WEXITSTATUS(status)) : NULL;
}
