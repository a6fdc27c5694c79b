// Runs the compiler's subprocesses, and removes its intermediate files. The compiler itself works
// in a child of the process that the user started. That parent only waits, so whether the work
// fails, crashes or is interrupted, it can tidy up with ordinary calls after the last subprocess
// has stopped writing.
#include "process.h"

#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static const char *scratch;
static pid_t scratch_owner;

static sigset_t awaited_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        struct sigaction action;
        sigaction(interruptions[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&signals, interruptions[i]); // as under nohup
    }
    return signals;
}

static void mask_signals(int how) {
    sigset_t signals = awaited_signals();
    sigprocmask(how, &signals, NULL);
}

// The child ends when its parent does.
static pid_t fork_dependant(void) {
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    pid_t parent = getpid(), child = fork();
    if (child < 0) die("can't start a process: %s", strerror(errno));
    if (child > 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(1);
    mask_signals(SIG_UNBLOCK);
    return 0;
}

void become_process(Words command) {
    PUSH(command, NULL);
    execvp(command.items[0], (char *const *)command.items);
    die("can't run %s: %s", command.items[0], strerror(errno));
}

static Process start_job(const ChildJob *job, unsigned how) {
    Process process = {
        .name = job->work ? "the translator" : job->command.items[0], .input = -1, .messages = -1};
    int pipe_ends[2] = {-1, -1};
    if ((how & PIPE_INPUT && pipe2(pipe_ends, O_CLOEXEC) != 0) ||
        (how & CAPTURE_ERRORS && (process.messages = memfd_create("messages", MFD_CLOEXEC)) < 0))
        die("can't start %s: %s", process.name, strerror(errno));
    process.id = fork_dependant();
    if (process.id == 0) {
        if (how & PIPE_INPUT) dup2(pipe_ends[0], STDIN_FILENO);
        if (how & CAPTURE_ERRORS) dup2(process.messages, STDERR_FILENO);
        if (how & CAPTURE_OUTPUT) {
            dup2(process.messages, STDOUT_FILENO);
            setenv("LC_ALL", "C", 1); // its answer is parsed
        }
        if (!job->work) become_process(job->command);
        job->work(job->context);
        fflush(NULL);
        _exit(0);
    }
    if (how & PIPE_INPUT) close(pipe_ends[0]);
    process.input = pipe_ends[1];
    return process;
}

Process start_process(Words command, unsigned how) {
    return start_job(&(ChildJob){.command = command}, how);
}

static int wait_for(Process *process) {
    if (process->input >= 0) close(process->input);
    int status = 0;
    if (waitpid(process->id, &status, 0) < 0) die("lost %s: %s", process->name, strerror(errno));
    return status;
}

void stop_process(Process *process) {
    kill(process->id, SIGKILL);
    wait_for(process);
    if (process->messages >= 0) close(process->messages);
}

bool finish_process(Process *process, const char **messages) {
    int status = wait_for(process);
    const char *text = "";
    if (process->messages >= 0) {
        lseek(process->messages, 0, SEEK_SET);
        text = read_and_close(process->messages, NULL);
        if (!text) die("lost the messages of %s: %s", process->name, strerror(errno));
    }
    bool is_ignored = process->messages >= 0 && !messages;
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPIPE && !is_ignored)
        die("%s%s ended with: %s", text, process->name, strsignal(WTERMSIG(status)));
    if (messages) *messages = text;
    return status == 0;
}

bool ask_process(Words command, const char **messages) {
    Process process = start_process(command, PIPE_INPUT | CAPTURE_ERRORS | CAPTURE_OUTPUT);
    return finish_process(&process, messages);
}

void run_jobs(ChildJob *jobs, size_t count) {
    enum { MOST_AT_ONCE = 4 }; // a build system is probably running other compilers too
    cpu_set_t cores;
    size_t width = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    if (width > MOST_AT_ONCE) width = MOST_AT_ONCE;
    Process *processes = NEW(Process, count);
    for (size_t done = 0, started = 0; done < count; done++) {
        for (; started < count && started < done + width; started++)
            processes[started] = start_job(&jobs[started], CAPTURE_ERRORS);
        jobs[done].succeeded = finish_process(&processes[done], &jobs[done].messages);
    }
}

static void remove_scratch(void) {
    if (scratch && getpid() == scratch_owner) remove_tree(scratch);
    scratch = NULL;
}

const char *scratch_folder(void) {
    if (scratch) return scratch;
    static char path[PATH_MAX];
    mask_signals(SIG_BLOCK); // until supervise() can act on them
    if (!make_temporary_folder(path))
        die("can't make a temporary folder: %s; set TMPDIR", strerror(errno));
    scratch = path;
    scratch_owner = getpid();
    atexit(remove_scratch);
    return scratch;
}

void supervise(void (*work)(void *context), void (*discard)(void *context), void *context) {
    scratch_folder();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t worker = fork_dependant();
    if (worker == 0) {
        work(context);
        fflush(NULL);
        _exit(0);
    }

    sigset_t signals = awaited_signals();
    int interruption = 0, status = 0;
    while (waitpid(worker, &status, WNOHANG) == 0) {
        int number = sigwaitinfo(&signals, NULL);
        if (number < 0 || number == SIGCHLD) continue;
        interruption = number;
        kill(worker, SIGKILL);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    bool failed = interruption || status != 0;
    // The worker's orphans are now our children, and may still be writing.
    while (failed && wait(NULL) > 0) continue;
    if (failed) discard(context);
    remove_scratch();
    mask_signals(SIG_UNBLOCK);
    if (interruption) raise(interruption);
    if (WIFSIGNALED(status))
        die("the compiler ended with: %s; --keep saves its input for a bug report",
            strsignal(WTERMSIG(status)));
    if (failed) exit(1);
}
