// Tests the default device with the checks of cmd/self-test, and writes a report. The checks run in
// a child, and this process never calls a driver. When one fails, crashes or hangs, a new child
// goes on with the next.
//
// The report is meant to be sent to strangers. It has what cocl-info prints, the results, the form
// in which each kernel ran, and what the runtime and the driver said, without the user's home.
#include "self_test.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "child.h"
#include "util/tool/io.h"

#define REPORT "cocl-report.txt"

// A check gets this many seconds, and none starts once the test has taken CHECKS_IN_ALL times that.
enum { USUAL_SECONDS = 20, CHECKS_IN_ALL = 5, MOST_LOG_BYTES = 32 << 10 };

typedef struct {
    const char *info_program, *checks_program;
    char folder[PATH_MAX]; // for traces, messages and the logs of builds
    int messages;
    double seconds, end; // for one check, and for all
    Words checks;
    size_t done, failures;
    Text results;
} Test;

static const char *read_output(const Test *test, const char *const *command) {
    Text output = {0};
    double deadline = seconds_now() + test->seconds;
    Child child = child_start(command, test->messages);
    for (const char *line; (line = child_line(&child, deadline));) append(&output, "%s\n", line);
    const char *problem = child_finish(&child, deadline);
    if (problem) append(&output, "%s: %s\n", basename(command[0]), problem);
    return text_of(&output);
}

static Words choose_checks(const Test *test, char *const *wanted) {
    Words checks = {0};
    const char *list = read_output(test, (const char *[]){test->checks_program, NULL});
    if (!*list || strchr(list, ':')) die("can't run %s", test->checks_program);
    for (const char *end; (end = strchr(list, '\n')); list = end + 1) {
        bool is_wanted = !*wanted;
        for (char *const *start = wanted; *start; start++) is_wanted |= starts_with(list, *start);
        if (is_wanted) PUSH(checks, copy_text(list, (size_t)(end - list)));
    }
    if (!checks.count) die("no check is named %s", *wanted);
    return checks;
}

static void record(Test *test, const char *problem, double start) {
    const char *line = format("%-6s %-24s %4.1f s%s%s\n", problem ? "FAILED" : "ok",
                              test->checks.items[test->done], seconds_now() - start,
                              problem ? "  " : "", problem ? problem : "");
    fputs(line, stdout);
    fflush(stdout);
    append(&test->results, "%s", line);
    test->failures += problem != NULL;
    test->done++;
}

// Anything else on the child's output comes from the driver.
static const char *next_verdict(const Test *test, Child *child, double deadline) {
    const char *name = test->checks.items[test->done], *line;
    while ((line = child_line(child, deadline)) && !equal(line, format("passed %s", name)) &&
           !starts_with(line, format("failed %s: ", name)))
        dprintf(test->messages, "%s\n", line);
    return line;
}

static void run_until_failure(Test *test) {
    Words command = {0};
    PUSH(command, test->checks_program);
    for (size_t i = test->done; i < test->checks.count; i++) PUSH(command, test->checks.items[i]);
    PUSH(command, NULL);
    Child child = child_start(command.items, test->messages);
    for (;;) {
        double start = seconds_now(), deadline = start + test->seconds;
        const char *verdict = next_verdict(test, &child, deadline);
        bool passed = verdict && starts_with(verdict, "passed ");
        if (passed && test->done + 1 < test->checks.count && seconds_now() < test->end) {
            record(test, NULL, start);
            continue;
        }
        const char *ending = child_finish(&child, seconds_now() + test->seconds);
        if (verdict && !passed) ending = strchr(verdict, ':') + strlen(": ");
        record(test, verdict || ending ? ending : "it gave no result", start);
        return;
    }
}

