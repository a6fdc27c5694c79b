// Runs checks of the default device (checks.h), for `cocl-info --test`.
//
//   self-test            lists their names
//   self-test NAME...    runs those whose names start so, and stops at the first that fails
//
// Each check gets a line of output that starts with "passed " or "failed ", and then has its name.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "checks.h"

static const Check *const lists[] = {arithmetic_checks, warp_checks,  atomic_checks,
                                     pointer_checks,    order_checks, NULL};

static const Check *running;

void fail(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    printf("failed %s: ", running->name);
    vprintf(pattern, arguments);
    va_end(arguments);
    putchar('\n');
    exit(1);
}

static void run_those_named(const char *start) {
    running = NULL;
    for (const Check *const *list = lists; *list; list++)
        for (const Check *check = *list; check->name; check++) {
            if (strncmp(check->name, start, strlen(start)) != 0) continue;
            running = check;
            check->run();
            printf("passed %s\n", check->name);
        }
    if (running) return;
    fprintf(stderr, "self-test: no check is named %s\n", start);
    exit(2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (const Check *const *list = lists; argc == 1 && *list; list++)
        for (const Check *check = *list; check->name; check++) puts(check->name);
    for (int i = 1; i < argc; i++) run_those_named(argv[i]);
    return 0;
}
