// The builder runs an OpenCL driver's compiler for libcocl, in a process of its own, so that a
// compiler that crashes or takes all memory costs the user's program only an error. It is two
// processes: the server (serve.c) calls the driver, and this one supervises it. The supervisor ends
// the server when it grows too large or the client has gone, and tells the client how it ended.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "builder/builder.h"
#include "util/files.h"

enum { CHECK_MILLISECONDS = 50, OUTPUT_BYTES = EPITAPH_BYTES - 256 };
#define MOST_DEFAULT_MEMORY ((size_t)8 << 30)

static char output[OUTPUT_BYTES]; // the end of what the server printed

static size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static size_t memory_limit(const char *argument) {
    size_t chosen = strtoull(argument, NULL, 10);
    size_t half = (size_t)sysconf(_SC_PHYS_PAGES) * page_bytes() / 2;
    return chosen ? chosen : half < MOST_DEFAULT_MEMORY ? half : MOST_DEFAULT_MEMORY;
}

// A limit on address space would not do: GPU drivers reserve far more than they use.
static size_t resident_bytes(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/statm", process);
    char *line = read_file(path, NULL);
    const char *second = line ? strchr(line, ' ') : NULL;
    size_t pages = second ? strtoull(second, NULL, 10) : 0;
    free(line);
    return pages * page_bytes();
}

// False when there is no more for now.
static bool read_output(int file) {
    size_t length = strlen(output), half = sizeof output / 2;
    if (length > half) {
        memmove(output, output + length - half, half + 1);
        length = half;
    }
    ssize_t count = read(file, output + length, sizeof output - 1 - length);
    if (count > 0) output[length + (size_t)count] = '\0';
    return count > 0;
}

// If the machine or the container runs out of memory first, the kernel should end this process.
static void volunteer_for_oom_killer(void) {
    write_file("/proc/self/oom_score_adj", "1000", strlen("1000"));
}

static void become_server(char **arguments, int output_file) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    volunteer_for_oom_killer();
    dup2(output_file, STDOUT_FILENO);
    dup2(output_file, STDERR_FILENO);
    serve(arguments);
    // A driver's exit handlers have nothing to save, and may hang.
    _exit(0);
}

// Returns when the server has ended or must end. True if it is too large.
static bool supervise(pid_t server, pid_t client, size_t limit, int output_file) {
    for (;;) {
        struct pollfd files[] = {{STDIN_FILENO, 0, 0}, {output_file, POLLIN, 0}};
        poll(files, 2, CHECK_MILLISECONDS);
        if (files[1].revents && !read_output(output_file)) return false;
        siginfo_t ended = {0};
        waitid(P_PID, (id_t)server, &ended, WEXITED | WNOHANG | WNOWAIT);
        // A forked child of the client may hold the socket open.
        if (ended.si_pid || files[0].revents || (kill(client, 0) != 0 && errno == ESRCH))
            return false;
        if (resident_bytes(server) > limit) return true;
    }
}

int main(int count, char **arguments) {
    int output_files[2];
    if (count != BUILDER_ARGUMENT_COUNT || pipe2(output_files, O_CLOEXEC) != 0) return 1;
    // Signals from the terminal are the client's to handle.
    setsid();
    prctl(PR_SET_NAME, "cocl-builder");
    // This tells the client that the builder could start.
    if (send(STDIN_FILENO, "", 1, MSG_NOSIGNAL) != 1) return 1;
    pid_t server = fork();
    if (server < 0) return 1;
    if (server == 0) become_server(arguments, output_files[1]);
    setpgid(server, server);
    close(output_files[1]);
    fcntl(output_files[0], F_SETFL, O_NONBLOCK);

    size_t limit = memory_limit(arguments[BUILDER_MEMORY_LIMIT]);
    pid_t client = (pid_t)strtol(arguments[BUILDER_CLIENT], NULL, 10);
    bool is_too_large = supervise(server, client, limit, output_files[0]);
    int status = 0;
    kill(-server, SIGKILL);
    waitpid(server, &status, 0);
    while (read_output(output_files[0])) {
    }

    char ending[128], epitaph[EPITAPH_BYTES];
    if (is_too_large)
        snprintf(ending, sizeof ending, "took more than %zu MiB of memory", limit >> 20);
    else if (WIFSIGNALED(status))
        snprintf(ending, sizeof ending, "crashed: %s", strsignal(WTERMSIG(status)));
    else
        snprintf(ending, sizeof ending, "exited with status %d", WEXITSTATUS(status));
    snprintf(epitaph, sizeof epitaph, "the driver's compiler %s\n%s", ending, output);
    send(STDIN_FILENO, epitaph, strlen(epitaph), MSG_NOSIGNAL);
    return 0;
}
