// Starts another program from a library, unseen by the program that uses the library: that one gets
// no SIGCHLD, and its calls of wait find no child.
#pragma once

#include <stddef.h>

enum { MOST_SPAWN_FILES = 4 };

typedef struct {
    const char *path, *folder; // the working folder stays as it is if NULL
    const char *const *arguments, *const *environment;
    // These become descriptors 0, 1 and so on, and -1 stands for /dev/null. No other is passed on.
    int files[MOST_SPAWN_FILES];
} Spawn;

// Returns an errno value. The new process can't be waited for, so give it a pipe or a socket.
int spawn_detached(const Spawn *spawn);
