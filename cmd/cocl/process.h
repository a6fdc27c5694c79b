// Subprocesses, and the folder of intermediate files that is gone however the compiler ends.
#pragma once

#include "words.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    const char *name;
    int input;    // the pipe to its standard input, or -1
    int messages; // a file in memory that collects what it prints, or -1
} Process;

enum { PIPE_INPUT = 1 << 0, CAPTURE_ERRORS = 1 << 1, CAPTURE_OUTPUT = 1 << 2 };

Process start_process(Words command, unsigned how);
void stop_process(Process *process);
// Waits, and returns whether it succeeded. A crash is an error, unless its messages were captured
// and `messages` is NULL.
bool finish_process(Process *process, const char **messages);
// Runs a command quietly, to learn what it prints.
bool ask_process(Words command, const char **messages);
_Noreturn void become_process(Words command);

// A command, or else a function to call in a child process, whose messages are kept.
typedef struct {
    Words command;
    void (*work)(void *context);
    void *context;
    bool succeeded;
    const char *messages;
} ChildJob;
// Runs a few at a time.
void run_jobs(ChildJob *jobs, size_t count);

const char *scratch_folder(void);

// Calls `work` in a child process, and returns once that and all it started have ended. Unless it
// succeeded, `discard` is called, and this process ends as the child did or as it was told to.
void supervise(void (*work)(void *context), void (*discard)(void *context), void *context);