static Words files_like(const Test *test, const char *pattern) {
    Words paths = {0};
    glob_t found;
    if (glob(format("%s/%s", test->folder, pattern), 0, NULL, &found) != 0) return paths;
    for (size_t i = 0; i < found.gl_pathc; i++) PUSH(paths, format("%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

// The string that follows a key on a line of a trace, or NULL.
static const char *field(const char *line, const char *key) {
    const char *start = strstr(line, format("\"%s\":\"", key));
    if (!start) return NULL;
    start += strlen(key) + strlen("\"\":\"");
    return copy_text(start, strcspn(start, "\""));
}

static void write_forms(const Test *test, Text *report) {
    Map seen = {0};
    Words traces = files_like(test, "*.json");
    EACH(path, traces) {
        char *rest = read_whole(path).chars;
        for (const char *line; (line = strsep(&rest, "\n"));) {
            const char *form = field(line, "form");
            const char *row = form ? format("%-10s %s\n", form, field(line, "name")) : NULL;
            if (!row || map_get_text(&seen, row)) continue;
            map_put_text(&seen, row, row);
            append(report, "%s", row);
        }
    }
}

static void write_logs(const Test *test, Text *report, const char *pattern) {
    Words logs = files_like(test, pattern);
    EACH(path, logs) {
        Text log = read_whole(path);
        if (log.length) append(report, "\n== %s\n%.*s", basename(path), MOST_LOG_BYTES, log.chars);
    }
}

static const char *replaced(const char *text, const char *old, const char *new) {
    if (!old || strlen(old) < 2) return text;
    Text result = {0};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        append(&result, "%.*s%s", (int)(at - text), text, new);
    append(&result, "%s", text);
    return text_of(&result);
}

static const char *whole_report(const Test *test, const char *devices) {
    Text report = {0};
    struct utsname host;
    uname(&host);
    append(&report, "cocl %s on %s %s, %s\n\n== results\n%s\n== devices\n%s\n== forms\n",
           COCL_VERSION, host.sysname, host.release, host.machine, text_of(&test->results),
           devices);
    write_forms(test, &report);
    write_logs(test, &report, "messages");
    write_logs(test, &report, "*/*.log");
    return replaced(replaced(text_of(&report), test->folder, "$TMPDIR"), getenv("HOME"), "~");
}

static Test test;

static void remove_folder(void) { remove_tree(test.folder); }

// The runtime leaves the log of a failed build under TMPDIR.
static void prepare(char *const *wanted) {
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) die("can't find its own file: %m");
    test.info_program = format("%s", self);
    test.checks_program = format("%.*s../lib/cocl/self-test", (int)(basename(self) - self), self);
    free(self);
    size_t seconds = USUAL_SECONDS;
    const char *setting = getenv("COCL_TEST_SECONDS");
    if (setting && (!parse_size(setting, &seconds) || !seconds || seconds > 100000))
        die("COCL_TEST_SECONDS is not a number of seconds");
    test.seconds = (double)seconds;
    test.end = seconds_now() + CHECKS_IN_ALL * test.seconds;
    if (!make_temporary_folder(test.folder)) die("can't make a temporary folder: %m");
    atexit(remove_folder);
    test.messages = open(format("%s/messages", test.folder),
                         O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (test.messages < 0) die("can't write in %s: %m", test.folder);
    setenv("TMPDIR", test.folder, true);
    setenv("COCL_TRACE", format("%s/%%p.json", test.folder), true);
    test.checks = choose_checks(&test, wanted);
}

// In cocl-info's list, a device's name is on the line before the one that gives its number.
static const char *default_device(const char *devices) {
    const char *end = strstr(devices, "\n   CUDA device 0,"), *start = end;
    while (start && start > devices && start[-1] != '\n') start--;
    return end ? copy_text(start, (size_t)(end - start)) : NULL;
}

int self_test(char *const *wanted) {
    prepare(wanted);
    const char *devices =
        read_output(&test, (const char *[]){test.info_program, "--profile", NULL});
    const char *device = default_device(devices);
    if (device)
        printf("Testing device %s\n", device);
    else
        fputs(devices, stdout);
    while (device && test.done < test.checks.count)
        if (seconds_now() < test.end)
            run_until_failure(&test);
        else
            record(&test, "no time was left; COCL_TEST_SECONDS gives more", seconds_now());
    write_text(REPORT, whole_report(&test, devices));
    printf("%zu of %zu checks passed. The report is " REPORT ".\n", test.done - test.failures,
           test.checks.count);
    return test.failures || !device;
}
