// A child is a program that is run apart because it may crash or hang, and whose output is read a
// line at a time.
#pragma once

#include <sys/types.h>

#include "util/tool/tool.h"

typedef struct {
    pid_t id;
    int output;
    bool is_late; // the last wait for a line ran out
    Text pending;
} Child;

double seconds_now(void);

// `command` ends with NULL. The child's errors go to the open file `errors`.
Child child_start(const char *const *command, int errors);
// The same for a function, which runs in a copy of this process.
Child child_call(void (*work)(void *context), void *context, int errors);
// The next line, without its end. NULL if the output has ended, or there is none by the deadline.
const char *child_line(Child *child, double deadline);
// Gives the child until the deadline to end, and then kills it. Says how it ended, or gives NULL if
// it succeeded.
const char *child_finish(Child *child, double deadline);
